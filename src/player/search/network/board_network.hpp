#pragma once

#include <array>
#include <optional>
#include <vector>

#include "player/search/network/network.hpp"

namespace connect4::search {

/// One column's channels, in one cache line.
struct alignas(64) Sums : Weights<std::int16_t>::Channels {};

/// A line that is not vertical, from its left end.
struct SidewaysLine {
    Square left;
    /// 1, 0 or -1 rows for each column.
    int slope;

    Square square(int i) const { return {left.column + i, left.row + i * slope}; }

    /// The feature that it gives the column of its i-th square, which must be one of `needed`.
    /// Both count from the left.
    int featureAt(int i, LineSquares needed, SideRole role, const Rules& rules) const;
};

std::vector<SidewaysLine> sidewaysLinesOf(const Rules& rules);

/// The discs of one side that lie in a row on top of a column.
struct Run {
    SideRole role = 0;
    int length = 0;

    /// None unless the column, at this height, has room to complete it.
    std::optional<int> featureAt(int height, const Rules& rules) const;
};

/// A network laid out for one set of rules, so that a line's weights for all its columns form one
/// *block* of numbers, which can be added to their sums in one pass. Threads may share it.
class BoardNetwork {
public:
    /// One line through a square.
    struct Crossing {
        int line;
        /// The square, as one of the line's.
        LineSquares square;
        int firstColumn;
        /// The line's blocks follow from here, by role and then by the squares held.
        int firstBlock;
    };

    /// The network must outlive it.
    BoardNetwork(const Network& network, const Rules& rules);

    const Network& network() const { return network_; }
    const Rules& rules() const { return rules_; }
    int lineCount() const { return lineCount_; }

    const std::vector<Crossing>& crossings(Square square) const {
        return crossings_[square.column][square.row];
    }

    const Sums* block(const Crossing& crossing, SideRole role, LineSquares held) const {
        const std::size_t index = crossing.firstBlock + (role << rules_.toConnect()) + held;
        return &blocks_[index * rules_.toConnect()];
    }

    /// What a line gives once it is blocked, or complete.
    const Sums* emptyBlock() const { return &blocks_[blocks_.size() - rules_.toConnect()]; }

    /// What a column's own discs and room give it.
    const Sums& ofStack(int height, Run run) const { return stacks_[height][run.role][run.length]; }

    const std::array<Sums, Rules::MAX_COLUMNS>& sumsOfEmptyBoard() const { return emptyBoard_; }

private:
    void addBlocksOf(const SidewaysLine& line);
    void fillStacks();

    const Network& network_;
    Rules rules_;
    int lineCount_ = 0;
    std::array<std::array<std::vector<Crossing>, Rules::MAX_ROWS>, Rules::MAX_COLUMNS> crossings_;
    std::vector<Sums> blocks_;
    /// By height, and the role and length of the run.
    std::vector<std::array<std::array<Sums, Rules::MAX_ROWS + 1>, 2>> stacks_;
    std::array<Sums, Rules::MAX_COLUMNS> emptyBoard_{};
};

}  // namespace connect4::search
