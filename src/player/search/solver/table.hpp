// The transposition table: the solver's memory of proven bounds, which saves searching a position
// again when other moves lead to it. Threads share it, and an entry identifies its position
// exactly: two positions can compete for a slot, but one is never taken for the other.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <type_traits>

#include "player/search/bits/position.hpp"
#include "player/search/bits/zeroed_memory.hpp"

namespace connect4::search {

/// What is proven about a score: lower <= score <= upper.
struct Bounds {
    /// Beyond every score of every board.
    static constexpr int UNKNOWN = 64;

    int lower = -UNKNOWN;
    int upper = UNKNOWN;

    /// What the answer to "is the score at least `goal`?" proves.
    static Bounds of(int answer, int goal) {
        return answer >= goal ? Bounds{.lower = answer} : Bounds{.upper = answer};
    }
};

/// For boards of up to 64 bits. An entry is one word, so it is read and written whole:
///
///    63                     16 15    12 11     6 5      0
///   |           tag           |  work  | lower  | upper  |
///
/// A key's hash is the key times an odd number, which no other key shares. Its high bits choose
/// the bucket and its low bits are the tag; between them they hold all of it.
class NarrowTable {
public:
    static constexpr int DATA_BITS = 16;
    static constexpr int BUCKET_SIZE = 4;
    static constexpr std::size_t BUCKET_BYTES = BUCKET_SIZE * sizeof(Bits64);

    /// With fewer buckets than this, their number and the tag would not cover a whole key.
    static constexpr std::size_t leastBytes(int keyBits) {
        return BUCKET_BYTES << std::max(0, keyBits - (64 - DATA_BITS));
    }

    /// Throws std::invalid_argument below leastBytes().
    NarrowTable(std::size_t bytes, int keyBits);

    /// A key times this is its hash, which is never zero, because no key is. It is the same in
    /// every table for one board.
    Bits64 multiplier() const { return multiplier_; }

    void clear() { memory_.clear(); }
    bool readyNextPage() { return memory_.readyNextPage(); }
    void prefetch(Bits64 hash) const { __builtin_prefetch(bucketOf(hash)); }

    Bounds probe(Bits64 hash) const {
        // Only the entry with this tag is left with nothing but its data, so it is the least.
        const Entry* bucket = bucketOf(hash);
        Bits64 least = ~Bits64{0};
#pragma GCC unroll 4
        for (int i = 0; i < BUCKET_SIZE; ++i) {
            least = std::min(least, bucket[i].load(std::memory_order_relaxed) ^ tagOf(hash));
        }
        return boundsIn(least <= DATA_MASK ? least : 0);
    }

    /// Adds to what is known of this position, or else replaces the entry that took least work.
    void store(Bits64 hash, Bounds bounds, std::uint64_t nodes) {
        Entry* bucket = bucketOf(hash);
        const Bits64 tag = tagOf(hash);
        const Slot slot = slotFor(bucket, tag);
        const Bounds known = boundsIn(slot.data);
        const Bits64 work = std::max(workOf(nodes), workIn(slot.data));
        const Bounds tightest{std::max(bounds.lower, known.lower),
                              std::min(bounds.upper, known.upper)};
        bucket[slot.index].store(tag | dataOf(work, tightest), std::memory_order_relaxed);
    }

private:
    using Entry = std::atomic<Bits64>;
    static_assert(Entry::is_always_lock_free && sizeof(Entry) == sizeof(Bits64));

    static constexpr Bits64 DATA_MASK = (Bits64{1} << DATA_BITS) - 1;
    /// Bounds are stored as distances from -BIAS and BIAS, so that zeroed memory proves nothing.
    static constexpr int BIAS = 32;
    static constexpr int LOWER_SHIFT = 6;
    static constexpr int WORK_SHIFT = 12;
    static constexpr Bits64 BOUND_MASK = 63;
    static constexpr Bits64 MAX_WORK = 15;

    struct Slot {
        Bits64 index;
        /// Zero unless it holds the same position.
        Bits64 data;
    };

    /// The entry with this tag, or else the one with least work. To find it without a branch, each
    /// is ranked by the number | is a stranger | data | index |, and the least is taken.
    static Slot slotFor(const Entry* bucket, Bits64 tag) {
        Bits64 least = ~Bits64{0};
#pragma GCC unroll 4
        for (int i = 0; i < BUCKET_SIZE; ++i) {
            const Bits64 entry = bucket[i].load(std::memory_order_relaxed) ^ tag;
            const Bits64 stranger = entry > DATA_MASK ? DATA_MASK + 1 : 0;
            least = std::min(least, (stranger | (entry & DATA_MASK)) * BUCKET_SIZE + i);
        }
        const Bits64 data = least / BUCKET_SIZE;
        return {least % BUCKET_SIZE, data <= DATA_MASK ? data : 0};
    }

