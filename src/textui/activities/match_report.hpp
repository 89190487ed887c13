#pragma once

#include <array>
#include <string>

#include "player/match.hpp"
#include "player/opponents/player_spec.hpp"

namespace connect4 {

struct MatchReport {
    struct Contestant {
        std::string name;
        double millisecondsPerMove = 0;
        double nodesPerMove = 0;
    };

    MatchResult result;
    std::array<Contestant, 2> players;

    std::string toText() const;
};

/// A match between two of the program's own players. The limits are for each move.
MatchReport reportOnMatch(const std::array<PlayerSpec, 2>& specs, EngineOptions engineOptions,
                          SearchLimits limits, const MatchOptions& options);

}  // namespace connect4
