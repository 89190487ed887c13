// A static function maps a fixed set of keys to small numbers without storing the keys. For any
// other key it gives an arbitrary number, so the caller must know which keys it holds.
//
// This one is a *ribbon* (Dillinger and Walzer, 2021). A key's hash picks some of 64 neighbouring
// slots, and its value is the exclusive or of those slots. Building it solves these equations.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace connect4::search {

class StaticFunction {
public:
    struct Entry {
        std::uint64_t key;
        std::uint8_t value;
    };

    /// The keys must all differ. The bytes are the count of keys, the bits in a value, each shard's
    /// first block, the count of blocks, and the blocks.
    static std::string encode(const std::vector<Entry>& entries);

    /// Takes one function off the front of `bytes`, which must outlive it. Throws BadInput.
    explicit StaticFunction(std::string_view& bytes);

    unsigned operator()(std::uint64_t key) const;

    std::size_t size() const { return size_; }

private:
    std::size_t size_;
    std::size_t valueBits_;
    /// The number of the first block of each shard, and then the number of blocks.
    std::string_view firstBlocks_;
    std::string_view blocks_;
};

/// The file's numbers are words of eight bytes, low byte first.
void appendWord(std::string& bytes, std::uint64_t word);
/// Throws BadInput if there is none left.
std::uint64_t takeWord(std::string_view& bytes);

}  // namespace connect4::search
