#include "textui/scoreboard.hpp"

#include <fmt/format.h>

#include <algorithm>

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

std::string Scoreboard::nameOf(Side side, const PlayerSpec& player) const {
    const PlayerKind* kind = player.computerKind();
    if (!player.name.empty() || player.isOutside()) return player.label();
    if (kind == nullptr) return names_.at(seatOf(side));
    // A level is what a newcomer meets, so its seed is left to the saved game.
    if (player.kind == PlayerSpec::LEVEL) return fmt::format("Level {}", player.strength);
    std::string name = kind->label;
    if (kind->strength) name += fmt::format(", {} {}", kind->strength->name, player.strength);
    if (player.seed) name += fmt::format(", seed {}", *player.seed);
    return name;
}

std::string Scoreboard::toString() const {
    return fmt::format("{}: {}, {}: {}{}", names_[0], wins_[0], names_[1], wins_[1],
                       draws_ > 0 ? fmt::format(", drawn: {}", draws_) : "");
}

}  // namespace connect4
