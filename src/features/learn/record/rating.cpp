#include "features/learn/record/rating.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <utility>

#include "player/match.hpp"
#include "player/minimax_player.hpp"

namespace connect4::learn {
namespace {

constexpr double ELO_OF_FIRST_LEVEL = 1000;
/// Of levels 2 to 10 against the level below, as measured in docs/playing.md.
constexpr std::array SCORES_ON_THE_LADDER{0.730, 0.776, 0.675, 0.682, 0.654,
                                          0.678, 0.736, 0.669, 0.680};
constexpr double ELO_PER_LOG_ODDS = 400 / std::numbers::ln10;
constexpr double DEVIATIONS_FOR_95 = 1.96;
/// What is assumed before any game: so wide that a few results outweigh it.
constexpr double DEVIATION_OF_A_NEWCOMER = 800 / DEVIATIONS_FOR_95;
/// People improve, so older games say little.
constexpr std::size_t GAMES_IN_A_RATING = 30;
constexpr std::size_t GAMES_IN_A_RUN = 3;

std::vector<PastGame> latestRated(const std::vector<PastGame>& games, std::size_t most) {
    std::vector<PastGame> rated;
    for (const PastGame& game : games) {
        if (game.rated && rated.size() < most) rated.push_back(game);
    }
    return rated;
}

/// The logarithm of the chance of these results at this strength. A draw is half a win.
double logLikelihood(double elo, const std::vector<PastGame>& games) {
    double sum = 0;
    for (const PastGame& game : games) {
        const double lead = (elo - eloOfLevel(game.level)) / ELO_PER_LOG_ODDS;
        const double points = (static_cast<int>(game.outcome) + 1) / 2.0;
        sum += points * lead - std::log1p(std::exp(lead));
    }
    return sum;
}

}  // namespace

double eloOfLevel(int level) {
    double elo = ELO_OF_FIRST_LEVEL;
    for (int below = Level::WEAKEST; below < level; ++below) {
        elo += eloDifference(SCORES_ON_THE_LADDER.at(below - Level::WEAKEST));
    }
    return elo;
}

int levelNearest(double elo) {
    int level = Level::WEAKEST;
    while (level < Level::PERFECT && 2 * elo > eloOfLevel(level) + eloOfLevel(level + 1)) ++level;
    return level;
}

std::optional<Rating> ratePerson(const std::vector<PastGame>& games) {
    const std::vector<PastGame> rated = latestRated(games, GAMES_IN_A_RATING);
    if (rated.empty()) return std::nullopt;
    // Weigh each possible strength by how likely it was before the games, and how well it explains
    // them. The rating is the weighted mean.
    constexpr int STEPS_EACH_WAY = 150;
    constexpr double DEVIATIONS_A_STEP = 0.04;
    double total = 0;
    double sum = 0;
    double squares = 0;
    for (int step = -STEPS_EACH_WAY; step <= STEPS_EACH_WAY; ++step) {
        const double deviations = step * DEVIATIONS_A_STEP;
        const double elo = eloOfLevel(LEVEL_TO_BEGIN_WITH) + deviations * DEVIATION_OF_A_NEWCOMER;
        const double weight = std::exp(logLikelihood(elo, rated) - deviations * deviations / 2);
        total += weight;
        sum += weight * elo;
        squares += weight * elo * elo;
    }
    const double mean = sum / total;
    return Rating{mean, DEVIATIONS_FOR_95 * std::sqrt(squares / total - mean * mean),
                  static_cast<int>(rated.size())};
}

std::optional<PastGame> endOfRun(const std::vector<PastGame>& games) {
    const std::vector<PastGame> run = latestRated(games, GAMES_IN_A_RUN);
    if (run.size() < GAMES_IN_A_RUN || run[0].outcome == Outcome::DRAW) return std::nullopt;
    const bool alike = std::ranges::all_of(run, [&](const PastGame& game) {
        return game.level == run[0].level && game.outcome == run[0].outcome;
    });
    return alike ? std::optional(run[0]) : std::nullopt;
}

std::optional<int> suitableLevel(const std::vector<PastGame>& games) {
    const std::optional<Rating> rating = ratePerson(games);
    if (!rating) return std::nullopt;
    int withinReach = LEVEL_TO_BEGIN_WITH;
    for (const PastGame& game : latestRated(games, GAMES_IN_A_RATING)) {
        if (game.outcome == Outcome::WIN) withinReach = std::max(withinReach, game.level + 1);
        if (game.outcome == Outcome::DRAW) withinReach = std::max(withinReach, game.level);
    }
    int level = std::min(levelNearest(rating->elo), withinReach);
    if (const std::optional<PastGame> run = endOfRun(games)) {
        level = run->outcome == Outcome::WIN ? std::max(level, run->level + 1)
                                             : std::min(level, run->level - 1);
    }
    return std::clamp(level, Level::WEAKEST, Level::PERFECT);
}

}  // namespace connect4::learn
