// What the depth-limited search makes of a position at its cutoff: the mover's points less the
// opponent's. docs/architecture.md lists the terms.
#pragma once

#include "player/search/bits/position.hpp"
#include "player/search/score.hpp"

namespace connect4::search {

/// Far beyond any evaluation. A won game is worth this plus its score, so quicker is better.
inline constexpr int PROVEN = 10000;

constexpr int valueOfWinningNow(int empties) {
    return PROVEN + winScore(empties);
}

/// For each line with no disc of the other side, from its second disc on.
inline constexpr int POINTS_PER_OPEN_LINE = 4;
inline constexpr int POINTS_PER_THREAT = 10;
/// More for a threat on a row that falls to its owner when the board fills up.
inline constexpr int POINTS_FOR_PARITY = 16;
inline constexpr int POINTS_PER_CENTRE_DISC = 5;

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
