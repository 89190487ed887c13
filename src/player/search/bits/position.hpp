// Positions as bitboards, and the bit tricks that find their moves and threats.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <optional>

#include "board/board.hpp"
#include "player/search/bits/geometry.hpp"
#include "player/search/bits/path_code.hpp"
#include "player/search/score.hpp"
#include "player/search/threats.hpp"

namespace connect4::search {

/// A board as search sees it: two bitboards, from the point of view of the side to move.
template <class Bits>
struct Position {
    Bits mover = 0;
    Bits occupied = 0;
    int empties = 0;

    Bits opponent() const { return mover ^ occupied; }

    /// The position after a disc lands on the single square `move`.
    Position after(Bits move) const { return {opponent(), occupied | move, empties - 1}; }
};

template <class Geometry>
using PositionOn = Position<typename Geometry::Bits>;

template <class Geometry>
PositionOn<Geometry> positionOf(const Geometry& geo, const Board& board) {
    PositionOn<Geometry> position{.empties = board.emptySquares()};
    for (int column = 0; column < geo.columns; ++column) {
        const int height = board.height(column);
        for (int row = 0; row < height; ++row) {
            const auto bit = bitOf(geo, {column, row});
            position.occupied |= bit;
            if (board.sideAt({column, row}) == board.sideToMove()) position.mover |= bit;
        }
    }
    return position;
}

/// 2^64 over the golden ratio. Multiplying by it spreads keys evenly, and since it is odd the
/// product still tells every key apart.
inline constexpr Bits64 SCRAMBLE = 0x9E3779B97F4A7C15;

/// For choosing a slot by the high bits.
inline Bits64 scrambled(Bits64 key) {
    return key * SCRAMBLE;
}

inline Bits64 scrambled(Bits128 key) {
    return scrambled(static_cast<Bits64>(key) ^ (scrambled(static_cast<Bits64>(key >> 64)) >> 7));
}

}  // namespace connect4::search

