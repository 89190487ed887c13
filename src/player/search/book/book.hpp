#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "player/search/bits/position.hpp"

namespace connect4::search {

/// The move that led to a position was no better for its maker than the best, so the side to move
/// scores at least this. `scoreOf` gives the score of an earlier position, if it is known.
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

/// Exact scores of early positions in the conventional game. docs/formats.md has the file format.
class Book {
public:
    /// Scores by symmetricKeyOf().
    using Scores = std::map<Bits64, int>;

    /// Keeps a copy of the bytes. Throws BadInput if they are damaged or of a newer format.
    explicit Book(std::string_view bytes);

    static std::string encode(const Scores& scores);

    /// data/opening-book.bin, as compiled into the program.
    static const Book& builtIn();

    std::optional<int> find(const Position<Bits64>& position) const;

    /// What the book implies for a position that it lacks. See leastScoreByParents().
    std::optional<int> leastScore(const Position<Bits64>& position) const;

    /// No position with fewer empty squares than this is in the book.
    int leastEmpties() const { return leastEmpties_; }
    std::size_t size() const { return size_; }

private:
    /// Entries stay packed as in the file, at three bytes each. A lookup reads on from a signpost.
    struct Signpost {
        Bits64 keyBefore;
        std::size_t offset;
    };

    Book() = default;
    void index(std::string_view bytes);
    void raiseSignposts();

    /// Null for the built-in book, which is read in place.
    std::shared_ptr<const std::string> copy_;
    std::string_view entries_;
    std::vector<Signpost> signposts_;
    std::size_t size_ = 0;
    int leastEmpties_ = 0;
};

}  // namespace connect4::search
