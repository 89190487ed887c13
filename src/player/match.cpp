#include "player/match.hpp"

#include <algorithm>
#include <cmath>

#include "features/arena/tournament/match_score.hpp"

namespace connect4 {

double MatchResult::score() const {
    return games() == 0 ? 0.5 : (wins + 0.5 * draws) / games();
}

MatchResult::Interval MatchResult::scoreInterval() const {
    // Wilson's interval, which stays honest for a clean sweep, with the variance that draws leave.
    constexpr double Z = 1.959964;
    if (games() == 0) return {};
    const double n = games();
    const double variance = std::max(0.0, score() * (1 - score()) - 0.25 * draws / n);
    const double centre = score() + Z * Z / (2 * n);
    const double margin = Z * std::sqrt(variance / n + Z * Z / (4 * n * n));
    const double scale = 1 + Z * Z / n;
    return {wins + draws == 0 ? 0 : (centre - margin) / scale,
            losses + draws == 0 ? 1 : (centre + margin) / scale};
}

double eloDifference(double score) {
    if (score <= 0 || score >= 1) return score <= 0 ? -HUGE_VAL : HUGE_VAL;
    return 400 * std::log10(score / (1 - score));
}

MatchResult playMatch(const PlayerFactory& first, const PlayerFactory& second,
                      const MatchOptions& options) {
    MatchScore score;
    score.play({first, second}, options);
    return score.result();
}

}  // namespace connect4
