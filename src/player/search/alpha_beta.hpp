// Minimax to a fixed depth on bitboards, with iterative deepening so that it can stop at any
// moment. It finds the same moves and values as the plain recursion in minimax_player.cpp.
#pragma once

#include "player/search/bits/position.hpp"
#include "player/search/values.hpp"
#include "player/search/watch.hpp"

namespace connect4::search {

template <class Geometry, class Bits>
int pointsOf(const Geometry& geo, Bits discs, Bits occupied, Bits ownRows) {
    const Bits usable = discs | (geo.board & ~occupied);
    const auto openLines = [&](int step) {
        return countBits(lineStarts(geo, usable, step) & linesThroughTwo(geo, discs, step));
    };
    int lines = openLines(UP);
    forEachSidewaysStep(geo, [&](int step) { lines += openLines(step); });

    const Bits threats = threatsOf(geo, discs, occupied);
    return POINTS_PER_OPEN_LINE * lines + POINTS_PER_THREAT * countBits(threats) +
           POINTS_FOR_PARITY * countBits(threats & ownRows) +
           POINTS_PER_CENTRE_DISC * countBits(discs & geo.middle);
}

/// What a position at the cutoff is worth: the mover's points less the opponent's.
template <class Geometry>
int evaluate(const Geometry& geo, const PositionOn<Geometry>& position) {
    const auto rows = moversRows(geo, position.empties);
    return pointsOf(geo, position.mover, position.occupied, rows) -
           pointsOf(geo, position.opponent(), position.occupied, geo.board ^ rows);
}

/// See Engine::lookAhead().
Choice lookAhead(const Board& board, int depth, Watch& watch);

/// See Engine::estimate().
Analysis estimateColumns(const Board& board, int depth, bool seeDiagonals, Watch& watch);

}  // namespace connect4::search
