// The transposition table: the solver's memory of proven bounds, which saves searching a position
// again when other moves lead to it. Threads share it, and an entry identifies its position
// exactly: two positions can compete for a slot, but one is never taken for the other.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <memory>
#include <mutex>
#include <stdexcept>
#include <type_traits>

#include "player/search/bits/position.hpp"
#include "player/search/bits/zeroed_memory.hpp"
#include "player/search/score.hpp"

namespace connect4::search {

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
    static constexpr std::size_t minBytes(int keyBits) {
        return BUCKET_BYTES << std::max(0, keyBits - (64 - DATA_BITS));
    }

    /// Throws std::invalid_argument below minBytes().
    NarrowTable(std::size_t bytes, int keyBits)
        : memory_(bytes),
          entries_(memory_.as<Entry>()),
          buckets_(std::min<Bits64>(bytes / BUCKET_BYTES, Bits64{1} << 32)),
          // Shifted so that a hash fills the word from the top, and is zero below the key's width.
          multiplier_(SCRAMBLE << (64 - keyBits)),
          tagShift_(std::max(0, DATA_BITS - (64 - keyBits))) {
        if (bytes < minBytes(keyBits)) {
            throw std::invalid_argument("the table is too small to tell positions apart");
        }
    }

    /// A key times this is its hash, which is never zero, because no key is. It is the same in
    /// every table for one board.
    Bits64 multiplier() const { return multiplier_; }

    bool touchNextPage() { return memory_.touchNextPage(); }
    void prefetch(Bits64 hash) const { __builtin_prefetch(bucketOf(hash)); }

