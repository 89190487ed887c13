#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "player/search/bits/position.hpp"

CONNECT4_BEGIN_PATH_CODE
namespace connect4::search::inline CONNECT4_PATH {

/// A value for each column, centre first. The lanes read and write several at a time, and the
/// search then reads them one by one.
template <class Value>
struct alignas(64) PerColumn {
    /// A whole number of the widest Words, and room for every column.
    static constexpr int SIZE = 16;

    Value operator[](int rank) const { return values[rank]; }

    template <class Word>
    Word load(int firstRank) const {
        Word word;
        std::memcpy(&word, &values[firstRank], sizeof word);
        return word;
    }

    template <class Word>
    void store(int firstRank, Word word) {
        std::memcpy(&values[firstRank], &word, sizeof word);
    }

    std::array<Value, SIZE> values;
};

/// Bit i stands for the column of rank i.
using RankSet = unsigned;

template <class Visit>
void forEachRank(RankSet ranks, Visit visit) {
    for (; ranks != 0; ranks = withoutLowestBit(ranks)) visit(std::countr_zero(ranks));
}

/// The moves of a node that are still worth searching. Only their ranks hold values: clearing
/// the rest would cost more than the search of a late node.
template <class Bits>
struct Children {
    PerColumn<Bits> hashes;
    PerColumn<Bits> threats;
    PerColumn<Bits> replies;
    /// | rating | SIZE - 1 - rank |, so the highest names its move, and ties go to the centre.
    PerColumn<std::int64_t> priorities;
    RankSet open = 0;
    /// Those that leave the opponent more than one reply. The others are not in the table.
    RankSet branching = 0;

    static constexpr int RANK_BITS = 4;
    static constexpr int LAST_RANK = PerColumn<Bits>::SIZE - 1;

    /// Takes the most promising move out of `open`, which must not be empty.
    int takeBest() {
        std::int64_t highest = INT64_MIN;
        forEachRank(open, [&](int rank) { highest = std::max(highest, priorities[rank]); });
        const int best = LAST_RANK - static_cast<int>(highest & LAST_RANK);
        open ^= 1U << best;
        return best;
    }
};

}  // namespace connect4::search::inline CONNECT4_PATH
CONNECT4_END_PATH_CODE
