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
// It works by zugzwang: the leader must move, though every move gives the follower a square.
#pragma once

#include "player/search/bits/position.hpp"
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

/// At the latest, a win comes with the last square that can be played.
template <class Lanes, class Word>
Lanes::Number slowestWin(Word neverPlayed) {
    return (Lanes::count(neverPlayed) >> 1) + 1;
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
    return whereAny(dangers, Number{} + NO_BOUND,
                    whereAny(wins, slowestWin<Lanes>(neverPlayed), Number{}));
}

/// Under a threat that is not on a late row, a column can be *flipped*: paired one square lower,
/// since its top is never reached. Each flip adds or removes a leftover, and those must pair up, so
/// the number of flips is odd just when the number of empty squares is.
template <class Lanes, class Geometry, class Word>
Word threatsToFlipUnder(const Geometry& geo, Word laterThreats, int empties) {
    Word flips = laterThreats & ~geo.lateRows;
    flips &= ~squaresAbove(geo, flips);
    return whereAny((Lanes::count(flips) ^ empties) & 1, withoutLowestBit(flips), flips);
}

/// The upper square of each pair: the late rows, or the other rows in a flipped column.
template <class Geometry, class Word>
Word upperSquares(const Geometry& geo, Word flippedColumns) {
    return flippedColumns ^ geo.lateRows;
}

/// The follower's score if the leader wins as soon as it has filled `column` and the leftovers.
template <class Lanes, class Geometry, class Word>
Lanes::Number lossAfterFilling(const Geometry& geo, typename Geometry::Bits column, Word occupied,
                               int empties) {
    const Word leftovers = playableSquares(geo, occupied) & geo.lateRows;
    return -((empties - Lanes::count(~occupied & (column | leftovers))) >> 1);
}

/// The bound for a follower with these discs and threats, `empties` squares being left. It hopes
/// to show a score of `goal`. `spareColumn` is any one column or none; the longest serves best.
template <class Lanes, class Geometry, class Word>
Lanes::Number pairingBound(const Geometry& geo, Word discs, Word occupied, Word threats,
                           int empties, int goal, typename Geometry::Bits spareColumn) {
    using Number = Lanes::Number;
    const Word later = ~(occupied | playableSquares(geo, occupied)) & geo.board;
    const Word flips = threatsToFlipUnder<Lanes>(geo, threats & later, empties);
    const Word claim = discs | (later & upperSquares(geo, columnsOf(geo, flips)));
    if (empties % 2 == 0) return judgeClaim<Lanes>(geo, claim, threats);

    // With no threat to flip under, the follower flips the spare column anyway. That column's
    // claim holds for good, but the rest only until the leader has filled it and the leftovers.
    // This cannot show a win, but may show that the leader's comes too late to matter.
    const Number slowestLoss = lossAfterFilling<Lanes>(geo, spareColumn, occupied, empties);
    const auto lastsLongEnough = slowestLoss >= goal;
    const Word reliable = whereAny(lastsLongEnough, ~Word{}, Word{} + spareColumn);
    const Word spareClaim = discs | (later & upperSquares(geo, spareColumn) & reliable);
    const Number ceiling = whereAny(lastsLongEnough, slowestLoss, Number{});

    const Number bound = judgeClaim<Lanes>(geo, whereAny(flips, claim, spareClaim), threats);
    return whereAny(flips, bound, bound < ceiling ? bound : ceiling);
}

/// The bound for the side that makes these moves from the node, and then follows.
template <class Lanes, class Geometry, class Bits>
Lanes::Number pairingAfter(const Geometry& geo, const Node<Bits>& node,
                           const MoveEffects<typename Lanes::Word>& effects, int goal) {
    const int empties = node.position.empties - 1;
    // A quick win needs much of the board to lie above a threat, and that is rare.
    if (goal > 1 &&
        Lanes::atLeast(slowestWin<Lanes>(squaresAbove(geo, effects.threats)), goal) == 0) {
        return typename Lanes::Number{} + NO_BOUND;
    }
    const bool needsSpare = empties % 2 != 0 && goal <= 0;
    const Bits spare =
        needsSpare ? longestColumn(geo, node.position.occupied, node.opponentThreats & geo.lateRows)
                   : 0;
    return pairingBound<Lanes>(geo, effects.discs, effects.occupied, effects.threats, empties, goal,
                               spare);
}

}  // namespace connect4::search::inline CONNECT4_PATH
CONNECT4_END_PATH_CODE
