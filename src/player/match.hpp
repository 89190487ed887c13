#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "player.hpp"

namespace connect4 {

/// Makes a fresh player for one game. Several threads may call it at once. A player that uses
/// chance should take it from `seed`, which is different for each opening.
using PlayerFactory = std::function<std::unique_ptr<Player>(std::uint64_t seed)>;

/// The score of a match, for the first player.
struct MatchResult {
    struct Effort {
        std::uint64_t moves = 0;
        std::chrono::duration<double> time{};
    };

    struct Interval {
        double low = 0;
        double high = 1;
    };

    int wins = 0;
    int draws = 0;
    int losses = 0;
    /// A message for each game that ended in an illegal column or an exception, a factory's too.
    std::vector<std::string> forfeits{};
    Effort first{};
    Effort second{};

    int games() const { return wins + draws + losses; }

    /// From 0 to 1, a draw counting half.
    double score() const;

    /// The true score lies in this range with 95% confidence.
    Interval scoreInterval() const;
};

/// The difference in Elo rating that predicts this score. Infinite for 0 and 1.
double eloDifference(double score);

struct MatchOptions {
    int games = 100;
    std::uint64_t seed = 1;
    Rules rules{};
    /// Random moves that begin each pair of games. The players take each side once.
    int openingMoves = 4;
    /// 0 for all cores. The result does not depend on it.
    int threads = 0;
    /// Called after each game, by one thread at a time.
    std::function<void(const MatchResult&)> onProgress{};
};

MatchResult playMatch(const PlayerFactory& first, const PlayerFactory& second,
                      const MatchOptions& options = {});

}  // namespace connect4
