// Which move the solver tries first. The aim is not the best move but the smallest proof.
#pragma once

#include "player/search/bits/position.hpp"
#include "player/search/solver/order_weights.hpp"

CONNECT4_BEGIN_PATH_CODE
namespace connect4::search::inline CONNECT4_PATH {

/// Rates the moves of one node as a weighted sum of features.
template <class Lanes, class Geometry>
class MoveRating {
public:
    using Bits = Geometry::Bits;
    using Word = Lanes::Word;
    using Number = Lanes::Number;

    MoveRating(const Geometry& geo, const Node<Bits>& node, const OrderWeights& weights, int goal)
        : geo_(geo),
          node_(node),
          weights_(weights),
          situation_(situationOf(node.position.empties, goal)),
          nearTheEnd_(isNearTheEnd(node.position.empties, goal) && node.position.empties <= 22) {}

    Number of(const MoveEffects<Word>& effects) const {
        const Number cheap = ofThreats(effects) + ofSquare(effects.move);
        return nearTheEnd_ ? cheap : cheap + ofLines(effects.move);
    }

private:
    Number each(Feature feature, Word squares) const {
        return Lanes::times(Lanes::count(squares), weights_[feature][situation_]);
    }

    Number ifAny(Feature feature, Word squares) const {
        return whereAny(squares, Number{} + weights_[feature][situation_], Number{});
    }

    Number ofThreats(const MoveEffects<Word>& effects) const {
        const Word playable = playableSquares(geo_, effects.occupied);
        // A threat above one of the opponent's seldom comes into play.
        const Word good = effects.threats & ~squaresAbove(geo_, node_.opponentThreats);
        return each(GOOD_THREATS, good) + ifAny(THREAT_ONE_UP, good & (playable << UP)) +
               ifAny(THREAT_TWO_UP, good & (playable << 2 * UP)) +
               ifAny(STACKED_THREATS, good & (good << UP)) + each(REPLIES, effects.replies);
    }

    Number ofSquare(Word move) const {
        return ifAny(UNDER_OWN_THREAT, move & (node_.ownThreats >> UP)) +
               ifAny(ON_OWN_DISC, move & (node_.position.mover << UP)) +
               ifAny(ON_OWN_ROW, move & moversRows(geo_, node_.position.empties)) +
               ifAny(TOP_ROW, move & (geo_.bottom << (geo_.rows - 1))) +
               ifAny(MIDDLE_COLUMN, move & geo_.middle) +
               ifAny(MIDDLE_THREE, move & widened(geo_, geo_.middle)) +
               ifAny(EDGE_COLUMN,
                     move & (columnMask(geo_, 0) | columnMask(geo_, geo_.columns - 1)));
    }

    /// Counts the sideways lines through the move that are still open to one side. The directions
    /// share one bitboard, so two lines with the same first square count once.
    Number ofLines(Word move) const {
        const Bits mover = node_.position.mover;
        const Bits opponent = node_.position.opponent();
        const Bits empty = geo_.board & ~node_.position.occupied;
        const Bits playable = playableSquares(geo_, node_.position.occupied);
        const Bits soon = empty & (playable | playable << UP);

        Word own{};
        Word ownBegun{};
        Word ownSoon{};
        Word opponents{};
        Word opponentsBegun{};
        forEachSidewaysStep(geo_, [&](int step) {
            const Word through = linesThrough(geo_, move, step);
            const Word mine = through & lineStarts(geo_, mover | empty, step);
            const Word theirs = through & lineStarts(geo_, opponent | empty, step);
            const Bits begun = ~lineStarts(geo_, empty, step);
            own |= mine;
            ownBegun |= mine & begun;
            ownSoon |= through & lineStarts(geo_, mover | soon, step);
            opponents |= theirs;
            opponentsBegun |= theirs & begun;
        });
        return each(OWN_LINES, own) + each(OWN_LINES_BEGUN, ownBegun) +
               each(OWN_LINES_SOON, ownSoon) + each(OPPONENT_LINES, opponents) +
               each(OPPONENT_LINES_BEGUN, opponentsBegun);
    }

    const Geometry& geo_;
    const Node<Bits>& node_;
    const OrderWeights& weights_;
    int situation_;
    /// On a full board, the lines then cost more to count than they save.
    bool nearTheEnd_;
};

}  // namespace connect4::search::inline CONNECT4_PATH
CONNECT4_END_PATH_CODE
