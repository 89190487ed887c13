// A *plan* is a way to finish the game that a person can carry out with no search. Each is proven
// against every defence, and each begins with "win if you can".
#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "player/search/verdicts.hpp"

namespace connect4 {

struct Plan {
    /// The plainest first.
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
    /// The first move, and any further threats that lead to the rule, with the blocks between them.
    std::vector<int> line{};
};

/// The plainest plan that starts with one of `columns`, and gets at least the goal.
std::optional<Plan> findPlan(const Board& board, const std::vector<int>& columns, Outcome goal);

/// The columns that a plan allows, once its line has been played and the opponent has replied.
std::vector<int> movesOfPlan(const Board& board, const Plan& plan);

/// Whether a winning plan takes no more than so many of the planner's moves against any defence.
bool finishesWithin(Board board, const Plan& plan, int moves);

/// The shortest win that starts with one of `columns`, in which each of the opponent's moves is a
/// forced block. It holds both sides' moves, and is empty if none was found.
std::vector<int> shortestForcingLine(const Board& board, const std::vector<int>& columns);

/// The shortest that the opponent would have if the side to move could pass.
std::vector<int> threatenedLine(const Board& board);

/// Whether the side to move has such a win in any column.
bool hasForcingWin(const Board& board);

}  // namespace connect4
