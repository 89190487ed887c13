// A position with a goal, and what the solver can prove of it.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "board/text/notation.hpp"
#include "features/coach/review/review.hpp"

namespace connect4::learn {

struct Puzzle {
    enum class Goal : std::uint8_t {
        /// Play on to a win within `length` moves.
        WIN,
        /// Make `length` moves, none of which loses.
        HOLD,
        /// Make `length` moves, each of which keeps the win, however slow.
        KEEP_WIN
    };

    static constexpr int LONGEST_WIN = 8;
    static constexpr int EASIEST = 1;
    static constexpr int HARDEST = 10;
    static constexpr int TO_THE_END = Rules::MAX_COLUMNS * Rules::MAX_ROWS;

    Rules rules{};
    std::vector<int> moves{};
    Goal goal = Goal::HOLD;
    /// In moves of the person's own. Only a lesson asks to hold or to keep a win for more than one.
    int length = 1;
    /// The idea that wins. In a puzzle to hold, it is the one that the opponent threatens.
    Idea theme = Idea::NONE;
    int difficulty = EASIEST;

    Board board() const { return analysisBoard(rules, moves); }

    /// Its moves, which tell it from any other built-in puzzle.
    std::string name() const { return Notation(rules).moves(moves); }

    /// The least score that a first move must have.
    int scoreNeeded() const;

    /// How many moves the person has still to make, on a board on the way to the goal.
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

// The next four functions throw OutOfTime rather than guess. For a puzzle they prove only its goal,
// which is quick even on a board that is too large to solve.

/// What a legal move gets for the side that makes it.
Outcome outcomeOfMove(const Board& board, int column, const Engine& engine,
                      const SearchLimits& limits = {});

/// The defences that last longest, or within `slack` of that, with the most central first. The move
/// before must have scored at least `needed`.
std::vector<int> stubbornMoves(const Board& board, int needed, int slack, const Engine& engine,
                               const SearchLimits& limits = {});

/// Whether this move, on the puzzle's board or one on the way to its goal, still reaches that.
bool keepsGoal(const Puzzle& puzzle, const Board& board, int column, const Engine& engine,
               const SearchLimits& limits);

/// The best of the moves that keep the goal or, where there is more to play and no hurry, the one
/// that reaches a plan soonest.
Advice solutionOf(const Puzzle& puzzle, const Board& board, const Engine& engine,
                  const SearchLimits& limits);

struct MiningOptions {
    int count = 0;
    std::uint64_t seed = 1;
    Rules rules{};
    int threads = 1;
    /// A position that is not solved within these is passed over.
    SearchLimits limits{};
    std::function<void(std::size_t found)> onProgress = [](std::size_t /*found*/) {};
};

/// Plays games between the middle levels, and keeps the positions where the solver finds exactly
/// one right move. Each kind of goal gets its share, and no position or mirror image comes twice.
/// The result depends on the seed and not on the threads. It is short if the rules yield too few.
std::vector<Puzzle> minePuzzles(const Engine& engine, const MiningOptions& options);

/// The puzzle of finding what a player missed. Nothing unless the move changed the result, in a
/// way that a person could have seen and the coach can show.
std::optional<Puzzle> puzzleFromMistake(const ReviewedMove& mistake, const Engine& engine,
                                        const SearchLimits& limits = {});

}  // namespace connect4::learn
