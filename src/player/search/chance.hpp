// The points of a Verdict from Engine::bestMove or Engine::analyze, as a chance.
#pragma once

#include <algorithm>
#include <cmath>

namespace connect4 {

/// So many more points multiply the odds by e. It keeps them near the points of minimax in size.
inline constexpr int VERDICT_POINTS_PER_LOG_ODDS = 40;

/// The chance in percent that the side wins between strong players, a draw counting as half. It is
/// never 0 or 100, since it is not proven.
inline int chanceOfPoints(int points) {
    const double logOdds = static_cast<double>(points) / VERDICT_POINTS_PER_LOG_ODDS;
    return std::clamp(static_cast<int>(std::lround(100 / (1 + std::exp(-logOdds)))), 1, 99);
}

}  // namespace connect4
