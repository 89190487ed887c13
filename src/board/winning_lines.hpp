#pragma once

#include <vector>

#include "rules.hpp"

namespace connect4 {

/// The squares that one player must hold to win, in order along the line.
using Line = std::vector<Square>;

/// The table of every winning line under some rules: 69 lines in the conventional game.
class WinningLines {
public:
    explicit WinningLines(const Rules& rules);

    const std::vector<Line>& all() const { return all_; }

    /// The lines that pass through a square of the board.
    const std::vector<Line>& through(Square square) const {
        return through_.at(square.column).at(square.row);
    }

private:
    std::vector<Line> all_;
    std::vector<std::vector<std::vector<Line>>> through_;  // [column][row]
};

}  // namespace connect4
