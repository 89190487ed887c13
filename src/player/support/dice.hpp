#pragma once

#include <cstdint>
#include <random>
#include <stdexcept>
#include <vector>

#include "board/board.hpp"

namespace connect4 {

/// Random choices that are the same with every compiler. The C++ standard fixes the output of
/// std::seed_seq and std::mt19937_64, but not that of its distributions, so none is used.
class Dice {
public:
    /// Each `stream` of a seed gives unrelated rolls.
    Dice(std::uint64_t seed, std::uint64_t stream) { start(seed, {stream, stream >> 32}); }

    /// The same seed and position always give the same rolls.
    Dice(std::uint64_t seed, const Board& board) {
        // A word for each column: a 1, then a bit for each disc from the bottom up.
        std::vector<std::uint64_t> words(board.rules().columns(), 1);
        for (int column = 0; column < board.rules().columns(); ++column) {
            for (int row = 0; row < board.height(column); ++row) {
                const bool red = board.sideAt({column, row}) == Side::RED;
                words[column] = 2 * words[column] + (red ? 1 : 0);
            }
        }
        start(seed, words);
    }

    std::uint64_t next() { return generator_(); }

    /// From 0 to `count` - 1, each with equal chance.
    int below(int count) {
        if (count < 1) throw std::invalid_argument("there is nothing to choose from");
        // The last, incomplete run of `count` numbers would favour the low results.
        const auto range = static_cast<std::uint64_t>(count);
        const std::uint64_t limit = UINT64_MAX - UINT64_MAX % range;
        std::uint64_t roll = next();
        while (roll >= limit) roll = next();
        return static_cast<int>(roll % range);
    }

    template <class Item>
    Item pick(const std::vector<Item>& items) {
        return items[below(static_cast<int>(items.size()))];
    }

private:
    /// std::seed_seq takes the low 32 bits of each word.
    void start(std::uint64_t seed, std::vector<std::uint64_t> words) {
        words.insert(words.end(), {seed, seed >> 32});
        std::seed_seq sequence(words.begin(), words.end());
        generator_.seed(sequence);
    }

    std::mt19937_64 generator_{};
};

}  // namespace connect4
