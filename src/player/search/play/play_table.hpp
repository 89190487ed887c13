#pragma once

#include <atomic>
#include <bit>
#include <cstdint>
#include <optional>

#include "player/search/bits/geometry.hpp"
#include "player/search/bits/zeroed_memory.hpp"

namespace connect4::search {

/// What the search for play remembers, from move to move. Threads share it. Unlike the solver's
/// table it may mistake one position for another, so nothing that comes from it is a proof.
class PlayTable {
public:
    enum class Kind : std::uint8_t { AT_LEAST, AT_MOST, EXACT };

    /// One word, so that it is read and written whole.
    struct Entry {
        std::uint16_t check;
        std::int16_t value;
        std::uint8_t depth;
        std::uint8_t column;
        Kind kind;
        std::uint8_t age;

        bool settles(int alpha, int beta) const {
            return kind == Kind::EXACT || (kind == Kind::AT_LEAST ? value >= beta : value <= alpha);
        }
    };

    explicit PlayTable(std::size_t bytes) : memory_(bytes), pairs_(bytes / (2 * sizeof(Entry))) {}

    /// Entries of earlier searches still serve, but give way to new ones.
    void beginSearch() { ++age_; }

    void prefetch(Bits64 hash) const { __builtin_prefetch(pairOf(hash)); }

    std::optional<Entry> find(Bits64 hash) const {
        for (int i = 0; i < 2; ++i) {
            const Entry entry = load(pairOf(hash)[i]);
            if (entry.check == checkOf(hash) && entry.depth > 0) return entry;
        }
        return std::nullopt;
    }

    /// The first of a pair keeps the deepest search, and the second the latest.
    void store(Bits64 hash, int depth, int value, Kind kind, int column) {
        const Entry entry{checkOf(hash),
                          static_cast<std::int16_t>(value),
                          static_cast<std::uint8_t>(depth),
                          static_cast<std::uint8_t>(column),
                          kind,
                          age_.load(std::memory_order_relaxed)};
        Slot* pair = pairOf(hash);
        const Entry first = load(pair[0]);
        const bool givesWay =
            first.check == entry.check || first.age != entry.age || first.depth <= depth;
        pair[givesWay ? 0 : 1].store(std::bit_cast<Bits64>(entry), std::memory_order_relaxed);
    }

private:
    using Slot = std::atomic<Bits64>;

    static Entry load(const Slot& slot) {
        return std::bit_cast<Entry>(slot.load(std::memory_order_relaxed));
    }

    static std::uint16_t checkOf(Bits64 hash) { return static_cast<std::uint16_t>(hash >> 24); }
    Slot* pairOf(Bits64 hash) const {
        return memory_.as<Slot>() + 2 * ((hash >> 40) * pairs_ >> 24);
    }

    ZeroedMemory memory_;
    Bits64 pairs_;
    std::atomic<std::uint8_t> age_ = 0;
};

}  // namespace connect4::search
