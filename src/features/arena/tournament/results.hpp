// One player's games, added up in any order and in bounded memory.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "features/arena/tournament/schedule.hpp"

namespace connect4 {

struct WinsAndLosses {
    int wins = 0;
    int draws = 0;
    int losses = 0;

    void add(std::optional<Side> winner, Side own) {
        ++(!winner ? draws : winner == own ? wins : losses);
    }
    int games() const { return wins + draws + losses; }
    /// From 0 to 1, a draw counting half. There must be a game.
    double score() const { return (wins + 0.5 * draws) / games(); }
};

/// Forfeits whose causes differ only in their details.
struct ForfeitGroup {
    int count = 0;
    /// The earliest of them, with its whole cause.
    std::size_t game = 0;
    std::string cause{};
};

class PlayerResults : public WinsAndLosses {
public:
    void addGame(const ScheduledGame& game, Side own);

    int forfeits() const { return forfeits_; }
    /// The largest first.
    std::vector<ForfeitGroup> forfeitGroups() const;

private:
    int forfeits_ = 0;
    std::map<std::string, ForfeitGroup> groups_;
};

/// Each player's label, with " (2)" and so on where that is needed to tell them apart.
std::vector<std::string> distinctLabels(const std::vector<PlayerSpec>& players);

}  // namespace connect4
