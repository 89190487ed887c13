// The cards that the course drills: Red's strategy and Black's openings, on the standard board.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "features/learn/progress.hpp"

namespace connect4::learn {

/// data/openings.txt describes the format.
std::vector<Card> readOpenings(std::string_view text);

/// Black's are data/openings.txt, in the order in which to learn them.
const std::vector<Card>& cardsOf(Side side);

/// The strategy's moves on a board with Red to move, in a game that has kept to it.
std::vector<int> strategyMoves(const Board& board);

/// The number of days since 1970-01-01, by the person's own clock.
int dayNow();

/// A right answer puts a card off for longer each time.
Schedule afterRightAnswer(Schedule schedule, int today);

/// One side's cards on one day.
struct Deck {
    Deck(Side side, const Progress& progress, int today);

    std::size_t size;
    /// The longest overdue first.
    std::vector<const Card*> due;
    std::vector<const Card*> unseen;
    /// Those whose last answer was right.
    std::set<const Card*> learned;
};

/// "3 of 38 cards learned, 1 due".
std::string describeDeck(const Deck& deck);

/// Sorts Red's cards by how many games against levels 3, 5 and 7 need them.
void putLikeliestFirst(std::vector<const Card*>& cards);

/// The share of games against levels 4 and 6 that need no other cards of Red's, rounded down.
int percentWonWith(const std::set<const Card*>& cards);
std::string describeShareWon(const Deck& deck);

}  // namespace connect4::learn