    ScoreBounds probe(Bits64 hash) const {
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
    void store(Bits64 hash, ScoreBounds bounds, std::uint64_t nodes) {
        Entry* bucket = bucketOf(hash);
        const Bits64 tag = tagOf(hash);
        const Slot slot = slotFor(bucket, tag);
        const ScoreBounds known = boundsIn(slot.data);
        const Bits64 work = std::max(workOf(nodes), workIn(slot.data));
        const ScoreBounds tightest{std::max(bounds.lower, known.lower),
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
    /// is ranked by the number | is another position | data | index |, and the least is taken.
    static Slot slotFor(const Entry* bucket, Bits64 tag) {
        Bits64 least = ~Bits64{0};
#pragma GCC unroll 4
        for (int i = 0; i < BUCKET_SIZE; ++i) {
            const Bits64 entry = bucket[i].load(std::memory_order_relaxed) ^ tag;
            const Bits64 isOther = entry > DATA_MASK ? DATA_MASK + 1 : 0;
            least = std::min(least, (isOther | (entry & DATA_MASK)) * BUCKET_SIZE + i);
        }
        const Bits64 data = least / BUCKET_SIZE;
        return {least % BUCKET_SIZE, data <= DATA_MASK ? data : 0};
    }

    /// A logarithm: one more for each 2.8 times as many nodes.
    static Bits64 workOf(std::uint64_t nodes) {
        return std::min<Bits64>(std::bit_width(nodes * nodes) / 3, MAX_WORK);
    }

    static Bits64 dataOf(Bits64 work, ScoreBounds bounds) {
        const Bits64 lower = bounds.lower + BIAS;
        const Bits64 upper = BIAS - bounds.upper;
        return work << WORK_SHIFT | lower << LOWER_SHIFT | upper;
    }

    static Bits64 workIn(Bits64 data) { return data >> WORK_SHIFT; }
    static ScoreBounds boundsIn(Bits64 data) {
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
    WideTable(std::size_t bytes, int /*keyBits*/)
        : memory_(bytes), buckets_(std::min<Bits64>(bytes / sizeof(Bucket), Bits64{1} << 32)) {}

    /// A key is its own hash.
    static Bits64 multiplier() { return 1; }
    bool touchNextPage() { return memory_.touchNextPage(); }
    void prefetch(Bits128 key) const { __builtin_prefetch(&bucketOf(key)); }

    ScoreBounds probe(Bits128 key) const {
        Bucket& bucket = bucketOf(key);
        ScoreBounds bounds;
        if (bucket.inUse.test_and_set(std::memory_order_acquire)) return bounds;
        for (int i = 0; i < BUCKET_SIZE; ++i) {
            if (bucket.keys[i] == key) bounds = {bucket.data[i].lower, bucket.data[i].upper};
        }
        bucket.inUse.clear(std::memory_order_release);
        return bounds;
    }

    void store(Bits128 key, ScoreBounds bounds, std::uint64_t nodes) {
        Bucket& bucket = bucketOf(key);
        if (bucket.inUse.test_and_set(std::memory_order_acquire)) return;
        auto slot = std::ranges::find(bucket.keys, key) - bucket.keys.begin();
        if (slot == BUCKET_SIZE) {
            slot = std::ranges::min_element(bucket.data, {}, &Data::work) - bucket.data.begin();
            bucket.keys[slot] = key;
            bucket.data[slot] = {-ScoreBounds::UNKNOWN, ScoreBounds::UNKNOWN, 0};
        }
        Data& data = bucket.data[slot];
        data.lower = std::max(data.lower, static_cast<std::int8_t>(bounds.lower));
        data.upper = std::min(data.upper, static_cast<std::int8_t>(bounds.upper));
        data.work = std::max(data.work, static_cast<std::uint8_t>(std::bit_width(nodes)));
        bucket.inUse.clear(std::memory_order_release);
    }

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

    /// Together they take `bytes`, which must be at least minBytes().
    Tables(const Geometry& geo, std::size_t bytes)
        : tiers_{Table(lateBytes(geo, bytes), keyBits(geo)),
                 Table(middleBytes(geo, bytes), keyBits(geo)),
                 Table(bytes - lateBytes(geo, bytes) - middleBytes(geo, bytes), keyBits(geo))} {}

    static std::size_t minBytes(const Geometry& geo) { return 3 * minTierBytes(geo); }

    /// See ZeroedMemory.
    void touchNextPage() {
        for (Table& tier : tiers_) {
            if (tier.touchNextPage()) return;
        }
    }

    /// A search from a late root is so small that all of it fits the caches. Its positions count as
    /// having this many fewer empty squares.
    static int shiftFor(int rootEmpties) {
        return rootEmpties <= LATE_ROOT ? LATE_ROOT - MIDDLE : 0;
    }

    Table& forEmpties(int empties) {
        return tiers_[static_cast<int>(empties > LATE) + static_cast<int>(empties > MIDDLE)];
    }

private:
    static constexpr int LATE = 18;
    static constexpr int MIDDLE = 22;
    static constexpr int LATE_ROOT = 27;
    static constexpr std::size_t MEGABYTE = std::size_t{1} << 20;

    static int keyBits(const Geometry& geo) { return geo.columns * geo.stride; }

    static std::size_t minTierBytes(const Geometry& geo) {
        return std::is_same_v<Table, NarrowTable> ? NarrowTable::minBytes(keyBits(geo)) : 0;
    }
    static std::size_t lateBytes(const Geometry& geo, std::size_t bytes) {
        return std::max(minTierBytes(geo), std::min(MEGABYTE, bytes / 4));
    }
    static std::size_t middleBytes(const Geometry& geo, std::size_t bytes) {
        const std::size_t cached = std::min(4 * MEGABYTE, bytes / 4);
        return std::max({minTierBytes(geo), cached, bytes / 32});
    }

    std::array<Table, 3> tiers_;
};

/// Hands out the tables to search with. Probes land all over a table, and each first touch makes
/// the system clear a huge page, so even a short search would pay for all of a large one. Searches
/// therefore begin with small tables, touch the large ones a page at a time, and then switch.
template <class Geometry>
class TableSupply {
public:
    using Held = std::shared_ptr<Tables<Geometry>>;

    /// With `mostlyBrief`, the first tables are smaller, and only a long search leaves them.
    TableSupply(const Geometry& geo, std::size_t bytes, bool mostlyBrief)
        : whole_(std::make_shared<Tables<Geometry>>(geo, bytes)),
          current_(whole_),
          minNodesToSwitch_(mostlyBrief ? LONG_SEARCH_NODES : 0) {
        const std::size_t first = mostlyBrief ? FIRST_BYTES_IF_BRIEF : FIRST_BYTES;
        if (bytes <= first) return;
        current_ = std::make_shared<Tables<Geometry>>(geo, first);
        // The rest is left until the first tables are freed, so that memory stays within `bytes`.
        pagesToTouch_ = (bytes - first) / ZeroedMemory::HUGE_PAGE;
    }

    Held current() {
        const std::scoped_lock lock(mutex_);
        return current_;
    }

    /// Searches call this whenever they check the watch. It may replace the tables that they hold.
    void advance(Held& held, std::uint64_t nodesSoFar) {
        if (held == whole_ || nodesSoFar < minNodesToSwitch_) return;
        const std::unique_lock lock(mutex_, std::try_to_lock);
        if (!lock) return;
        if (pagesToTouch_ == 0) {
            held = current_ = whole_;
        } else if (++checks_ % CHECKS_PER_PAGE == 0) {
            whole_->touchNextPage();
            --pagesToTouch_;
        }
    }

private:
    static constexpr std::size_t FIRST_BYTES = std::size_t{128} << 20;
    static constexpr std::size_t FIRST_BYTES_IF_BRIEF = std::size_t{24} << 20;
    static constexpr std::uint64_t LONG_SEARCH_NODES = 5000000;
    /// Slow enough to leave most of the time for searching, and quick enough that the switch loses
    /// few entries.
    static constexpr std::size_t CHECKS_PER_PAGE = 4;

    const Held whole_;
    std::mutex mutex_;
    Held current_;
    std::uint64_t minNodesToSwitch_;
    std::size_t pagesToTouch_ = 0;
    std::size_t checks_ = 0;
};

}  // namespace connect4::search
