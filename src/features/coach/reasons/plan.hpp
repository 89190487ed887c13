// A *plan* is something that a person can carry out with no search. Every plan here is proven.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "player/search/verdicts.hpp"

namespace connect4 {

/// How to play a game out. Every method begins with "win if you can".
struct Method {
    enum class Kind : std::uint8_t {
        /// Each move is a threat, until one cannot be blocked.
        FORCE,
        /// Block if you must, and otherwise play in the column of `squares`: two stacked threats.
        FILL,
        /// Block if you must, and otherwise play anything that is not under either side's threat.
        WAIT,
        /// Answer a square of one of the `swaps` with the other, and any other move on top.
        PAIR
    };

    Kind kind = Kind::FORCE;
    /// The empty squares with which it wins. None if it only holds a draw.
    std::vector<Square> squares{};
    std::vector<std::pair<Square, Square>> swaps{};
    /// For FILL and WAIT: the most moves that the opponent can make before one that loses at once.
    int safeMoves = 0;
};

struct Plan {
    /// The least that it gets: a win or a draw.
    Outcome goal = Outcome::WIN;
    /// The most moves that are neither threats nor blocks that any defence makes the planner find
    /// before the move that starts a method.
    int quietMoves = 0;
    /// The first move and, if they lead to the method, further threats with the blocks between
    /// them.
    std::vector<int> line{};
    /// What follows the line. There is none if the opponent has a choice before a method starts.
    std::optional<Method> method{};
};

inline constexpr int MAX_QUIET_MOVES = 4;

/// The plan with the fewest quiet moves that starts with one of `columns`, or nothing if none was
/// found within a fixed number of positions or the limits.
std::optional<Plan> findPlan(const Board& board, const std::vector<int>& columns, Outcome goal,
                             int mostQuietMoves = MAX_QUIET_MOVES, const SearchLimits& limits = {});

/// The columns that a method allows, once it has started and the opponent has replied.
std::vector<int> movesOfMethod(const Board& board, const Method& method);

/// Whether a winning plan's line, and then its method against any defence, take no more than so
/// many of the planner's moves.
bool finishesWithin(const Board& board, const Plan& plan, int moves);

}  // namespace connect4
