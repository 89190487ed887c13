// Where each square of a board lies in a bitboard. Search code is written once against the
// members these types share, so 7x6 gets constants and every other board run-time values.
//
// A column takes `stride` bits, at least one more than it has rows. The spare bits stop a line
// or a carry from running into the next column. On 7x6:
//
//      7 15 23 31 39 47 55   <- guard
//      6 14 22 30 38 46 54
//    +---------------------+
//    | 5 13 21 29 37 45 53 |
//    | 4 12 20 28 36 44 52 |
//    | 3 11 19 27 35 43 51 |
//    | 2 10 18 26 34 42 50 |
//    | 1  9 17 25 33 41 49 |
//    | 0  8 16 24 32 40 48 | <- bottom
//    +---------------------+
#pragma once

#include <cstdint>

#include "board/rules.hpp"

namespace connect4::search {

using Bits64 = std::uint64_t;
__extension__ using Bits128 = unsigned __int128;

template <class BitsType>
struct RuntimeGeometry {
    using Bits = BitsType;

    constexpr RuntimeGeometry(int width, int height, int lineLength, bool withDiagonals)
        : columns(width),
          rows(height),
          toConnect(lineLength),
          diagonals(withDiagonals),
          // A byte for each column makes the mirror image one instruction.
          stride(columns <= 8 && rows < 8 ? 8 : rows + 1) {
        for (int column = 0; column < columns; ++column) bottom |= Bits{1} << (column * stride);
        for (int row = rows - 1; row >= 0; row -= 2) lateRows |= bottom << row;
        board = (bottom << rows) - bottom;
        guard = bottom << (stride - 1);
        for (const int column : {(columns - 1) / 2, columns / 2}) {
            middle |= ((Bits{1} << rows) - 1) << (column * stride);
        }
    }

    explicit RuntimeGeometry(const Rules& rules)
        : RuntimeGeometry(rules.columns(), rules.rows(), rules.toConnect(), rules.diagonals()) {}

    int columns;
    int rows;
    int toConnect;
    bool diagonals;
    int stride;
    Bits bottom = 0;
    Bits board = 0;
    Bits guard = 0;
    /// The centre column, or the two of them.
    Bits middle = 0;
    /// The top row and every second row below it: rows 2, 4 and 6 on 7x6. They go to whoever
    /// makes the last move of the game, if that side always answers on top of the other's move.
    Bits lateRows = 0;
};

using NarrowGeometry = RuntimeGeometry<Bits64>;
using WideGeometry = RuntimeGeometry<Bits128>;

struct StandardGeometry {
    using Bits = Bits64;

    static constexpr NarrowGeometry VALUES{NUM_COLUMNS, NUM_ROWS, NUM_TO_CONNECT, true};

    // NOLINTBEGIN(readability-identifier-naming): named as the run-time members are.
    static constexpr int columns = VALUES.columns;
    static constexpr int rows = VALUES.rows;
    static constexpr int toConnect = VALUES.toConnect;
    static constexpr bool diagonals = VALUES.diagonals;
    static constexpr int stride = VALUES.stride;
    static constexpr Bits bottom = VALUES.bottom;
    static constexpr Bits board = VALUES.board;
    static constexpr Bits guard = VALUES.guard;
    static constexpr Bits middle = VALUES.middle;
    static constexpr Bits lateRows = VALUES.lateRows;
    // NOLINTEND(readability-identifier-naming)
};

inline bool fitsIn64Bits(const Rules& rules) {
    return rules.columns() * (rules.rows() + 1) <= 64;
}

/// Calls `use` with the fastest geometry that can hold a board under these rules.
template <class Use>
auto withGeometry(const Rules& rules, Use use) {
    if (rules == Rules{}) return use(StandardGeometry{});
    if (fitsIn64Bits(rules)) return use(NarrowGeometry{rules});
    return use(WideGeometry{rules});
}

template <class Geometry>
constexpr Geometry::Bits bitOf(const Geometry& geo, Square square) {
    return typename Geometry::Bits{1} << (square.column * geo.stride + square.row);
}

template <class Geometry>
constexpr Geometry::Bits columnMask(const Geometry& geo, int column) {
    return bitOf(geo, {column, geo.rows}) - bitOf(geo, {column, 0});
}

/// The rows that the side to move gets if the board fills up with each disc answered on top.
template <class Geometry>
constexpr Geometry::Bits moversRows(const Geometry& geo, int empties) {
    return empties % 2 != 0 ? geo.lateRows : geo.board ^ geo.lateRows;
}

}  // namespace connect4::search
