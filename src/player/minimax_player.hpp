#pragma once

#include <cstdint>
#include <optional>

#include "player.hpp"
#include "search/timed_thinker.hpp"

namespace connect4 {

/// One of the graded opponents. Each seed gives its own repeatable games.
struct Level {
    static constexpr int WEAKEST = 1;
    static constexpr int PERFECT = 10;

    int number = WEAKEST;
    std::uint64_t seed = 0;
};

/// Looks `depth` single moves ahead: 1 takes a win, 2 blocks one. It prefers the quickest win and
/// the slowest loss. Once the depth reaches the end of the game, it plays perfectly.
class MinimaxPlayer final : public Player, public TimedThinker {
public:
    /// A depth that reaches the end of every game.
    static constexpr int PERFECT = Rules::MAX_COLUMNS * Rules::MAX_ROWS;

    /// Both throw std::invalid_argument for a number out of range.
    explicit MinimaxPlayer(int depth, Engine engine = Engine{}, SearchLimits limits = {});
    explicit MinimaxPlayer(Level level, Engine engine = Engine{}, SearchLimits limits = {});

    int suggestMove(const Board& board) override;

    void setLimits(SearchLimits limits) override { limits_ = std::move(limits); }
    const Choice& lastChoice() const override { return lastChoice_; }
    std::uint64_t nodes() const override { return plainNodes_ + engine_.nodes(); }

private:
    int depth_ = PERFECT;
    std::optional<Level> level_;
    Engine engine_;
    SearchLimits limits_;
    Choice lastChoice_;
    std::uint64_t plainNodes_ = 0;
};

}  // namespace connect4
