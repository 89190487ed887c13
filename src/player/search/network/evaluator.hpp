#pragma once

#include <array>
#include <memory>
#include <vector>

#include "board/board.hpp"
#include "player/search/network/network.hpp"
#include "player/search/vector_path.hpp"

namespace connect4::search {

/// One column's channels, in one cache line.
struct alignas(64) Sums : Weights<std::int16_t>::Channels {};

/// The network's value of one position, kept up to date as discs drop and are taken back. It uses
/// integers, so all vector paths agree exactly. Making one is costly and copying one is cheap, so
/// each thread takes a copy.
class Evaluator {
public:
    /// It begins on the empty board. The network must outlive it.
    Evaluator(const Network& network, const Rules& rules, VectorPath path);

    void setUp(const Board& board);

    /// Drops a disc for the side to move.
    void drop(int column) { place(column, roleOfMover(empties_)); }
    void undo(int column);

    /// The log-odds that the side to move wins, in POINTS_PER_LOG_ODDS.
    int value() const;

private:
    struct Layout;

    struct Column {
        int height = 0;
        /// The run on top at each height so far.
        std::array<Run, Rules::MAX_ROWS + 1> runs{};
    };

    void place(int column, SideRole role);

    std::shared_ptr<const Layout> layout_;
    int empties_;
    std::array<Column, Rules::MAX_COLUMNS> columns_{};
    /// For each line, the squares that each role holds.
    std::vector<std::array<std::uint8_t, 2>> held_;
    /// By the number of empty squares, so that taking a disc back costs no arithmetic.
    std::vector<std::array<Sums, Rules::MAX_COLUMNS>> sums_;
};

}  // namespace connect4::search
