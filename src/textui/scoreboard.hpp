#pragma once

#include "textui/phrases.hpp"

namespace connect4 {

/// The running score between two players, who may change sides.
class Scoreboard {
public:
    /// Red, then Black.
    explicit Scoreboard(const std::array<PlayerSpec, 2>& players) {
        if (players[0].isHuman() != players[1].isHuman()) {
            names_ = {"You", "Computer"};
            swapped_ = players[1].isHuman();
        }
        for (const Side side : BOTH_SIDES) {
            const std::string& name = players.at(indexOf(side)).name;
            if (!name.empty()) names_.at(seatOf(side)) = name;
        }
    }

    void swapSides() { swapped_ = !swapped_; }
    void count(std::optional<Side> winner) { ++(winner ? wins_.at(seatOf(*winner)) : draws_); }

    /// "You", "Player 1" or "Minimax, depth 4".
    std::string nameOf(Side side, const PlayerSpec& player) const {
        return player.isHuman() ? names_.at(seatOf(side)) : describePlayer(player);
    }

    /// "You: 2, Computer: 1".
    std::string toString() const {
        return fmt::format("{}: {}, {}: {}{}", names_[0], wins_[0], names_[1], wins_[1],
                           draws_ > 0 ? fmt::format(", drawn: {}", draws_) : "");
    }

private:
    /// The index of whoever now plays this side.
    std::size_t seatOf(Side side) const { return indexOf(swapped_ ? opponentOf(side) : side); }

    std::array<std::string, 2> names_{"Player 1", "Player 2"};
    std::array<int, 2> wins_{};
    int draws_ = 0;
    bool swapped_ = false;
};

}  // namespace connect4