CONNECT4_BEGIN_PATH_CODE
namespace connect4::search::inline CONNECT4_PATH {

// These answer a question for all the squares of a board at once. `Word` is one bitboard, or a
// vector register that holds several side by side.

inline int countBits(Bits64 bits) {
    return std::popcount(bits);
}

inline int countBits(Bits128 bits) {
    return countBits(static_cast<Bits64>(bits)) + countBits(static_cast<Bits64>(bits >> 64));
}

///   0101100 -> 0000100
template <class Word>
Word lowestBit(Word bits) {
    return bits & -bits;
}

///   0101100 -> 0101000, which is zero unless there were several.
template <class Word>
Word withoutLowestBit(Word bits) {
    return bits & (bits - 1);
}

/// `condition != 0 ? ifAny : ifNone`, for each bitboard of a Word.
template <class Word, class Value>
Value whereAny(Word condition, Value ifAny, Value ifNone) {
    return condition != 0 ? ifAny : ifNone;
}

/// The square where a disc would land in each column: adding 1 carries through the stack.
///
///    . . .     . . .     . x .
///    . o .  +  . . .  =  x . .
///    o o .     x x x     . . x
template <class Geometry, class Word>
Word playableSquares(const Geometry& geo, Word occupied) {
    return (occupied + geo.bottom) & geo.board;
}

/// Every square above the lowest marked square of its column. Subtracting 1 flips the bits up to
/// that square, and no others; the guard stops the borrow in a column with no mark.
///
///    x . .      x . .
///    . . x  ->  x . .
///    x . .      . . .
template <class Geometry, class Word>
Word squaresAbove(const Geometry& geo, Word marked) {
    const Word guarded = marked | geo.guard;
    return ~(guarded ^ (guarded - geo.bottom)) & geo.board;
}

/// The whole of each column with a marked square. Any mark carries into the guard bit, and
/// subtracting the column's bottom bit from the guard fills the column.
///
///    . . .      x . x
///    . . x  ->  x . x
///    x . .      x . x
template <class Geometry, class Word>
Word columnsOf(const Geometry& geo, Word marked) {
    const Word carries = (marked + (geo.guard - geo.bottom)) & geo.guard;
    return (carries - (carries >> (geo.stride - 1))) & geo.board;
}

/// The board flipped left to right, spare bits included.
template <class Geometry>
Geometry::Bits mirrorImage(const Geometry& geo, typename Geometry::Bits bits) {
    using Bits = Geometry::Bits;
    if (geo.stride == 8 && geo.columns <= 8) {
        return __builtin_bswap64(static_cast<Bits64>(bits)) >> (64 - 8 * geo.columns);
    }
    Bits mirrored = 0;
    for (int column = 0; column < geo.columns; ++column, bits >>= geo.stride) {
        mirrored = (mirrored << geo.stride) | (bits & ((Bits{1} << geo.stride) - 1));
    }
    return mirrored;
}

/// The distance in bits from a square to the one above it.
inline constexpr int UP = 1;

/// Calls `visit` with the distance in bits between neighbours, for each direction but the vertical.
template <class Geometry, class Visit>
[[gnu::always_inline]] inline void forEachSidewaysStep(const Geometry& geo, Visit visit) {
    visit(geo.stride);
    if (geo.diagonals) {
        visit(geo.stride - 1);
        visit(geo.stride + 1);
    }
}

/// The first square of each line, in one direction, that lies wholly in `squares`. Each round
/// doubles the length found.
///
///    . x x x x x . x  ->  . x x x x . . .  ->  . x x . . . . .
template <class Geometry, class Word>
Word lineStarts(const Geometry& geo, Word squares, int step) {
    const Word pairs = squares & (squares >> step);
    if (geo.toConnect == 3) return pairs & (pairs >> step);
    const Word fours = pairs & (pairs >> (2 * step));
    return geo.toConnect == 4 ? fours : fours & (fours >> ((geo.toConnect - 4) * step));
}

/// The first square of each line, in one direction, that passes through any of `squares`.
template <class Geometry, class Word>
Word linesThrough(const Geometry& geo, Word squares, int step) {
    return ~lineStarts(geo, ~squares, step);
}

/// The first square of each line, in one direction, that passes through two or more of `squares`.
template <class Geometry, class Word>
Word linesThroughTwo(const Geometry& geo, Word squares, int step) {
    Word one = squares;
    Word two{};
    for (int k = 1; k < geo.toConnect; ++k) {
        two |= one & (squares >> (k * step));
        one |= squares >> (k * step);
    }
    return two;
}

/// These columns and their neighbours.
template <class Geometry, class Word>
Word widened(const Geometry& geo, Word columns) {
    return columns | (columns << geo.stride) | (columns >> geo.stride);
}

/// A square completes a line if it has k discs in a row on one side and the rest on the other.
///
///    x x x _      x x _ x      x _ x x      _ x x x
template <int LENGTH, class Geometry, class Word>
Word completingSquares(const Geometry& geo, Word discs) {
    Word found = discs << UP;
    for (int k = 2; k < LENGTH; ++k) found &= discs << (k * UP);

    forEachSidewaysStep(geo, [&](int step) {
        std::array<Word, LENGTH> before{~Word{}};
        std::array<Word, LENGTH> after{~Word{}};
#pragma GCC unroll 6
        for (int k = 1; k < LENGTH; ++k) {
            before[k] = before[k - 1] & (discs << (k * step));
            after[k] = after[k - 1] & (discs >> (k * step));
        }
#pragma GCC unroll 6
        for (int k = 0; k < LENGTH; ++k) found |= before[k] & after[LENGTH - 1 - k];
    });
    return found;
}

/// The threats of the side with these discs: empty squares where it would win, playable or not.
template <class Geometry, class Word>
Word threatsOf(const Geometry& geo, Word discs, Word occupied) {
    const Word empty = ~occupied & geo.board;
    switch (geo.toConnect) {
        case 3: return completingSquares<3>(geo, discs) & empty;
        case 4: return completingSquares<4>(geo, discs) & empty;
        case 5: return completingSquares<5>(geo, discs) & empty;
        default: return completingSquares<6>(geo, discs) & empty;
    }
}

/// The moves that do not let the opponent win at once: a playable threat must be blocked, two
/// cannot be, and nothing may be played just under one.
template <class Geometry, class Word>
Word safeMoves(const Geometry& geo, Word occupied, Word opponentThreats) {
    const Word playable = playableSquares(geo, occupied);
    const Word mustBlock = playable & opponentThreats;
    const Word block = whereAny(withoutLowestBit(mustBlock), Word{}, mustBlock);
    return whereAny(mustBlock, block, playable) & ~(opponentThreats >> UP);
}

/// The square where a disc dropped in this column lands, or none if the column is full.
template <class Geometry>
Geometry::Bits moveIn(const Geometry& geo, const PositionOn<Geometry>& position, int column) {
    return playableSquares(geo, position.occupied) & columnMask(geo, column);
}

/// The column of a single square.
template <class Geometry>
int columnOf(const Geometry& geo, typename Geometry::Bits square) {
    return countBits((square - 1) & geo.guard);
}

template <class Geometry>
Geometry::Bits winningMoves(const Geometry& geo, const PositionOn<Geometry>& position) {
    return threatsOf(geo, position.mover, position.occupied) &
           playableSquares(geo, position.occupied);
}

/// The score, if the mover wins at once, has no safe move, or can only draw on a full board.
template <class Geometry>
std::optional<int> scoreAtOnce(const Geometry& geo, const PositionOn<Geometry>& position) {
    if (winningMoves(geo, position) != 0) return winScore(position.empties);
    const auto threats = threatsOf(geo, position.opponent(), position.occupied);
    if (safeMoves(geo, position.occupied, threats) == 0) return -winScore(position.empties - 1);
    return position.empties <= 2 ? std::optional(0) : std::nullopt;
}

/// A number that no other position has: the mover's discs, under a marker on top of each stack.
///
///    . . .      . 1 .
///    . x .  ->  1 1 .      x: the mover's, o: the opponent's
///    x o .      1 0 1
template <class Geometry>
Geometry::Bits keyOf(const Geometry& geo, const PositionOn<Geometry>& position) {
    return position.mover + position.occupied + geo.bottom;
}

/// The key that a position shares with its mirror image, which has the same value.
template <class Geometry>
Geometry::Bits symmetricKeyOf(const Geometry& geo, const PositionOn<Geometry>& position) {
    const auto key = keyOf(geo, position);
    return std::min(key, mirrorImage(geo, key));
}

/// A position in a search, with what its parent has already worked out about it.
/// The mover has no win at once.
template <class Bits>
struct Node {
    Position<Bits> position;
    Bits ownThreats;
    Bits opponentThreats;
    /// The safe moves. There is at least one.
    Bits moves;

    Node child(Bits move, Bits threats, Bits replies) const {
        return {position.after(move), opponentThreats & ~move, threats, replies};
    }
};

/// What follows from one move, or from one move in each lane, as its maker sees it.
template <class Word>
struct MoveEffects {
    Word move;
    Word discs;
    Word occupied;
    Word threats;
    /// The opponent's safe moves.
    Word replies;
};

template <class Geometry, class Word>
MoveEffects<Word> effectsOf(const Geometry& geo, const PositionOn<Geometry>& position, Word move) {
    const Word discs = move | position.mover;
    const Word occupied = move | position.occupied;
    const Word threats = threatsOf(geo, discs, occupied);
    return {move, discs, occupied, threats, safeMoves(geo, occupied, threats)};
}

}  // namespace connect4::search::inline CONNECT4_PATH
CONNECT4_END_PATH_CODE
