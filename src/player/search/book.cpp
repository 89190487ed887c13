#include "player/search/book.hpp"

#include "board/text/bad_input.hpp"
#include "player/search/score.hpp"

namespace connect4::embedded {
std::string_view openingBook();
}  // namespace connect4::embedded

namespace connect4::search {
namespace {

constexpr std::string_view VERSION = "1\n";
constexpr int SQUARES = NUM_COLUMNS * NUM_ROWS;
/// Added to a score to make it positive.
constexpr int SCORE_BIAS = winScore(SQUARES);
constexpr std::size_t ENTRIES_PER_BLOCK = 32;

// Numbers take seven bits a byte, lowest first; the eighth bit says that more follow.
constexpr unsigned MORE = 0x80;

void appendNumber(std::string& bytes, Bits64 number) {
    for (; number >= MORE; number /= MORE) bytes += static_cast<char>(number % MORE + MORE);
    bytes += static_cast<char>(number);
}

Bits64 takeNumber(std::string_view& bytes) {
    Bits64 number = 0;
    for (int shift = 0; shift < 64 && !bytes.empty(); shift += 7) {
        const auto byte = static_cast<unsigned char>(bytes.front());
        bytes.remove_prefix(1);
        number |= Bits64{byte % MORE} << shift;
        if (byte < MORE) return number;
    }
    throw BadInput("the book is cut short or damaged");
}

int emptiesInKey(Bits64 key) {
    int empties = SQUARES;
    for (; key != 0; key >>= StandardGeometry::stride) {
        empties -= static_cast<int>(std::bit_width(key & 0xFF)) - 1;
    }
    return empties;
}

}  // namespace

Book::Book(std::string_view bytes) {
    if (!bytes.starts_with(MAGIC)) throw BadInput("this is not an opening book");
    bytes.remove_prefix(MAGIC.size());
    if (!bytes.starts_with(VERSION)) {
        throw BadInput("the book is from a newer version of connect4");
    }
    bytes.remove_prefix(VERSION.size());

    size_ = takeNumber(bytes);
    minEmpties_ = static_cast<int>(takeNumber(bytes));
    entries_ = bytes;
    findBlocks();
}

/// Start-up waits for this pass, so it goes a byte at a time with no branch on a number's length.
void Book::findBlocks() {
    blocks_.reserve(std::min(size_, entries_.size()) / ENTRIES_PER_BLOCK + 1);
    Bits64 key = 0;
    std::size_t numbers = 0;
    std::size_t at = 0;
    while (at < entries_.size()) {
        blocks_.push_back({key, at});
        const std::size_t nextBlock = numbers + 2 * ENTRIES_PER_BLOCK;
        for (unsigned shift = 0; numbers < nextBlock && at < entries_.size(); ++at) {
            const auto byte = static_cast<unsigned char>(entries_[at]);
            const unsigned goesOn = byte / MORE;
            const Bits64 isOfKey = 1 - numbers % 2;
            key += (byte % MORE * isOfKey) << shift;
            shift = (shift + 7) & (0 - goesOn);  // 0 - 1 is all ones
            numbers += 1 - goesOn;
            if (shift >= 64) throw BadInput("the book is cut short or damaged");
        }
    }
    if (numbers / 2 < size_) throw BadInput("the book is cut short or damaged");
    if (numbers > 2 * size_ || (at > 0 && static_cast<unsigned char>(entries_.back()) >= MORE))
        throw BadInput("the book has bytes after its last entry");
}

std::string Book::encode(const Scores& scores) {
    int minEmpties = SQUARES;
    for (const auto& [key, score] : scores) {
        minEmpties = std::min(minEmpties, emptiesInKey(key));
    }
    std::string bytes = std::string(MAGIC) + std::string(VERSION);
    appendNumber(bytes, scores.size());
    appendNumber(bytes, minEmpties);
    Bits64 previous = 0;
    for (const auto& [key, score] : scores) {
        appendNumber(bytes, key - previous);
        appendNumber(bytes, score + SCORE_BIAS);
        previous = key;
    }
    return bytes;
}

const Book& Book::builtIn() {
    static const Book BOOK(embedded::openingBook());
    return BOOK;
}

std::optional<int> Book::find(const Position<Bits64>& position) const {
    const Bits64 key = symmetricKeyOf(StandardGeometry{}, position);
    const auto beyond = std::ranges::lower_bound(blocks_, key, {}, &Block::keyBefore);
    if (beyond == blocks_.begin()) return std::nullopt;
    const Block& start = *std::prev(beyond);
    std::string_view bytes = entries_.substr(start.offset);
    for (Bits64 reached = start.keyBefore; reached < key && !bytes.empty();) {
        reached += takeNumber(bytes);
        const auto score = static_cast<std::int8_t>(takeNumber(bytes) - SCORE_BIAS);
        if (reached == key) return score;
    }
    return std::nullopt;
}

std::optional<int> Book::leastScore(const Position<Bits64>& position) const {
    if (position.empties + 1 < minEmpties_) return std::nullopt;
    return leastScoreByParents(position,
                               [&](const Position<Bits64>& parent) { return find(parent); });
}

}  // namespace connect4::search
