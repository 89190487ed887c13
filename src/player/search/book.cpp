#include "player/search/book.hpp"

#include <algorithm>
#include <array>

#include "board/text/bad_input.hpp"
#include "player/search/score.hpp"

namespace connect4::embedded {
std::string_view openingBook();
}  // namespace connect4::embedded

namespace connect4::search {
namespace {

constexpr StandardGeometry BOOK_GEOMETRY;
constexpr int BOOK_SQUARES = NUM_COLUMNS * NUM_ROWS;

Bits64 safeMovesOf(const Position<Bits64>& position) {
    return safeMoves(BOOK_GEOMETRY, position.occupied,
                     threatsOf(BOOK_GEOMETRY, position.opponent(), position.occupied));
}

/// A score is not stored if the game ends at once, or if the only safe move stays in the book.
bool isStored(const Position<Bits64>& position, int minEmpties) {
    const Bits64 safe = safeMovesOf(position);
    return !scoreAtOnce(BOOK_GEOMETRY, position) &&
           (withoutLowestBit(safe) != 0 || position.empties == minEmpties);
}

/// Stored scores count up from the worst that a side with a safe move can get.
int lowestStoredScore(int empties) {
    return -winScore(empties - 3);
}

Bits64 lastMovesOf(const Position<Bits64>& position) {
    return position.opponent() & ~(position.occupied >> UP);
}

Position<Bits64> beforeMove(const Position<Bits64>& position, Bits64 move) {
    return {position.opponent() ^ move, position.occupied ^ move, position.empties + 1};
}

/// Looks for an order of moves by taking discs off the tops of the columns.
class Unstacker {
public:
    Unstacker(const Position<Bits64>& start, const Position<Bits64>& position) : start_(start) {
        std::size_t states = 1;
        for (int column = 0; column < NUM_COLUMNS; ++column) {
            weights_[column] = states;
            states *= countBits(position.occupied & columnMask(BOOK_GEOMETRY, column)) + 1;
        }
        tried_.resize(states);
        moves.reserve(BOOK_SQUARES);
    }

    /// `taken` numbers the discs that are off, so that no dead end is explored twice.
    bool reaches(const Position<Bits64>& position, std::size_t taken = 0) {
        if (position.empties >= start_.empties) {
            return position.occupied == start_.occupied && position.mover == start_.mover;
        }
        for (Bits64 last = lastMovesOf(position) & ~start_.occupied; last != 0;
             last = withoutLowestBit(last)) {
            const int column = std::countr_zero(last) / StandardGeometry::stride;
            const std::size_t next = taken + weights_[column];
            if (tried_[next]) continue;
            tried_[next] = true;
            if (!reaches(beforeMove(position, lowestBit(last)), next)) continue;
            moves.push_back(column);
            return true;
        }
        return false;
    }

