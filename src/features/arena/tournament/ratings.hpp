// Elo ratings from the Bradley-Terry model, in which a draw is half a win.
// docs/tournaments.md explains the intervals.
#pragma once

#include "features/arena/tournament/schedule.hpp"

namespace connect4::arena {

/// All the games between two players. There is at least one.
struct Encounter {
    Pairing players{};
    /// For the first of them, in each game: 2 for a win, 1 for a draw. Games 0 and 1 share an
    /// opening, as do 2 and 3, and so on.
    std::vector<std::uint8_t> halfPoints{};
    /// How many are left if a game that was repeated move for move counts once.
    std::size_t differentGames = 0;
};

struct EloRating {
    double elo = 0;
    /// Half the width of its 95% interval.
    double margin = 0;

    double low() const { return elo - margin; }
    double high() const { return elo + margin; }
};

/// They average 0, and are always finite. The encounters must link all the players.
std::vector<EloRating> ratePlayers(std::size_t players, const std::vector<Encounter>& encounters);

}  // namespace connect4::arena
