#pragma once

#include <cstddef>
#include <vector>

#include "board/board.hpp"
#include "player/search/network/board_network.hpp"
#include "player/search/play/play_table.hpp"
#include "player/search/play/play_values.hpp"
#include "player/search/vector_path.hpp"
#include "player/search/watch.hpp"

namespace connect4::search {

/// What the search for play makes of some moves of a position.
struct Ranking {
    struct Move {
        int column = 0;
        /// See play_values.hpp.
        int value = 0;
    };

    /// The best first.
    std::vector<Move> moves{};
    int depth = 0;
};

struct RankingWanted {
    /// Legal moves, at least one, in the order that settles ties.
    std::vector<int> columns;
    /// Otherwise only the best move has a value, and the others have upper bounds.
    bool everyValue = false;
    int lastDepth = Rules::MAX_COLUMNS * Rules::MAX_ROWS;
};

/// Estimates moves under one set of rules, and keeps what it learns. Threads may share it.
class Estimator {
public:
    /// The network must outlive it. Throws std::bad_alloc.
    Estimator(const Network& network, const Rules& rules, VectorPath path, std::size_t tableBytes)
        : network_(network, rules), path_(path), table_(tableBytes) {}

    /// Searches deeper and deeper until the watch stops it, it has seen a win or loss, or it has
    /// reached the last depth. Depth 1 always finishes.
    Ranking rank(const Board& board, const RankingWanted& wanted, Watch& watch);

private:
    BoardNetwork network_;
    VectorPath path_;
    PlayTable table_;
};

}  // namespace connect4::search
