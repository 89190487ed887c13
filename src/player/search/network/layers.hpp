// The network's arithmetic, once for each vector path. It is all in whole numbers, so the paths
// agree exactly.
#pragma once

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

struct Layers {
    void (*update)(const Sums* before, Sums* after, const Rules& rules, const Update& update);
    int (*value)(const Sums* sums, int columns, const Weights<std::int16_t>::Head& head);
};

const Layers& layersFor(VectorPath path);

}  // namespace connect4::search