    /// A logarithm: one more for each 2.8 times as many nodes.
    static Bits64 workOf(std::uint64_t nodes) {
        return std::min<Bits64>(std::bit_width(nodes * nodes) / 3, MAX_WORK);
    }

    static Bits64 dataOf(Bits64 work, Bounds bounds) {
        const Bits64 lower = bounds.lower + BIAS;
        const Bits64 upper = BIAS - bounds.upper;
        return work << WORK_SHIFT | lower << LOWER_SHIFT | upper;
    }

    static Bits64 workIn(Bits64 data) { return data >> WORK_SHIFT; }
    static Bounds boundsIn(Bits64 data) {
        return {static_cast<int>(data >> LOWER_SHIFT & BOUND_MASK) - BIAS,
                BIAS - static_cast<int>(data & BOUND_MASK)};
    }

    Bits64 tagOf(Bits64 hash) const { return hash << tagShift_; }
    Entry* bucketOf(Bits64 hash) const {
        return entries_ + ((hash >> 32) * buckets_ >> 32) * BUCKET_SIZE;
    }

    ZeroedMemory memory_;
    Entry* entries_;
    Bits64 buckets_;
    Bits64 multiplier_;
    int tagShift_;
};

/// For larger boards. An entry holds its whole key, and a bucket has a lock because that takes
/// more than one word. Nobody waits for it: a bucket in use is passed over.
class WideTable {
public:
    WideTable(std::size_t bytes, int keyBits);

    /// A key is its own hash.
    static Bits64 multiplier() { return 1; }
    void clear() { memory_.clear(); }
    bool readyNextPage() { return memory_.readyNextPage(); }
    void prefetch(Bits128 key) const { __builtin_prefetch(&bucketOf(key)); }
    Bounds probe(Bits128 key) const;
    void store(Bits128 key, Bounds bounds, std::uint64_t nodes);

private:
    static constexpr int BUCKET_SIZE = 3;

    struct Data {
        std::int8_t lower;
        std::int8_t upper;
        std::uint8_t work;
    };

    struct Bucket {
        std::array<Bits128, BUCKET_SIZE> keys;
        std::array<Data, BUCKET_SIZE> data;
        std::atomic_flag inUse;
    };

    Bucket& bucketOf(Bits128 key) const {
        return memory_.as<Bucket>()[(scrambled(key) >> 32) * buckets_ >> 32];
    }

    ZeroedMemory memory_;
    Bits64 buckets_;
};

/// Late positions are many, cheap and soon forgotten, so they go in tables small enough for the
/// processor's caches. Only early ones are worth a trip to main memory.
template <class Geometry>
class Tables {
public:
    using Table = std::conditional_t<sizeof(typename Geometry::Bits) == 8, NarrowTable, WideTable>;

    /// Together they take `bytes`, which must be at least leastBytes().
    Tables(const Geometry& geo, std::size_t bytes)
        : tiers_{Table(lateBytes(geo, bytes), keyBits(geo)),
                 Table(middleBytes(geo, bytes), keyBits(geo)),
                 Table(bytes - lateBytes(geo, bytes) - middleBytes(geo, bytes), keyBits(geo))} {}

    static std::size_t leastBytes(const Geometry& geo) { return 3 * leastTierBytes(geo); }

    void clear() {
        for (Table& tier : tiers_) tier.clear();
    }

    /// See ZeroedMemory.
    void readyNextPage() {
        for (Table& tier : tiers_) {
            if (tier.readyNextPage()) return;
        }
    }

    Table& forEmpties(int empties) {
        return tiers_[static_cast<int>(empties > LATE) + static_cast<int>(empties > MIDDLE)];
    }

private:
    static constexpr int LATE = 18;
    static constexpr int MIDDLE = 22;
    static constexpr std::size_t MEGABYTE = std::size_t{1} << 20;

    static int keyBits(const Geometry& geo) { return geo.columns * geo.stride; }

    static std::size_t leastTierBytes(const Geometry& geo) {
        return std::is_same_v<Table, NarrowTable> ? NarrowTable::leastBytes(keyBits(geo)) : 0;
    }
    static std::size_t lateBytes(const Geometry& geo, std::size_t bytes) {
        return std::max(leastTierBytes(geo), std::min(MEGABYTE, bytes / 4));
    }
    static std::size_t middleBytes(const Geometry& geo, std::size_t bytes) {
        const std::size_t cached = std::min(4 * MEGABYTE, bytes / 4);
        return std::max({leastTierBytes(geo), cached, bytes / 32});
    }

    std::array<Table, 3> tiers_;
};

}  // namespace connect4::search
