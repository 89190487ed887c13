// The moves of one node of the proof search, worked on several at a time in vector registers.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "player/search/solver/move_order.hpp"
#include "player/search/solver/pairing.hpp"

CONNECT4_BEGIN_PATH_CODE
namespace connect4::search::inline CONNECT4_PATH {

/// A value for each move of a node, from left to right with no gaps. The lanes read and write
/// several at a time, and the search then reads them one by one.
template <class Value>
struct alignas(64) PerMove {
    /// A whole number of the widest Words, and room for every column.
    static constexpr int SIZE = 16;

    Value operator[](int slot) const { return values[slot]; }

    template <class Word>
    Word load(int firstSlot) const {
        Word word;
        std::memcpy(&word, &values[firstSlot], sizeof word);
        return word;
    }

    template <class Word>
    void store(int firstSlot, Word word) {
        std::memcpy(&values[firstSlot], &word, sizeof word);
    }

    std::array<Value, SIZE> values;
};

inline constexpr PerMove<std::int64_t> SLOTS{
    {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}};

/// The lowest bits of `moves`, one to a lane. Lane i drops i of them, and keeps the next.
///
///    1011010 -> 1011010  1011000  1010000  1000000 -> 0000010  0001000  0010000  1000000
template <class Lanes, class Bits>
Lanes::Word oneEach(Bits moves) {
    using Word = Lanes::Word;
    Word rest = Word{} + moves;
#pragma GCC unroll 8
    for (int i = 1; i < Lanes::WIDTH; ++i) {
        rest &= rest + Word(SLOTS.load<typename Lanes::Number>(0) >= i);  // in a vector, true is -1
    }
    return lowestBit(rest);
}

/// Whether some move leaves the opponent no safe reply.
template <class Lanes, class Geometry, class Bits>
bool hasUnanswerableMove(const Geometry& geo, const Node<Bits>& node) {
    for (Bits moves = node.moves; moves != 0;) {
        const auto effects = effectsOf(geo, node.position, oneEach<Lanes>(moves));
        if ((Lanes::nonZero(effects.move) & ~Lanes::nonZero(effects.replies)) != 0) return true;
        for (int i = 0; i < Lanes::WIDTH; ++i) moves = withoutLowestBit(moves);
    }
    return false;
}

/// Bit i stands for the move in slot i.
using SlotSet = unsigned;

template <class Visit>
void forEachSlot(SlotSet slots, Visit visit) {
    for (; slots != 0; slots = withoutLowestBit(slots)) visit(std::countr_zero(slots));
}

/// The moves of a node. Only their slots hold values: clearing the rest would cost more than the
/// search of a late node.
template <class Bits>
struct Children {
    PerMove<Bits> moves;
    PerMove<Bits> hashes;
    PerMove<Bits> threats;
    PerMove<Bits> replies;
    /// | rating | slot |, so the highest names its move.
    PerMove<std::int64_t> priorities;
    int count = 0;
    /// Those that are still worth searching.
    SlotSet open = 0;
    /// Those that leave the opponent more than one reply. The others are not in the table.
    SlotSet branching = 0;

    static constexpr int SLOT_BITS = 4;

    void raise(int slot, std::int64_t rating) { priorities.values[slot] += rating << SLOT_BITS; }

    /// Takes the most promising move out of `open`, which must not be empty.
    int takeBest() {
        std::int64_t highest = INT64_MIN;
        forEachSlot(open, [&](int slot) { highest = std::max(highest, priorities[slot]); });
        const int best = static_cast<int>(highest & (PerMove<Bits>::SIZE - 1));
        open ^= 1U << best;
        return best;
    }
};

/// Works out all that can be known without searching, for all of a node's moves at once.
template <class Lanes, class Geometry>
class MoveBatch {
public:
    using Bits = Geometry::Bits;
    using Word = Lanes::Word;
    using Number = Lanes::Number;

    MoveBatch(const Geometry& geo, const Node<Bits>& node, Children<Bits>& children)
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
            const MoveEffects<Word> effects =
                effectsOf(geo_, node_.position, oneEach<Lanes>(moves));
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
            children_.priorities.store(slot, rated | SLOTS.load<Number>(slot));
        });
    }

private:
    /// Calls `visit(firstSlot)` for each Word that holds a move.
    template <class Visit>
    void forEachWord(Visit visit) const {
        visit(0);
        for (int slot = Lanes::WIDTH; slot < children_.count; slot += Lanes::WIDTH) visit(slot);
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
