#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "player/search/bits/position.hpp"

namespace connect4::search {

/// A lower bound on a position's score. The last move scored no more than the position before it,
/// so the side to move scores at least minus that. `scoreOf` gives an earlier position's score, if
/// it is known.
template <class ScoreOf>
std::optional<int> leastScoreByParents(const Position<Bits64>& position, ScoreOf scoreOf) {
    std::optional<int> least;
    const Bits64 topDiscs = position.occupied & ~(position.occupied >> UP);
    for (Bits64 last = topDiscs & position.opponent(); last != 0; last = withoutLowestBit(last)) {
        const Bits64 move = lowestBit(last);
        const std::optional<int> before =
            scoreOf({position.opponent() ^ move, position.occupied ^ move, position.empties + 1});
        if (before && least < -*before) least = -*before;
    }
    return least;
}

/// Exact scores of early positions in the standard game. docs/formats.md has the file format.
class Book {
public:
    /// How a book's file begins, whatever its version.
    static constexpr std::string_view MAGIC = "connect4 book ";

    /// Scores by symmetricKeyOf().
    using Scores = std::map<Bits64, int>;

    /// The bytes must outlive it. Throws BadInput if they are damaged or of a newer format.
    explicit Book(std::string_view bytes);

    static std::string encode(const Scores& scores);

    /// data/opening-book.bin, as compiled into the program.
    static const Book& builtIn();

    std::optional<int> find(const Position<Bits64>& position) const;

    /// What the book implies for a position that it lacks. See leastScoreByParents().
    std::optional<int> leastScore(const Position<Bits64>& position) const;

    /// No position with fewer empty squares than this is in the book.
    int minEmpties() const { return minEmpties_; }
    std::size_t size() const { return size_; }

private:
    /// Entries stay packed as in the file, at three bytes each. A lookup scans on from the
    /// start of a block.
    struct Block {
        Bits64 keyBefore;
        std::size_t offset;
    };

    void findBlocks();

    std::string_view entries_;
    std::vector<Block> blocks_;
    std::size_t size_ = 0;
    int minEmpties_ = 0;
};

}  // namespace connect4::search
