#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "player/search/bits/position.hpp"
#include "player/search/static_function.hpp"

namespace connect4::search {

/// The exact score of every position of the standard game that follows from a start, up to some
/// number of discs. A file of version 2 is the line "connect4 book 2", the start's key, the number
/// of layers, and a StaticFunction for each layer.
class Book {
public:
    /// How a book's file begins, whatever its version.
    static constexpr std::string_view MAGIC = "connect4 book ";

    /// The positions with one number of discs, each as its symmetricKeyOf() and its score.
    using Layer = std::vector<std::pair<Bits64, int>>;

    /// The bytes must outlive it. Throws BadInput if they are damaged or of a newer format.
    explicit Book(std::string_view bytes);

    /// The first layer is the start alone, and each other has all that follows from the one before.
    static std::string encode(const std::vector<Layer>& layers);

    /// data/opening-book.bin, as compiled into the program.
    static const Book& builtIn();

    /// For a game that is not over. Nothing if the book does not hold the position.
    std::optional<int> find(const Position<Bits64>& position) const;

    /// A lower bound for a position that is one move beyond the book. That move scored no more
    /// than the position before it, so the side to move scores at least minus that.
    std::optional<int> leastScore(const Position<Bits64>& position) const;

    const Position<Bits64>& start() const { return start_; }
    /// No position with fewer empty squares than this is in the book.
    int minEmpties() const { return minEmpties_; }
    /// How many scores it stores. The others follow from the rules.
    std::size_t size() const;

private:
    void readVersion1(std::string_view& bytes);
    int scoreOfHeld(const Position<Bits64>& position) const;

    int minEmpties_ = 0;
    Position<Bits64> start_{.empties = NUM_COLUMNS * NUM_ROWS};
    std::vector<StaticFunction> layers_;
    /// Version 1 lists its positions instead, in order of key.
    Layer listed_;
};

/// The position of the standard game with this keyOf().
Position<Bits64> positionOfKey(Bits64 key);

/// Columns that lead from `start` to `position`, or nothing if no order of moves does.
std::optional<std::vector<int>> movesBetween(const Position<Bits64>& start,
                                             const Position<Bits64>& position);

}  // namespace connect4::search
