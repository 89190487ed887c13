// Which move the solver tries first. The aim is not the best move but the smallest proof.
#pragma once

#include "player/search/solver/node.hpp"
#include "player/search/solver/order_weights.hpp"

namespace connect4::search {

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
          ownRows_(moversRows(geo, node.position.empties)) {}

    /// `dangers` are the opponent's lines that keep the pairing bound from holding.
    Number of(const MoveEffects<Word>& effects, Word dangers) const {
        return ofThreats(effects) + ofSquare(effects.move) + ofLines(effects.move) +
               each(PAIRING_DANGERS, dangers);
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
        const Word lowest = good & ~squaresAbove(geo_, good) & ~playable;
        return each(THREATS, effects.threats) + each(GOOD_THREATS, good) +
               each(THREAT_ONE_UP, good & (playable << UP)) +
               each(THREAT_TWO_UP, good & (playable << 2 * UP)) +
               each(THREATS_ON_OWN_ROWS, good & ownRows_) +
               ifAny(LOWEST_THREAT_ON_OWN_ROW, lowest & ownRows_) +
               ifAny(STACKED_THREATS, good & (good << UP)) +
               ifAny(NEW_THREAT, effects.threats & ~node_.ownThreats) +
               ifAny(FORCES_REPLY, effects.threats & playable) + each(REPLIES, effects.replies);
    }

    Number ofSquare(Word move) const {
        const Bits top = geo_.bottom << (geo_.rows - 1);
        return ifAny(UNDER_OWN_THREAT, move & (node_.ownThreats >> UP)) +
               ifAny(TWO_UNDER_OWN_THREAT, move & (node_.ownThreats >> 2 * UP)) +
               ifAny(TWO_UNDER_OPPONENT_THREAT, move & (node_.opponentThreats >> 2 * UP)) +
               ifAny(ON_OWN_DISC, move & (node_.position.mover << UP)) +
               ifAny(ON_OWN_ROW, move & ownRows_) + ifAny(BOTTOM_ROW, move & geo_.bottom) +
               ifAny(SECOND_ROW, move & (geo_.bottom << UP)) +
               ifAny(ROW_BELOW_TOP, move & (top >> UP)) + ifAny(TOP_ROW, move & top) +
               ifAny(MIDDLE_COLUMN, move & geo_.middle) +
               ifAny(MIDDLE_THREE, move & widened(geo_, geo_.middle)) +
               ifAny(MIDDLE_FIVE, move & widened(geo_, widened(geo_, geo_.middle)));
    }

    /// Counts the sideways lines through the move that are still open to one side. The directions
    /// share one bitboard, so two lines with the same first square count once.
    Number ofLines(Word move) const {
        const Bits mover = node_.position.mover;
        const Bits opponent = node_.position.opponent();
        const Bits playable = playableSquares(geo_, node_.position.occupied);
        const Bits empty = geo_.board & ~node_.position.occupied;

        const auto lines = [&](Feature feature, Word square, auto startsOf) {
            Word found{};
            forEachSidewaysStep(geo_, [&](int step) {
                found |= linesThrough(geo_, square, step) & startsOf(step);
            });
            return each(feature, found);
        };
        const auto within = [&](Bits squares) {
            return [this, squares](int step) { return lineStarts(geo_, squares, step); };
        };
        const auto begunBy = [&](Bits discs) {
            return [this, discs, empty](int step) {
                return lineStarts(geo_, discs | empty, step) & linesThrough(geo_, discs, step);
            };
        };
        const auto halfDoneBy = [&](Bits discs) {
            return [this, discs, empty](int step) {
                return lineStarts(geo_, discs | empty, step) & linesThroughTwo(geo_, discs, step);
            };
        };
        return lines(OWN_LINES, move, within(mover | empty)) +
               lines(OWN_LINES_BEGUN, move, begunBy(mover)) +
               lines(OWN_LINES_IN_REACH, move, within(mover | playable | (empty & ownRows_))) +
               lines(OWN_LINES_SOON, move, within(mover | playable | (empty & (playable << UP)))) +
               lines(OWN_LINES_ABOVE, move << UP, within(mover | empty)) +
               lines(OPPONENT_LINES, move, within(opponent | empty)) +
               lines(OPPONENT_LINES_BEGUN, move, begunBy(opponent)) +
               lines(OPPONENT_LINES_HALF_DONE, move, halfDoneBy(opponent)) +
               lines(OPPONENT_LINES_IN_REACH, move,
                     within(opponent | playable | (empty & ~ownRows_)));
    }

    const Geometry& geo_;
    const Node<Bits>& node_;
    const OrderWeights& weights_;
    int situation_;
    Bits ownRows_;
};

}  // namespace connect4::search
