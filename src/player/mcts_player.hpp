#pragma once

#include <cstdint>

#include "player/player.hpp"
#include "player/search/timed_thinker.hpp"

namespace connect4 {

/// Monte Carlo tree search. It knows nothing but the rules: it plays games out at random, and
/// spends more of them on the moves that have done well. A seed and a position fix its move.
class MctsPlayer final : public Player, public TimedThinker {
public:
    /// Each playout adds a node, so this bounds the memory.
    static constexpr int MAX_PLAYOUTS = 1000000;

    MctsPlayer(int playouts, std::uint64_t seed, SearchLimits limits = {})
        : playouts_(playouts), seed_(seed), limits_(std::move(limits)) {}

    int suggestMove(const Board& board) override;

    void setLimits(SearchLimits limits) override { limits_ = std::move(limits); }
    const Choice& lastChoice() const override { return lastChoice_; }
    std::uint64_t nodes() const override { return nodes_; }

private:
    int playouts_;
    std::uint64_t seed_;
    SearchLimits limits_;
    Choice lastChoice_;
    std::uint64_t nodes_ = 0;
};

}  // namespace connect4
