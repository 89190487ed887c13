#include "player/search/solver/table.hpp"

#include <stdexcept>

namespace connect4::search {

NarrowTable::NarrowTable(std::size_t bytes, int keyBits)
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

WideTable::WideTable(std::size_t bytes, int /*keyBits*/)
    : memory_(bytes), buckets_(std::min<Bits64>(bytes / sizeof(Bucket), Bits64{1} << 32)) {}

ScoreBounds WideTable::probe(Bits128 key) const {
    Bucket& bucket = bucketOf(key);
    ScoreBounds bounds;
    if (bucket.inUse.test_and_set(std::memory_order_acquire)) return bounds;
    for (int i = 0; i < BUCKET_SIZE; ++i) {
        if (bucket.keys[i] == key) bounds = {bucket.data[i].lower, bucket.data[i].upper};
    }
    bucket.inUse.clear(std::memory_order_release);
    return bounds;
}

void WideTable::store(Bits128 key, ScoreBounds bounds, std::uint64_t nodes) {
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

}  // namespace connect4::search
