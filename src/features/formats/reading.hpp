#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "board/text/notation.hpp"

namespace connect4 {

enum class FirstRow : std::uint8_t { TOP, BOTTOM };

/// What is known of an input before it is read.
struct ReadingOptions {
    /// Has the rules in force, and lends its players.
    Board empty;
    bool zeroBased = false;
    /// These two settle what a board leaves open.
    std::optional<Side> toMove{};
    std::optional<FirstRow> firstRow{};
    /// Whether each position must come with a score.
    bool expectScore = false;

    const Rules& rules() const { return empty.rules(); }
    Notation notation() const { return Notation(rules(), zeroBased); }
};

/// What the input claims of a position, for the side to move.
struct Claim {
    std::optional<int> score{};
    /// Whether only the sign of `score` is meant.
    bool weak = false;
    /// For each column, if given; none for a full one.
    std::vector<std::optional<int>> columns{};
};

/// A position or a game.
struct Reading {
    /// It has its moves() if a game reaches it. Red begins every game, so where Black began, this
    /// has the colours swapped.
    Board board;
    /// Only where that is so: the board in its own colours.
    std::optional<Board> asDrawn{};
    /// Whether the moves are one way to reach a board that came without any.
    bool movesAreInferred = false;
    Claim claim{};
    /// Conventions that decided how it was read. Each is worth saying once.
    std::vector<std::string> notes{};
    /// About this position alone.
    std::string remark{};

    bool hasMoves() const { return hasAllMoves(board); }
};

/// Red for "red", "x" or "1"; Black for "black", "o", "yellow", "2" or "-1".
std::optional<Side> sideNamed(std::string_view name);

/// Its moves or, if it has none, its rows from the top with `/` between. Both read back.
std::string nameOfPosition(const Board& board, bool zeroBased);

}  // namespace connect4
