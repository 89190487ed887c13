#pragma once

#include <algorithm>

#include "board/board.hpp"
#include "player/search/bits/bit_tricks.hpp"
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
