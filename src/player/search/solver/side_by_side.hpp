#pragma once

#include "player/search/solver/children.hpp"
#include "player/search/solver/move_order.hpp"
#include "player/search/solver/pairing.hpp"

CONNECT4_BEGIN_PATH_CODE
namespace connect4::search::inline CONNECT4_PATH {

/// Works out what needs no search about all of a node's moves, side by side.
template <class Lanes, class Geometry>
class SideBySide {
public:
    using Bits = Geometry::Bits;
    using Word = Lanes::Word;
    using Number = Lanes::Number;

    SideBySide(const Geometry& geo, const Node<Bits>& node, Children<Bits>& children)
        : geo_(geo), node_(node), children_(children) {}

    /// Lists these moves as the children, and starts fetching their table entries, so that those
    /// arrive while the rest is worked out. Returns whether one leaves the opponent no safe reply.
    template <class Table>
    bool list(Bits moves, const Table& table) {
        children_.count = countBits(moves);
        children_.open = (1U << children_.count) - 1;
        const Bits key = keyOf(geo_, node_.position.after(0));  // plus a move is its child's key
        SlotSet answerable = 0;
        forEachWord([&](int slot) {
            const MoveEffects<Word> effects = effectsOf(geo_, node_.position, oneEach(moves));
#pragma GCC unroll 8
            for (int i = slot; i < slot + Lanes::WIDTH; ++i, moves = withoutLowestBit(moves)) {
                children_.hashes.values[i] = (key + lowestBit(moves)) * table.multiplier();
                table.prefetch(children_.hashes[i]);
            }
            children_.moves.store(slot, effects.move);
            children_.threats.store(slot, effects.threats);
            children_.replies.store(slot, effects.replies);
            answerable |= Lanes::nonZero(effects.replies) << slot;
            children_.branching |= Lanes::nonZero(withoutLowestBit(effects.replies)) << slot;
        });
        return (children_.open & ~answerable) != 0;
    }

    /// A pairing bound that meets the goal, or else NO_BOUND.
    int bestPairing(int goal) const {
        int best = NO_BOUND;
        forEachWord([&](int slot) {
            const Number paired = pairingAfter<Lanes>(geo_, node_, effectsAt(slot), goal);
            if (const SlotSet enough = Lanes::atLeast(paired, goal) & children_.open >> slot) {
                PerMove<std::int64_t> bounds;
                bounds.store(0, paired);
                forEachSlot(enough,
                            [&](int i) { best = std::max(best, static_cast<int>(bounds[i])); });
            }
        });
        return best;
    }

    void rate(const OrderWeights& weights, int goal) {
        const MoveRating<Lanes, Geometry> rating(geo_, node_, weights, goal);
        forEachWord([&](int slot) {
            const Number rated = rating.of(effectsAt(slot)) << Children<Bits>::SLOT_BITS;
            children_.priorities.store(slot, rated | slotsFrom(slot));
        });
    }

private:
    /// Calls `visit(firstSlot)` for each Word that holds a move.
    template <class Visit>
    void forEachWord(Visit visit) const {
        visit(0);
        for (int slot = Lanes::WIDTH; slot < children_.count; slot += Lanes::WIDTH) visit(slot);
    }

    static Number slotsFrom(int slot) { return Children<Bits>::SLOTS.template load<Number>(slot); }

    /// The lowest bits of `moves`, one to a lane. Lane i drops i of them, and keeps the next.
    ///
    ///    1011010 -> 1011010  1011000  1010000  1000000 -> 0000010  0001000  0010000  1000000
    static Word oneEach(Bits moves) {
        Word rest = Word{} + moves;
#pragma GCC unroll 8
        for (int i = 1; i < Lanes::WIDTH; ++i) {
            rest &= rest + Word(slotsFrom(0) >= i);  // in a vector, true is -1
        }
        return lowestBit(rest);
    }

    MoveEffects<Word> effectsAt(int slot) const {
        const Word move = children_.moves.template load<Word>(slot);
        return {move, move | node_.position.mover, move | node_.position.occupied,
                children_.threats.template load<Word>(slot),
                children_.replies.template load<Word>(slot)};
    }

    const Geometry& geo_;
    const Node<Bits>& node_;
    Children<Bits>& children_;
};

}  // namespace connect4::search::inline CONNECT4_PATH
CONNECT4_END_PATH_CODE
