// The learned evaluation: one small neural network for every rule set.
//
// Each column adds up a row of weights for each *feature* that it has (features.hpp). These sums
// are all that changes when a disc drops. They are clipped, pooled over the columns, and passed
// through one hidden layer, which gives the log-odds that the side to move wins.
//
//    features --sum--> CHANNELS for each column --clip, sum--> CHANNELS --> HIDDEN --> log-odds
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "player/search/network/features.hpp"
#include "player/search/score.hpp"

namespace connect4::search {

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
    /// The fixed-point value of 1 in the features' weights, the sums and the biases.
    static constexpr int SUM_UNIT = 512;
    /// The same for the other weights. None is beyond LARGEST_FACTOR, so nothing overflows.
    static constexpr int FACTOR_UNIT = 1024;
    static constexpr int LARGEST_FACTOR = 2;

    Weights<std::int16_t> weights{};
    /// Calibration. The network learned from shallow searches, and deep ones keep a lead more
    /// often. Multiplied by this, its log-odds match the results of games.
    std::int16_t scalePercent = 100;

    /// docs/formats.md has the format.
    std::string encode() const;

    /// Throws BadInput if the bytes are damaged or of a newer format.
    void decode(std::string_view bytes);

    /// data/play-network.bin and data/order-network.bin, as compiled into the program.
    static const Network& forPlay();
    static const Network& forOrder();
};

}  // namespace connect4::search
