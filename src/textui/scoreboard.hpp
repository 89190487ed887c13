#pragma once

#include <array>
#include <optional>
#include <string>

#include "textui/game.hpp"

namespace connect4 {

/// The running score between two players, who may change sides.
class Scoreboard {
public:
    /// Red, then Black.
    explicit Scoreboard(const std::array<PlayerSpec, 2>& players);

    void swapSides();
    void count(std::optional<Side> winner);

    /// "You", "Player 1" or "Minimax, depth 4".
    std::string nameOf(Side side, const PlayerSpec& player) const;

    /// "You: 2, Computer: 1".
    std::string toString() const;

private:
    /// The index of whoever now plays this side.
    std::size_t seatOf(Side side) const;

    std::array<std::string, 2> names_;
    std::array<int, 2> wins_{};
    int draws_ = 0;
    bool swapped_ = false;
};

}  // namespace connect4
