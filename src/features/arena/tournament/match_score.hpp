#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <string>

#include "features/arena/tournament/schedule.hpp"

namespace connect4 {

/// Adds up the games of two players, in any order.
class MatchScore {
public:
    void add(const ScheduledGame& game);

    /// With its forfeits in the order of the games.
    MatchResult result() const;
    const Effort& effortOf(std::size_t player) const { return efforts_.at(player); }

    /// Plays a whole match, and counts it here.
    void play(const std::vector<PlayerFactory>& players, const MatchOptions& options);

private:
    /// Without the forfeits.
    MatchResult soFar_;
    std::array<Effort, 2> efforts_{};
    std::map<std::size_t, std::string> forfeitsByGame_;
};

}  // namespace connect4
