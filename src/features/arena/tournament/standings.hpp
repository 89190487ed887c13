#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "features/arena/tournament/ratings.hpp"
#include "features/arena/tournament/results.hpp"

namespace connect4 {

struct NearestLevel {
    int number = 0;
    /// 1 if the player is clearly above every level that took part, and -1 if clearly below.
    int beyond = 0;
};

struct Standing {
    PlayerSpec player{};
    std::string label{};
    PlayerResults results{};
    /// Against each player, in the order of the standings.
    std::vector<WinsAndLosses> against{};
    EloRating rating{};
    /// Nothing for a level itself, or if none took part.
    std::optional<NearestLevel> nearestLevel{};
};

struct Standings {
    /// The highest rating first.
    std::vector<Standing> rows{};
    std::size_t games = 0;
    /// Those that the same two players had played before, move for move.
    std::size_t repeats = 0;
};

/// Takes a tournament's games in any order, and keeps nine bytes of each.
class TournamentScore {
public:
    TournamentScore(const std::vector<PlayerSpec>& players, const Schedule& schedule);

    void add(const ScheduledGame& game);

    /// Once all the games are in.
    Standings standings() const;

private:
    std::vector<Standing> rows_;
    std::vector<Encounter> encounters_;
    /// For each encounter, a digest of each game.
    std::vector<std::vector<std::uint64_t>> digests_;
};

}  // namespace connect4
