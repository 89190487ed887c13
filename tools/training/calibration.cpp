#include "calibration.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ranges>

#include "player/search/score.hpp"
#include "player/search/threats.hpp"
#include "self_play.hpp"

namespace connect4::training {

using namespace search;

namespace {

struct Forecast {
    int value;
    /// For the same side: 1, a half or 0.
    double result;

    double chance(int scalePercent) const {
        return 1 / (1 + std::exp(-value * scalePercent / (100.0 * POINTS_PER_LOG_ODDS)));
    }
};

/// The solver finishes the game, as it would in play.
void addForecasts(const Network& network, int depth, Dice& dice, std::vector<Forecast>& forecasts) {
    constexpr int EMPTIES_TO_SOLVE = 26;
    constexpr std::size_t BYTES = std::size_t{6} << 20;
    const Rules rules = Subject::named("chances").pickRules(dice);
    Estimator estimator(network, rules, fastestVectorPath(), BYTES / 4);
    Watch watch;
    Board board = randomOpening(rules, dice);
    std::vector<int> values;
    int outcome = 0;
    while (outcome == 0 && board.emptySquares() > EMPTIES_TO_SOLVE) {
        const Ranking::Move best =
            estimator.rank(board, {centreFirstColumns(board), false, depth}, watch).moves.front();
        if (isDecisive(best.value)) {
            outcome = outcomeOf(best.value);
        } else {
            values.push_back(best.value);
            board.drop(best.column);
        }
    }
    if (outcome == 0) outcome = Solver::create(rules, BYTES, {})->solve(board, {-1, 1}, watch);
    for (const int value : values | std::views::reverse) {
        outcome = -outcome;
        forecasts.push_back({value, (outcome + 1) / 2.0});
    }
}

double squaredError(const std::vector<Forecast>& forecasts, int scalePercent) {
    double sum = 0;
    for (const Forecast& each : forecasts)
        sum += std::pow(each.chance(scalePercent) - each.result, 2);
    return sum;
}

void printReliability(const std::vector<Forecast>& forecasts, int scalePercent) {
    constexpr int BANDS = 10;
    for (int band = 0; band < BANDS; ++band) {
        int count = 0;
        double shown = 0;
        double scored = 0;
        for (const Forecast& each : forecasts) {
            const double chance = each.chance(scalePercent);
            if (std::min(static_cast<int>(chance * BANDS), BANDS - 1) != band) continue;
            ++count;
            shown += chance;
            scored += each.result;
        }
        if (count == 0) continue;
        fmt::print("{:6} positions shown as {:4.1f}% scored {:4.1f}%\n", count, 100 * shown / count,
                   100 * scored / count);
    }
}

}  // namespace

void calibrate(Network& network, int games, int depth) {
    Dice dice(games, 1);
    std::array<std::vector<Forecast>, 2> halves;
    for (int game = 0; game < games; ++game) addForecasts(network, depth, dice, halves[game % 2]);

    int best = 100;
    for (int scale = 50; scale <= 400; scale += 5) {
        if (squaredError(halves[0], scale) < squaredError(halves[0], best)) best = scale;
    }
    network.scalePercent = static_cast<std::int16_t>(best);
    fmt::print("Its log-odds are scaled by {}%\n", best);
    printReliability(halves[1], best);
}

}  // namespace connect4::training
