// The learned evaluation: one small neural network for every rule set.
//
// Each column adds up a row of weights for each *feature* that it has. These sums are all that
// changes when a disc drops. They are clipped, pooled over the columns, and passed through one
// hidden layer, which gives the log-odds that the side to move wins.
//
//    features --sum--> CHANNELS for each column --clip, sum--> CHANNELS --> HIDDEN --> log-odds
//
// A column's features are its room, the run of discs on top of it, and each sideways line that one
// side can still make and that needs one of its squares. None depends on the size of the board or
// the length of a line. Rows are counted from the top, and a side is known by whether it would fill
// the last square, since those two decide who runs out of safe moves. A line is known by the
// squares that it still needs. So what is learned on one board holds on the others, and a position
// has the value of its mirror image.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "board/rules.hpp"
#include "player/search/score.hpp"

namespace connect4::search {

/// 1 for the side that would fill the last square, and 0 for the other.
using SideRole = int;

constexpr SideRole roleOfMover(int empties) {
    return empties % 2;
}

/// Bit i stands for the i-th square of a line, counted from its lower end.
using LineSquares = unsigned;

namespace feature {

inline constexpr int LONGEST = Rules::MAX_TO_CONNECT;
/// For each span, there are 2^(span - 2) ways to need the squares between its ends, and one of the
/// `span` squares is the column's. All spans up to this one come to so many shapes, some unused.
constexpr int diagonalShapesUpTo(int span) {
    return span <= 1 ? span : diagonalShapesUpTo(span - 1) + (span << (span - 2));
}

inline constexpr int FIRST_ACROSS = LONGEST;
inline constexpr int FIRST_DIAGONAL = 2 * LONGEST;
inline constexpr int SHAPES = FIRST_DIAGONAL + diagonalShapesUpTo(LONGEST);
inline constexpr int ROOMS = Rules::MAX_ROWS + 1;

constexpr int ofShape(int shape, SideRole role, int rowsAbove) {
    return ROOMS + (shape * 2 + role) * Rules::MAX_ROWS + rowsAbove;
}

/// The column has this many empty squares.
constexpr int ofRoom(int room) {
    return room;
}

/// The run on top of the column needs this many more discs, the last with `rowsAbove` over it.
constexpr int ofRun(SideRole role, int needed, int rowsAbove) {
    return ofShape(needed - 1, role, rowsAbove);
}

/// A line needs the squares `needed`. This column has the one at `place`, under `rowsAbove` rows.
constexpr int ofLine(SideRole role, bool diagonal, LineSquares needed, int place, int rowsAbove) {
    if (!diagonal) return ofShape(FIRST_ACROSS + std::popcount(needed) - 1, role, rowsAbove);
    const int first = std::countr_zero(needed);
    const int span = std::numeric_limits<LineSquares>::digits - std::countl_zero(needed) - first;
    const auto between = static_cast<int>((needed ^ std::bit_floor(needed)) >> (first + 1));
    const int shape = diagonalShapesUpTo(span - 1) + between * span + place - first;
    return ofShape(FIRST_DIAGONAL + shape, role, rowsAbove);
}

}  // namespace feature

inline constexpr int NUM_NETWORK_FEATURES = feature::ofShape(feature::SHAPES, 0, 0);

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

inline constexpr int CHANNELS = 32;
inline constexpr int HIDDEN = 32;
/// A column's channels and the hidden units are clipped to between 0 and these.
inline constexpr int CHANNEL_CEILING = 4;
inline constexpr int HIDDEN_CEILING = 16;

/// A network's output is in *points*: the log-odds, times this.
inline constexpr int POINTS_PER_LOG_ODDS = 100;

/// The solver orders its moves with a second network, which predicts these points for a score. The
/// gap between a draw and a win is wider than that between two wins.
constexpr int pointsOfScore(int score) {
    return 25 * (3 * outcomeOf(score) + score);
}

/// Play uses whole numbers, so that every processor gets the same answer; training uses floats.
template <class Number>
struct Weights {
    using Channels = std::array<Number, CHANNELS>;

    struct Head {
        std::array<Channels, HIDDEN> hidden;
        std::array<Number, HIDDEN> bias;
        std::array<Number, HIDDEN> output;
    };

    std::array<Channels, NUM_NETWORK_FEATURES> features;
    /// By the SideRole of the side to move.
    std::array<Head, 2> heads;
};

struct Network {
    static constexpr std::string_view FILE_HEADER = "connect4 network 1\n";
    /// The fixed-point value of 1 in the features' weights, the sums and the biases.
    static constexpr int SUM_UNIT = 512;
    /// The same for the other weights. None is beyond LARGEST_FACTOR, so nothing overflows.
    static constexpr int FACTOR_UNIT = 1024;
    static constexpr int LARGEST_FACTOR = 2;

    Weights<std::int16_t> weights{};
    /// Calibration. The network learned from shallow searches, and deep ones keep a lead more
    /// often. Multiplied by this, its log-odds match the results of games.
    std::int16_t scalePercent = 100;

    /// The bytes are FILE_HEADER, and then scalePercent and the weights as 16-bit numbers, low byte
    /// first. Throws BadInput if they are damaged or newer.
    static std::unique_ptr<Network> decode(std::string_view bytes);

    /// data/play-network.bin and data/order-network.bin, as compiled into the program.
    static const Network& forPlay();
    static const Network& forOrder();
};

}  // namespace connect4::search
