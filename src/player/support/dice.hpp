#pragma once

#include <cstdint>
#include <random>
#include <vector>

#include "board/board.hpp"

namespace connect4 {

/// Random choices that are the same with every compiler. The C++ standard fixes the output of
/// std::seed_seq and std::mt19937_64, but not that of its distributions, so none is used.
class Dice {
public:
    /// Each `stream` of a seed gives unrelated rolls.
    Dice(std::uint64_t seed, std::uint64_t stream);

    /// The same seed and position always give the same rolls.
    Dice(std::uint64_t seed, const Board& board);

    std::uint64_t next() { return generator_(); }

    /// From 0 to `count` - 1, each with equal chance.
    int below(int count);

    template <class Item>
    Item pick(const std::vector<Item>& items) {
        return items[below(static_cast<int>(items.size()))];
    }

private:
    std::mt19937_64 generator_;
};

}  // namespace connect4
