#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "board/board.hpp"
#include "features/coach/reasons/ideas.hpp"

namespace connect4::learn {

struct Puzzle {
    enum class Goal : std::uint8_t {
        /// Play on to a win within `winIn` moves.
        WIN,
        /// Make `playFor` moves, none of which loses.
        HOLD,
        /// Make `playFor` moves, each of which keeps the win, however slow.
        KEEP_WIN
    };

    static constexpr int LONGEST_WIN = 8;
    static constexpr int EASIEST = 1;
    static constexpr int HARDEST = 10;
    static constexpr int TO_THE_END = Rules::MAX_COLUMNS * Rules::MAX_ROWS;

    Rules rules{};
    std::vector<int> moves{};
    Goal goal = Goal::HOLD;
    int winIn = 0;
    /// What wins: for the solver of the puzzle or, in one to hold, for the opponent.
    Idea theme = Idea::NONE;
    int difficulty = EASIEST;
    /// Only a lesson asks for more than one, so a list of puzzles does not store it.
    int playFor = 1;

    Board board() const;

    /// Its moves, which tell it from any other built-in puzzle.
    std::string name() const;

    /// The least score that a first move must have.
    int scoreNeeded() const;

    /// How many moves the solver has still to make, on a board on the way to the goal.
    int movesLeft(const Board& reached) const;

    /// One line of data/puzzles.txt, such as `7x6/4 4453 win-3 forcing 2`.
    std::string toString() const;

    /// Throws BadInput.
    static Puzzle parse(std::string_view line);

    friend bool operator==(const Puzzle&, const Puzzle&) = default;
};

/// The first line of a list of puzzles.
inline constexpr std::string_view PUZZLE_LIST_HEADER = "connect4 puzzles 1";

/// data/puzzles.txt, as compiled into the program.
const std::vector<Puzzle>& builtInPuzzles();

}  // namespace connect4::learn
