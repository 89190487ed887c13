#pragma once

#include <array>
#include <vector>

#include "board/board.hpp"
#include "player/search/network/board_network.hpp"
#include "player/search/vector_path.hpp"

namespace connect4::search {

/// What one disc does to the sums.
struct Update {
    /// From this column on, one block takes the place of another.
    struct Change {
        int firstColumn;
        const Sums* added;
        const Sums* removed;
    };

    /// Two for each line through a square, and one that is written but not counted.
    static constexpr int MAX_LINES = 2 * 3 * Rules::MAX_TO_CONNECT + 1;

    Change column;
    int count;
    std::array<Change, MAX_LINES> lines;
};

/// The network's arithmetic for one vector path. It uses integers, so all paths agree exactly.
struct Layers {
    void (*update)(const Sums* before, Sums* after, const Rules& rules, const Update& update);
    int (*value)(const Sums* sums, int columns, const Weights<std::int16_t>::Head& head);
};

/// The network's view of one position, kept up to date as discs drop and are taken back.
class Evaluator {
public:
    /// It begins on the empty board. The network must outlive it.
    Evaluator(const BoardNetwork& network, VectorPath path);

    void setUp(const Board& board);

    /// Drops a disc for the side to move.
    void drop(int column) { place(column, roleOfMover(empties_)); }
    void undo(int column);

    /// The log-odds that the side to move wins, in POINTS_PER_LOG_ODDS.
    int value() const {
        return layers_.value(sums_[empties_].data(), network_.rules().columns(),
                             network_.network().weights.heads[roleOfMover(empties_)]);
    }

private:
    struct Column {
        int height = 0;
        /// The run on top at each height so far.
        std::array<Run, Rules::MAX_ROWS + 1> runs{};
    };

    void place(int column, SideRole role);

    const BoardNetwork& network_;
    const Layers& layers_;
    int empties_;
    std::array<Column, Rules::MAX_COLUMNS> columns_{};
    /// For each line, the squares that each role holds.
    std::vector<std::array<std::uint8_t, 2>> held_;
    /// By the number of empty squares, so that taking a disc back costs no arithmetic.
    std::vector<std::array<Sums, Rules::MAX_COLUMNS>> sums_;
};

}  // namespace connect4::search
