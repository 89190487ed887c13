#pragma once

#include <array>
#include <string>

#include "features/arena/tournament/match_score.hpp"

namespace connect4 {

struct MatchReport {
    struct Contestant {
        std::string name;
        Effort effort{};

        double millisecondsPerMove() const { return perMove(1000 * effort.time.count()); }
        double nodesPerMove() const { return perMove(static_cast<double>(effort.nodes)); }
        double perMove(double total) const {
            return effort.moves == 0 ? 0 : total / static_cast<double>(effort.moves);
        }
    };

    MatchResult result;
    std::array<Contestant, 2> players;

    static MatchReport of(const MatchScore& score, const PlayerSpec& first,
                          const PlayerSpec& second);

    std::string toText() const;
};

/// A match between two players that specs name. The limits are for each move.
MatchReport reportOnMatch(const std::array<PlayerSpec, 2>& specs, const Engine& engine,
                          const SearchLimits& limits, const BotAllowance& bots,
                          const MatchOptions& options);

}  // namespace connect4
