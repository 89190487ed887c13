// The pairing bound: what a side is sure of if it only ever answers the other side's moves.
//
// The *follower* has just moved. Split each column's empty squares into pairs from the top down.
// Whenever the other side, the *leader*, plays the lower square of a pair, the follower plays the
// upper. A playable square with no partner is a *leftover*, and one leftover answers another.
// The follower is then sure of its *claim*: its discs, and the upper square of each pair.
//
//    c c c c c      c: claimed
//    . . . . .      .: the leader may have it
//    c c c l c      l: a leftover, which the leader may have too
//    . . . x .
//    c l c o c
//    . x . x .
//
// If the leader has no line outside the claim, it cannot win, and if the claim holds a line the
// follower wins. This is Victor Allis's claimeven and aftereven (1988), for any height of board.
#pragma once

#include "player/search/bits/bit_tricks.hpp"
#include "player/search/score.hpp"

CONNECT4_BEGIN_PATH_CODE
namespace connect4::search::inline CONNECT4_PATH {

/// Lower than any score.
inline constexpr int NO_BOUND = -100;

/// The longest column without any of `avoid`, or none.
template <class Geometry, class Bits>
Bits longestColumn(const Geometry& geo, Bits occupied, Bits avoid) {
    const Bits playable = playableSquares(geo, occupied) & ~columnsOf(geo, avoid);
    Bits lowest = 0;
    for (int row = geo.rows - 1; row >= 0; --row) {
        const Bits inRow = playable & (geo.bottom << row);
        lowest = whereAny(inRow, inRow, lowest);
    }
    return columnsOf(geo, lowestBit(lowest));
}

/// The least that the follower scores if it can keep to this claim, or NO_BOUND.
template <class Lanes, class Geometry, class Word>
Lanes::Number judgeClaim(const Geometry& geo, Word claim, Word threats) {
    using Number = Lanes::Number;
    const Word neverPlayed = squaresAbove(geo, threats & claim);
    claim &= ~neverPlayed;
    const Word leaders = ~(claim | neverPlayed) & geo.board;

    Word wins = threats & claim;
    Word dangers = lineStarts(geo, leaders, UP);
    forEachSidewaysStep(geo, [&](int step) {
        const Word claimed = lineStarts(geo, claim, step);
        wins |= claimed;
        // The follower finishes a line before the leader can finish the same one higher up.
        dangers |= lineStarts(geo, leaders, step) & ~squaresAbove(geo, claimed);
    });
    // At the latest, the win comes with the last square that can be played.
    const Number slowestWin = (Lanes::count(neverPlayed) >> 1) + 1;
    return whereAny(dangers, Number{} + NO_BOUND, whereAny(wins, slowestWin, Number{}));
}

/// The bound for a follower with these discs and threats, `empties` squares being left. It hopes
/// to show a score of `goal`. `spareColumn` is any one column or none; the longest serves best.
template <class Lanes, class Geometry, class Word>
Lanes::Number pairingBound(const Geometry& geo, Word discs, Word occupied, Word threats,
                           int empties, int goal, typename Geometry::Bits spareColumn) {
    using Number = Lanes::Number;
    const Word playable = playableSquares(geo, occupied);
    const Word later = ~(occupied | playable) & geo.board;

    // Under a threat on any other row, a column can be *flipped*: paired one square lower, since
    // its top is never reached. Each flip adds or removes a leftover, and those must pair up, so
    // the number of flips is odd just when the number of empty squares is.
    Word flips = threats & later & ~geo.lateRows;
    flips &= ~squaresAbove(geo, flips);
    flips = whereAny((Lanes::count(flips) ^ empties) & 1, withoutLowestBit(flips), flips);
    const Word claim = discs | (later & (columnsOf(geo, flips) ^ geo.lateRows));
    if (empties % 2 == 0) return judgeClaim<Lanes>(geo, claim, threats);

    // With no threat to flip under, the follower flips the spare column anyway. That column's
    // claim holds for good, but the rest only until the leader has filled it and the leftovers.
    // This cannot show a win, but may show that the leader's comes too late to matter.
    const Word stalling = ~occupied & (spareColumn | (playable & geo.lateRows));
    const Number slowestLoss = -((empties - Lanes::count(stalling)) >> 1);
    const auto lastsLongEnough = slowestLoss >= goal;
    const Word borrowed = discs | (later & (spareColumn ^ geo.lateRows) &
                                   whereAny(lastsLongEnough, ~Word{}, Word{} + spareColumn));

    const Number bound = judgeClaim<Lanes>(geo, whereAny(flips, claim, borrowed), threats);
    const Number ceiling = whereAny(lastsLongEnough, slowestLoss, Number{});
    return whereAny(flips, bound, bound < ceiling ? bound : ceiling);
}

}  // namespace connect4::search::inline CONNECT4_PATH
CONNECT4_END_PATH_CODE
