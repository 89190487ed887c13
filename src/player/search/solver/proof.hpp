#pragma once

#include <algorithm>
#include <optional>

#include "player/search/bits/team.hpp"
#include "player/search/book.hpp"
#include "player/search/network/evaluator.hpp"
#include "player/search/solve_log.hpp"
#include "player/search/solver/lanes.hpp"
#include "player/search/solver/order_weights.hpp"
#include "player/search/solver/table.hpp"
#include "player/search/watch.hpp"

namespace connect4::search {

/// What one thread needs to prove bounds.
template <class Geometry>
struct Prover {
    Geometry geo;
    TableSupply<Geometry>& supply;
    Watch& watch;
    /// Null without a book. Only StandardGeometry uses it.
    const Book* book = nullptr;
    const OrderWeights* weights = &ORDER_WEIGHTS;
    /// Null unless results are kept for a later solve.
    const SolveLog* log = nullptr;
    /// The move-ordering network, set to the position being searched. Without it, only the weights
    /// order the moves.
    std::optional<Evaluator> guide{};
    /// Null when working alone.
    Team* team = nullptr;
    std::uint64_t nodes = 0;
    std::shared_ptr<Tables<Geometry>> tables = supply.current();
};

/// A position is *early* if it has this many empty squares or more. Later ones have small proofs.
constexpr int minEarlyEmpties(int goal) {
    return std::max(23 + distanceFromDraw(goal), 14 + 2 * distanceFromDraw(goal));
}

/// Answers "does the mover score at least `goal`?" with a bound on the score: a lower bound of at
/// least `goal` for yes, and an upper bound below `goal` for no. The mover must have a safe move
/// and no win at once. Throws Stopped when the watch or the team says so.
template <class Lanes, class Geometry>
int prove(Prover<Geometry>& prover, const PositionOn<Geometry>& position, int goal);

}  // namespace connect4::search
