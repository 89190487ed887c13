#pragma once

#include "player/search/bits/node.hpp"
#include "player/search/network/evaluator.hpp"
#include "player/search/score.hpp"

CONNECT4_BEGIN_PATH_CODE
namespace connect4::search::inline CONNECT4_PATH {

/// The order network's guess at what a move scores, in its points, once any forced moves have been
/// played out. It serves the order of moves and nothing else. The evaluator holds the node.
template <class Geometry, class Bits>
[[gnu::noinline]] int guessScore(const Geometry& geo, Evaluator& evaluator, const Node<Bits>& node,
                                 Bits move) {
    if (node.position.empties <= 2) return 0;
    const MoveEffects<Bits> effects = effectsOf(geo, node.position, move);
    if (effects.replies == 0) return pointsOfScore(winScore(node.position.empties - 2));

    const int column = columnOf(geo, move);
    evaluator.drop(column);
    const int reply =
        withoutLowestBit(effects.replies) != 0
            ? evaluator.value()
            : guessScore(geo, evaluator, node.child(move, effects.threats, effects.replies),
                         effects.replies);
    evaluator.undo(column);
    return -reply;
}

}  // namespace connect4::search::inline CONNECT4_PATH
CONNECT4_END_PATH_CODE
