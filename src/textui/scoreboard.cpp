#include "textui/scoreboard.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "player/minimax_player.hpp"

namespace connect4 {

Scoreboard::Scoreboard(const std::array<PlayerSpec, 2>& players) {
    if (players[0].isHuman() == players[1].isHuman()) {
        names_ = {"Player 1", "Player 2"};
    } else {
        names_ = {"You", "Computer"};
        swapped_ = players[1].isHuman();
    }
    for (const Side side : BOTH_SIDES) {
        const std::string& name = players.at(indexOf(side)).name;
        if (!name.empty()) names_.at(seatOf(side)) = name;
    }
}

void Scoreboard::swapSides() {
    swapped_ = !swapped_;
}

std::size_t Scoreboard::seatOf(Side side) const {
    return indexOf(swapped_ ? opponentOf(side) : side);
}

void Scoreboard::count(std::optional<Side> winner) {
    ++(winner ? wins_.at(seatOf(*winner)) : draws_);
}

std::string Scoreboard::nameOf(Side side, const PlayerSpec& player, bool withLevelsSeed) const {
    if (!player.name.empty()) return player.name;
    if (player.isOutside()) return player.toString();
    const std::uint64_t seed = player.seed.value_or(0);
    switch (player.kind) {
        case PlayerSpec::RANDOM: return fmt::format("Random, seed {}", seed);
        case PlayerSpec::MINIMAX: return fmt::format("Minimax, depth {}", player.strength);
        case PlayerSpec::LEVEL:
            if (!withLevelsSeed) return fmt::format("Level {}", player.strength);
            return fmt::format("Level {}, seed {}", player.strength, seed);
        case PlayerSpec::MCTS:
            return fmt::format("Monte Carlo {}, seed {}", player.strength, seed);
        case PlayerSpec::PERFECT: return "Perfect play";
        default: return names_.at(seatOf(side));
    }
}

std::string Scoreboard::toString() const {
    return fmt::format("{}: {}, {}: {}{}", names_[0], wins_[0], names_[1], wins_[1],
                       draws_ > 0 ? fmt::format(", drawn: {}", draws_) : "");
}

std::optional<LevelSuggestion> suggestLevel(Preferences& preferences, const GameRecord& game) {
    const std::optional<Side> person = game.onlyPerson();
    if (!person) return std::nullopt;
    const PlayerSpec& rival = game.player(opponentOf(*person));
    if (rival.kind != PlayerSpec::LEVEL) return std::nullopt;
    const int level = rival.strength;
    const int outcome = static_cast<int>(game.winner() == person) -
                        static_cast<int>(game.winner() == opponentOf(*person));

    if (outcome > 0 && !game.help.empty()) return std::nullopt;

    constexpr int LONG_RUN = 3;
    // Wins count up from zero and losses down.
    const bool sameLevel = preferences.get("run-level", 0, Level::WEAKEST, Level::PERFECT) == level;
    const int before = sameLevel ? preferences.get("run", 0, -LONG_RUN, LONG_RUN) : 0;
    const int run = std::clamp((before * outcome > 0 ? before : 0) + outcome, -LONG_RUN, LONG_RUN);
    preferences.set("run-level", level);
    preferences.set("run", run);

    const int next = level + outcome;
    if (std::abs(run) < LONG_RUN || next < Level::WEAKEST || next > Level::PERFECT) {
        return std::nullopt;
    }
    return LevelSuggestion{level, next};
}

}  // namespace connect4
