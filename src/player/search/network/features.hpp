// What the network is told about a column: its room, the run of discs on top of it, and each
// sideways line that one side can still make and that needs one of its squares.
//
// Nothing here depends on the size of the board or the length of a line. Rows are counted from the
// top, and a side is known by whether it would fill the last square, since those two decide who
// runs out of safe moves. A line is known by the squares that it still needs. So what is learned on
// one board holds on the others, and a position has the value of its mirror image.
#pragma once

#include <bit>
#include <cstdint>

#include "board/rules.hpp"

namespace connect4::search {

/// 1 for the side that would fill the last square, and 0 for the other.
using SideRole = int;

constexpr SideRole roleOfMover(int empties) {
    return empties % 2;
}

/// Bit i stands for the i-th square of a line, counted from its lower end.
using LineSquares = unsigned;

namespace feature {

inline constexpr int LONGEST = Rules::MAX_TO_CONNECT;
/// For each span, there are 2^(span - 2) ways to need the squares between its ends, and one of the
/// `span` squares is the column's. All spans up to this one come to so many shapes, some unused.
constexpr int diagonalShapesUpTo(int span) {
    return span <= 1 ? span : diagonalShapesUpTo(span - 1) + (span << (span - 2));
}

inline constexpr int FIRST_ACROSS = LONGEST;
inline constexpr int FIRST_DIAGONAL = 2 * LONGEST;
inline constexpr int SHAPES = FIRST_DIAGONAL + diagonalShapesUpTo(LONGEST);
inline constexpr int ROOMS = Rules::MAX_ROWS + 1;

constexpr int ofShape(int shape, SideRole role, int rowsAbove) {
    return ROOMS + (shape * 2 + role) * Rules::MAX_ROWS + rowsAbove;
}

/// The column has this many empty squares.
constexpr int ofRoom(int room) {
    return room;
}

/// The run on top of the column needs this many more discs, the last with `rowsAbove` over it.
constexpr int ofRun(SideRole role, int needed, int rowsAbove) {
    return ofShape(needed - 1, role, rowsAbove);
}

/// A line needs the squares `needed`. This column has the one at `place`, under `rowsAbove` rows.
constexpr int ofLine(SideRole role, bool diagonal, LineSquares needed, int place, int rowsAbove) {
    if (!diagonal) return ofShape(FIRST_ACROSS + std::popcount(needed) - 1, role, rowsAbove);
    const int first = std::countr_zero(needed);
    const int span = static_cast<int>(std::bit_width(needed)) - first;
    const auto between = static_cast<int>((needed ^ std::bit_floor(needed)) >> (first + 1));
    const int shape = diagonalShapesUpTo(span - 1) + between * span + place - first;
    return ofShape(FIRST_DIAGONAL + shape, role, rowsAbove);
}

}  // namespace feature

inline constexpr int NUM_NETWORK_FEATURES = feature::ofShape(feature::SHAPES, 0, 0);

}  // namespace connect4::search
