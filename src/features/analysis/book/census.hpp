#pragma once

#include <vector>

#include "player/search/book/book.hpp"
#include "player/support/dice.hpp"

namespace connect4::search {

/// The distinct positions with one number of discs, mirror images counted apart.
struct Census {
    int all = 0;
    int redWins = 0;
    int draws = 0;
    int redLoses = 0;
    int alreadyOver = 0;
    /// Unfinished positions that the book lacks.
    int missing = 0;
    /// Positions whose score is not the best of their children's, where the book has those.
    int inconsistent = 0;

    friend bool operator==(const Census&, const Census&) = default;
};

/// One Census for each number of discs from 1 to `discs`, with results taken from the book.
std::vector<Census> takeCensus(const Book& book, int discs);

/// Whether an engine, which should have no book, finds the score of an entry chosen by chance.
bool randomEntryHolds(const Book& book, Dice& dice, const Engine& engine,
                      const SearchLimits& limits);

}  // namespace connect4::search
