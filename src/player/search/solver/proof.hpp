// What solver.cpp needs to call the proof search, which is compiled once for each vector path.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "player/search/bits/team.hpp"
#include "player/search/network/evaluator.hpp"
#include "player/search/solver/solver.hpp"
#include "player/search/solver/table.hpp"

CONNECT4_BEGIN_PATH_CODE
namespace connect4::search::inline CONNECT4_PATH {

/// The solver looks at all of a position's moves side by side, one to a lane. A Lanes type says how
/// wide a Word is and supplies the few operations that C++ operators do not. This one takes one
/// move at a time, on any processor.
template <class Bits>
struct PortableLanes {
    using Word = Bits;
    using Number = std::int64_t;
    static constexpr int WIDTH = 1;

    static Number count(Word bits) { return countBits(bits); }
    static Number times(Number small, int factor) { return small * factor; }
    /// Bit i is set if lane i is not zero.
    static unsigned nonZero(Word bits) { return bits != 0 ? 1 : 0; }
    /// Bit i is set if lane i is at least `least`.
    static unsigned atLeast(Number numbers, int least) { return numbers >= least ? 1 : 0; }
};

}  // namespace connect4::search::inline CONNECT4_PATH
CONNECT4_END_PATH_CODE

namespace connect4::search {

// Each of these is defined in the one file that is compiled with its instructions.
struct Avx2Lanes;
struct Avx2WideLanes;
struct Avx512Lanes;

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
