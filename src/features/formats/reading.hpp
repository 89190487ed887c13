// What the reader makes of one position or game.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "board/text/notation.hpp"
#include "textui/game.hpp"

namespace connect4 {

struct Registry;

/// How to take a line that could be either moves or a row of a picture.
enum class Format : std::uint8_t { MOVES, PICTURE };

enum class FirstRow : std::uint8_t { TOP, BOTTOM };

/// What is known of an input before it is read.
struct ReadingOptions {
    /// The rules of an input that does not state its own.
    Rules rules{};
    bool zeroBased = false;
    /// Each statement of whose move it is: a colour, or the symbol of a side's discs.
    std::vector<std::string> movers{};
    std::optional<FirstRow> firstRow{};
    std::optional<Format> format{};
    /// Without its readGamesFile, a tournament's file is refused.
    const Registry* registry = nullptr;
    /// Whether each position must come with a score.
    bool expectScore = false;
    /// Whether each line may be a position of its own. Otherwise a line may hold just one move of a
    /// game, and words after the last position belong to it.
    bool isList = false;

    Notation notation() const { return Notation(rules, zeroBased); }
};

/// The scores that an input states for a position, for the side to move.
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
    /// Whether it is proven that no game reaches the board.
    bool isUnreachable = false;
    Claim claim{};
    /// Sentences on the conventions that decided how it was read. Each is worth saying once.
    std::vector<std::string> notes{};
    /// About this position alone, such as that no game reaches it. It is not a full sentence.
    std::string remark{};
    /// If it was a saved game, which also has its players.
    std::optional<GameRecord> saved{};
    /// Its own number in a tournament's file.
    std::optional<int> number{};
    /// How many of the moves only lead to the starting position that the input states.
    std::size_t given = 0;

    const Board& inOwnColours() const { return asDrawn ? *asDrawn : board; }
};

/// The board, with an order of moves that reaches it if there is one.
Reading withMoveOrder(const Board& board);

/// Its moves or, if it has none, its rows from the top with `/` between. Both read back.
std::string nameOfPosition(const Board& board, bool zeroBased);

}  // namespace connect4
