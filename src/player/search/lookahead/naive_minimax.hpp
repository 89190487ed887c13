#pragma once

#include "player/search/lookahead/evaluation.hpp"

namespace connect4::search {

/// Minimax as the textbook has it. It defines the value that AlphaBeta must find, and is the
/// yardstick for its speed.
template <class Geometry>
int naiveMinimax(const Geometry& geo, const PositionOn<Geometry>& position, int depth) {
    if (position.empties == 0) return 0;
    if (depth == 0) return evaluate(geo, position);

    const auto wins = winningMoves(geo, position);
    int best = -2 * PROVEN;
    for (int column = 0; column < geo.columns; ++column) {
        const auto move = moveIn(geo, position, column);
        if (move == 0) continue;
        best = std::max(best, (move & wins) != 0
                                  ? valueOfWinningNow(position.empties)
                                  : -naiveMinimax(geo, position.after(move), depth - 1));
    }
    return best;
}

}  // namespace connect4::search
