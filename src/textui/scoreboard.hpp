#pragma once

#include <array>
#include <optional>
#include <string>

#include "textui/game.hpp"
#include "textui/storage/settings.hpp"

namespace connect4 {

/// The running score between two players, who may change sides.
class Scoreboard {
public:
    /// Red, then Black.
    explicit Scoreboard(const std::array<PlayerSpec, 2>& players);

    void swapSides();
    void count(std::optional<Side> winner);

    /// "You" or "Player 1"; for the computer, what it takes to replay the game. A level is
    /// what a newcomer meets, so its seed can be left out.
    std::string nameOf(Side side, const PlayerSpec& player, bool withLevelsSeed) const;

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

struct LevelSuggestion {
    int played;
    int next;
};

/// Notes the result of a game between a person and a level. After a run of wins or losses, it
/// suggests another.
std::optional<LevelSuggestion> suggestLevel(Preferences& preferences, const GameRecord& game);

}  // namespace connect4
