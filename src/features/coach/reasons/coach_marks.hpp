#pragma once

#include <string>
#include <vector>

#include "features/coach/reasons/explain.hpp"

namespace connect4 {

/// A square that has to do with one side.
struct SidedSquare {
    Square square;
    Side side = Side::RED;

    friend bool operator==(const SidedSquare&, const SidedSquare&) = default;
};

/// A move that is yet to be played.
struct Ghost {
    Square square;
    Side side = Side::RED;
    /// Its place in the line, from 1.
    int number = 0;

    friend bool operator==(const Ghost&, const Ghost&) = default;
};

/// What the coach says and draws. They are one value, so that neither outlasts the other.
struct Annotation {
    std::string words{};
    std::vector<Square> rings{};
    std::vector<Ghost> ghosts{};
    std::vector<SidedSquare> threats{};

    /// Whether nothing is drawn on the board.
    bool empty() const { return rings.empty() && ghosts.empty() && threats.empty(); }

    bool drawsTheSameAs(const Annotation& other) const {
        return rings == other.rings && ghosts == other.ghosts && threats == other.threats;
    }
};

/// A ring on each of the reason's squares, and a ghost for each move that it shows.
Annotation marksOf(const Board& board, const Reason& reason, std::string words = {});

}  // namespace connect4
