#include "player/search/static_function.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <optional>

#include "board/text/bad_input.hpp"

namespace connect4::search {
namespace {

using Word = std::uint64_t;

/// A block holds 64 slots, as one word for each bit of the values.
constexpr std::size_t BLOCK_SLOTS = 64;
constexpr std::size_t MAX_VALUE_BITS = 8;
/// Shards are solved apart. Larger ones need more spare slots, and smaller ones a larger index.
constexpr std::size_t KEYS_PER_SHARD = 2048;

/// The finaliser of SplitMix64.
Word mixed(Word word) {
    word = (word ^ (word >> 30)) * 0xBF58476D1CE4E5B9;
    word = (word ^ (word >> 27)) * 0x94D049BB133111EB;
    return word ^ (word >> 31);
}

std::size_t hashBelow(Word hash, std::size_t limit) {
    return (hash >> 32) * limit >> 32;
}

std::size_t shardsFor(std::size_t keys) {
    return keys / KEYS_PER_SHARD + 1;
}

/// The slots that a key picks: bit i stands for slot `first + i`.
struct Equation {
    /// A shard of another size gets other equations, so one that has no solution can try again.
    Equation(Word key, std::size_t blocks)
        : slots(mixed(mixed(key) + blocks) | 1),
          first(hashBelow(mixed(slots), (blocks - 1) * BLOCK_SLOTS)) {}

    Word slots;
    std::size_t first;
};

Word wordAt(std::string_view words, std::size_t index) {
    Word word = 0;
    std::memcpy(&word, words.data() + index * sizeof word, sizeof word);
    return std::endian::native == std::endian::little ? word : __builtin_bswap64(word);
}

std::string_view takeWords(std::string_view& bytes, Word count) {
    if (count > bytes.size() / sizeof(Word)) throw BadInput("the book is cut short or damaged");
    const std::string_view words = bytes.substr(0, count * sizeof(Word));
    bytes.remove_prefix(words.size());
    return words;
}

/// The words of so many blocks, found by Gaussian elimination, or nothing if there is no solution.
std::optional<std::vector<Word>> solveShard(const std::vector<StaticFunction::Entry>& entries,
                                            std::size_t blocks, std::size_t valueBits) {
    // Each slot keeps the one equation that begins there.
    std::vector<Word> slots(blocks * BLOCK_SLOTS);
    std::vector<std::uint8_t> values(slots.size());
    for (auto [key, value] : entries) {
        Equation equation(key, blocks);
        while (slots[equation.first] != 0) {
            equation.slots ^= slots[equation.first];
            value ^= values[equation.first];
            if (equation.slots == 0) return std::nullopt;
            equation.first += std::countr_zero(equation.slots);
            equation.slots >>= std::countr_zero(equation.slots);
        }
        slots[equation.first] = equation.slots;
        values[equation.first] = value;
    }
    std::vector<Word> words(blocks * valueBits);
    for (std::size_t bit = 0; bit < valueBits; ++bit) {
        Word solved = 0;
        for (std::size_t slot = slots.size(); slot-- > 0;) {
            solved <<= 1;
            solved |= (std::popcount(solved & slots[slot]) ^ (values[slot] >> bit)) & 1;
            words[slot / BLOCK_SLOTS * valueBits + bit] = solved;
        }
    }
    return words;
}

}  // namespace

void appendWord(std::string& bytes, Word word) {
    for (int shift = 0; shift < 64; shift += 8) bytes += static_cast<char>(word >> shift);
}

Word takeWord(std::string_view& bytes) {
    return wordAt(takeWords(bytes, 1), 0);
}

std::string StaticFunction::encode(const std::vector<Entry>& entries) {
    std::vector<std::vector<Entry>> shards(shardsFor(entries.size()));
    unsigned usedBits = 1;
    for (const Entry& entry : entries) {
        shards[hashBelow(mixed(entry.key), shards.size())].push_back(entry);
        usedBits |= entry.value;
    }
    const std::size_t valueBits = std::bit_width(usedBits);

    std::string bytes;
    appendWord(bytes, entries.size());
    appendWord(bytes, valueBits);
    appendWord(bytes, 0);
    std::vector<Word> allWords;
    for (const std::vector<Entry>& shard : shards) {
        std::optional<std::vector<Word>> words;
        for (std::size_t blocks = shard.size() / BLOCK_SLOTS + 2; !words; ++blocks) {
            words = solveShard(shard, blocks, valueBits);
        }
        allWords.insert(allWords.end(), words->begin(), words->end());
        appendWord(bytes, allWords.size() / valueBits);
    }
    for (const Word word : allWords) appendWord(bytes, word);
    return bytes;
}

StaticFunction::StaticFunction(std::string_view& bytes)
    : size_(takeWord(bytes)),
      valueBits_(takeWord(bytes)),
      firstBlocks_(takeWords(bytes, shardsFor(size_) + 1)) {
    bool sound = valueBits_ >= 1 && valueBits_ <= MAX_VALUE_BITS;
    for (std::size_t shard = 0; shard < shardsFor(size_); ++shard) {
        const Word end = wordAt(firstBlocks_, shard + 1);
        sound = sound && end >= 2 && wordAt(firstBlocks_, shard) <= end - 2 && end <= bytes.size();
    }
    if (!sound) throw BadInput("the book is cut short or damaged");
    blocks_ = takeWords(bytes, wordAt(firstBlocks_, shardsFor(size_)) * valueBits_);
}

unsigned StaticFunction::operator()(Word key) const {
    const std::size_t shard = hashBelow(mixed(key), shardsFor(size_));
    const std::size_t firstBlock = wordAt(firstBlocks_, shard);
    const Equation equation(key, wordAt(firstBlocks_, shard + 1) - firstBlock);
    const std::size_t firstWord = (firstBlock + equation.first / BLOCK_SLOTS) * valueBits_;
    const std::size_t offset = equation.first % BLOCK_SLOTS;
    const Word inFirstBlock = equation.slots << offset;
    const Word inNextBlock = equation.slots >> 1 >> (BLOCK_SLOTS - 1 - offset);

    unsigned value = 0;
    for (std::size_t bit = 0; bit < valueBits_; ++bit) {
        const Word picked = (wordAt(blocks_, firstWord + bit) & inFirstBlock) ^
                            (wordAt(blocks_, firstWord + valueBits_ + bit) & inNextBlock);
        value |= static_cast<unsigned>(__builtin_parityll(picked)) << bit;
    }
    return value;
}

}  // namespace connect4::search
