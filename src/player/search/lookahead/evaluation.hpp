// What the depth-limited search makes of a position at its cutoff: the mover's points less the
// opponent's. It is the evaluation of minimax_player.cpp, on bitboards.
#pragma once

#include "player/search/bits/position.hpp"
#include "player/search/values.hpp"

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

template <class Geometry>
int evaluate(const Geometry& geo, const PositionOn<Geometry>& position) {
    const auto rows = moversRows(geo, position.empties);
    return pointsOf(geo, position.mover, position.occupied, rows) -
           pointsOf(geo, position.opponent(), position.occupied, geo.board ^ rows);
}

}  // namespace connect4::search
