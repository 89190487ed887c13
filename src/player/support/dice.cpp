#include "player/support/dice.hpp"

#include <stdexcept>

namespace connect4 {
namespace {

std::vector<std::uint32_t> halvesOf(std::uint64_t number) {
    return {static_cast<std::uint32_t>(number), static_cast<std::uint32_t>(number >> 32)};
}

/// A word for each column: a 1, then a bit for each disc from the bottom up.
std::vector<std::uint32_t> wordsOf(const Board& board) {
    std::vector<std::uint32_t> words(board.rules().columns(), 1);
    for (int column = 0; column < board.rules().columns(); ++column) {
        for (int row = 0; row < board.height(column); ++row) {
            words[column] = 2 * words[column] + (board.sideAt({column, row}) == Side::RED ? 1 : 0);
        }
    }
    return words;
}

std::mt19937_64 generatorFor(std::uint64_t seed, std::vector<std::uint32_t> words) {
    for (const std::uint32_t half : halvesOf(seed)) words.push_back(half);
    std::seed_seq sequence(words.begin(), words.end());
    return std::mt19937_64(sequence);
}

}  // namespace

Dice::Dice(std::uint64_t seed, std::uint64_t stream)
    : generator_(generatorFor(seed, halvesOf(stream))) {}

Dice::Dice(std::uint64_t seed, const Board& board)
    : generator_(generatorFor(seed, wordsOf(board))) {}

int Dice::below(int count) {
    if (count < 1) throw std::invalid_argument("there is nothing to choose from");
    // The last, incomplete run of `count` numbers would favour the low results.
    const auto range = static_cast<std::uint64_t>(count);
    const std::uint64_t limit = UINT64_MAX - UINT64_MAX % range;
    std::uint64_t roll = next();
    while (roll >= limit) roll = next();
    return static_cast<int>(roll % range);
}

}  // namespace connect4
