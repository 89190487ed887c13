#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "player/search/bits/position.hpp"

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
    static constexpr PerMove<std::int64_t> SLOTS{
        {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}};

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

}  // namespace connect4::search::inline CONNECT4_PATH
CONNECT4_END_PATH_CODE
