#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "player/search/bits/position.hpp"

namespace connect4::search {

/// Exact scores of early positions in the conventional game. docs/formats.md has the file format.
class Book {
public:
    /// Scores by symmetricKeyOf().
    using Scores = std::map<Bits64, int>;

    /// Throws BadInput if the bytes are damaged or of a newer format.
    explicit Book(std::string_view bytes);

    static std::string encode(const Scores& scores);

    /// data/opening-book.bin, as compiled into the program.
    static const Book& builtIn();

    std::optional<int> find(const Position<Bits64>& position) const;

    /// What the book implies for a position that it lacks: the move that led here was no better
    /// for its maker than the best, so the side to move scores at least this.
    std::optional<int> leastScore(const Position<Bits64>& position) const;

    /// No position with fewer empty squares than this is in the book.
    int leastEmpties() const { return leastEmpties_; }
    std::size_t size() const { return keys_.size(); }

private:
    std::vector<Bits64> keys_;  // ascending
    std::vector<std::int8_t> scores_;
    int leastEmpties_ = 0;
};

}  // namespace connect4::search
