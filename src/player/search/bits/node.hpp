#pragma once

#include "player/search/bits/position.hpp"

CONNECT4_BEGIN_PATH_CODE
namespace connect4::search::inline CONNECT4_PATH {

/// A position in the proof search, with what its parent has already worked out about it.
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