    std::vector<int> moves;

private:
    Position<Bits64> start_;
    std::array<std::size_t, NUM_COLUMNS> weights_{};
    std::vector<bool> tried_;
};

/// Version 1's numbers take seven bits a byte, lowest first. The eighth says that more follow.
Bits64 takeShortNumber(std::string_view& bytes) {
    constexpr unsigned MORE = 0x80;
    Bits64 number = 0;
    for (int shift = 0; shift < 64 && !bytes.empty(); shift += 7) {
        const auto byte = static_cast<unsigned char>(bytes.front());
        bytes.remove_prefix(1);
        number |= Bits64{byte % MORE} << shift;
        if (byte < MORE) return number;
    }
    throw BadInput("the book is cut short or damaged");
}

}  // namespace

Position<Bits64> positionOfKey(Bits64 key) {
    Bits64 occupied = 0;
    for (int shift = 0; shift < NUM_COLUMNS * 8; shift += 8) {
        occupied |= (std::bit_floor(((key >> shift) & 0x7F) | 1) - 1) << shift;
    }
    return {key & occupied, occupied, BOOK_SQUARES - countBits(occupied)};
}

std::optional<std::vector<int>> movesBetween(const Position<Bits64>& start,
                                             const Position<Bits64>& position) {
    Unstacker unstacker(start, position);
    if (!unstacker.reaches(position)) return std::nullopt;
    return std::move(unstacker.moves);
}

Book::Book(std::string_view bytes) {
    if (!bytes.starts_with(MAGIC)) throw BadInput("this is not an opening book");
    const std::string_view version = bytes.substr(MAGIC.size(), 2);
    bytes.remove_prefix(MAGIC.size() + version.size());
    if (version == "1\n") {
        readVersion1(bytes);
    } else if (version == "2\n") {
        start_ = positionOfKey(takeWord(bytes));
        for (Bits64 count = takeWord(bytes); count > 0; --count) layers_.emplace_back(bytes);
        minEmpties_ = start_.empties + 1 - static_cast<int>(layers_.size());
    } else {
        throw BadInput("the book is from a newer version of connect4");
    }
    if (!bytes.empty()) throw BadInput("the book has bytes after its last entry");
}

void Book::readVersion1(std::string_view& bytes) {
    Bits64 count = takeShortNumber(bytes);
    minEmpties_ = static_cast<int>(takeShortNumber(bytes));
    listed_.reserve(std::min<Bits64>(count, bytes.size()));
    for (Bits64 key = 0; count > 0; --count) {
        key += takeShortNumber(bytes);
        const auto score = static_cast<int>(takeShortNumber(bytes) - winScore(BOOK_SQUARES));
        listed_.emplace_back(key, score);
    }
}

std::string Book::encode(const std::vector<Layer>& layers) {
    const Bits64 startKey = layers.at(0).at(0).first;
    const int minEmpties = positionOfKey(startKey).empties + 1 - static_cast<int>(layers.size());
    std::string bytes = std::string(MAGIC) + "2\n";
    appendWord(bytes, startKey);
    appendWord(bytes, layers.size());
    for (const Layer& layer : layers) {
        std::vector<StaticFunction::Entry> entries;
        for (const auto& [key, score] : layer) {
            const Position<Bits64> position = positionOfKey(key);
            if (!isStored(position, minEmpties)) continue;
            entries.push_back(
                {key, static_cast<std::uint8_t>(score - lowestStoredScore(position.empties))});
        }
        bytes += StaticFunction::encode(entries);
    }
    return bytes;
}

const Book& Book::builtIn() {
    static const Book BOOK(embedded::openingBook());
    return BOOK;
}

std::size_t Book::size() const {
    std::size_t size = listed_.size();
    for (const StaticFunction& layer : layers_) size += layer.size();
    return size;
}

std::optional<int> Book::find(const Position<Bits64>& position) const {
    if (position.empties < minEmpties_) return std::nullopt;
    const Bits64 key = symmetricKeyOf(BOOK_GEOMETRY, position);
    if (layers_.empty()) {
        const auto found = std::ranges::lower_bound(listed_, key, {}, &Layer::value_type::first);
        if (found == listed_.end() || found->first != key) return std::nullopt;
        return found->second;
    }
    // The layers store no keys, so they would give a wrong score to a board that no game reaches.
    const bool held =
        movesBetween(start_, position) ||
        movesBetween(start_, {mirrorImage(BOOK_GEOMETRY, position.mover),
                              mirrorImage(BOOK_GEOMETRY, position.occupied), position.empties});
    return held ? std::optional(scoreOfHeld(position)) : std::nullopt;
}

int Book::scoreOfHeld(const Position<Bits64>& position) const {
    if (const std::optional<int> score = scoreAtOnce(BOOK_GEOMETRY, position)) return *score;
    if (!isStored(position, minEmpties_))
        return -scoreOfHeld(position.after(safeMovesOf(position)));
    const StaticFunction& layer = layers_[start_.empties - position.empties];
    return lowestStoredScore(position.empties) +
           static_cast<int>(layer(symmetricKeyOf(BOOK_GEOMETRY, position)));
}

std::optional<int> Book::leastScore(const Position<Bits64>& position) const {
    std::optional<int> least;
    for (Bits64 last = lastMovesOf(position); last != 0; last = withoutLowestBit(last)) {
        const std::optional<int> before = find(beforeMove(position, lowestBit(last)));
        if (before && least < -*before) least = -*before;
    }
    return least;
}

}  // namespace connect4::search
