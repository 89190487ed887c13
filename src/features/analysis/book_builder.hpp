// Builds an opening book for 7x6, and checks one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "player/search/book.hpp"
#include "player/search/engine.hpp"
#include "player/support/dice.hpp"

namespace connect4::search {

/// A position of the standard game, with one way to reach it.
struct Opening {
    std::vector<int> moves;
    Position<Bits64> position{.empties = NUM_COLUMNS * NUM_ROWS};
    /// Whether the last move won.
    bool over = false;

    static Opening of(const std::vector<int>& moves);

    Bits64 key() const { return symmetricKeyOf(StandardGeometry{}, position); }
    Board board() const;

    /// One for each legal move, centre first.
    std::vector<Opening> children() const;
};

/// The positions one move later, without repeats or mirror images, and with neighbours together.
std::vector<Opening> nextLayer(const std::vector<Opening>& layer);

/// One position that the builder has had to search.
struct SolvedOpening {
    std::vector<int> moves;
    int score = 0;
    std::uint64_t nodes = 0;
};

struct BookPlan {
    static constexpr int FULL_DISCS = 8;

    /// The book holds only positions that follow these moves.
    std::vector<int> root{};
    /// Every position is covered up to this many discs.
    int discs = FULL_DISCS;
    /// Beyond that, every move is solved in this many positions, chosen as the most costly to solve
    /// and the most likely to come up.
    int extra = 0;
    int threads = 1;
    std::size_t hashMegabytes = EngineOptions{}.hashMegabytes;

    /// Results of an earlier run, which are not searched again.
    std::vector<SolvedOpening> alreadySolved{};
    /// These two are called by one thread at a time.
    std::function<void(const SolvedOpening&)> onSolved{};
    std::function<void(const std::string& stage, std::size_t done, std::size_t total)> onProgress{};
};

Book::Scores buildBook(const BookPlan& plan);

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

/// Whether an engine, which should have no book, finds the score of a random entry.
bool randomEntryIsRight(const Book& book, Dice& dice, const Engine& engine,
                        const SearchLimits& limits);

}  // namespace connect4::search
