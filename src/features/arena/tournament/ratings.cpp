#include "features/arena/tournament/ratings.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <utility>

namespace connect4 {
namespace {

using RatingMatrix = std::vector<std::vector<double>>;

constexpr double ELO_PER_LOG_ODDS = 400 / std::numbers::ln10;
constexpr double DEVIATIONS_FOR_95 = 1.959964;

/// Results scatter by 1 if games are independent and never drawn, and by 2 if the two games of an
/// opening always go to the same player. Until they show otherwise, something between is assumed,
/// with the weight of eight even games.
constexpr double ASSUMED_SCATTER = 1.5;
constexpr double WEIGHT_OF_ASSUMPTION = 2;

/// Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting.
RatingMatrix inverseOf(RatingMatrix matrix) {
    for (std::size_t k = 0; k < matrix.size(); ++k) {
        const double pivot = std::exchange(matrix[k][k], 1);
        for (double& entry : matrix[k]) entry /= pivot;
        for (std::size_t row = 0; row < matrix.size(); ++row) {
            if (row == k) continue;
            const double factor = std::exchange(matrix[row][k], 0);
            for (std::size_t i = 0; i < matrix.size(); ++i) matrix[row][i] -= factor * matrix[k][i];
        }
    }
    return matrix;
}

/// An encounter as the fit sees it.
struct RatedPair {
    explicit RatedPair(const Encounter& encounter)
        : a(encounter.players[0]),
          b(encounter.players[1]),
          halfPoints(encounter.halfPoints),
          games(static_cast<double>(encounter.differentGames)),
          score(std::accumulate(halfPoints.begin(), halfPoints.end(), 0.0) / 2 /
                static_cast<double>(halfPoints.size())) {}

    double varianceOfAGame() const { return expected * (1 - expected); }
    double information() const { return (games + addedDraws) * varianceOfAGame(); }

    /// The squared surprises of its openings, and what independent games would make of them.
    std::pair<double, double> scatter() const {
        double squares = 0;
        for (std::size_t i = 0; i < halfPoints.size(); i += 2) {
            double surprise = halfPoints[i] / 2.0 - expected;
            if (i + 1 < halfPoints.size()) surprise += halfPoints[i + 1] / 2.0 - expected;
            squares += surprise * surprise;
        }
        // The fit has bent towards these very results, which hides some of the surprise.
        const double unfitted = std::max(0.0, games - 2 * addedDraws);
        return {squares * games / static_cast<double>(halfPoints.size()),
                unfitted * varianceOfAGame()};
    }

    std::size_t a;
    std::size_t b;
    const std::vector<std::uint8_t>& halfPoints;
    /// Repeats tell nothing new, so they add to the score's accuracy no more than one game does.
    double games;
    double score;
    double expected = 0.5;
    double addedDraws = 0;
};

/// Maximum likelihood with Firth's correction, which keeps a clean sweep finite and takes out the
/// bias of few games. It amounts to adding about one drawn game a player, where it tells most.
class RatingFit {
public:
    RatingFit(std::size_t players, const std::vector<Encounter>& encounters)
        : pairs_(encounters.begin(), encounters.end()), strengths_(players) {
        constexpr int MAX_STEPS = 500;
        constexpr double CLOSE_ENOUGH = 1e-6;
        for (int steps = 0; steps < MAX_STEPS; ++steps) {
            addDraws();
            if (takeNewtonStep() < CLOSE_ENOUGH) break;
        }
    }

    /// The variance is a sandwich estimate: each pair's scatter, as it moves the player's rating.
    std::vector<EloRating> ratings() const {
        const RatingMatrix response = inverseInformation();
        const double usual = overallScatter();
        std::vector<double> variances(strengths_.size());
        for (const RatedPair& pair : pairs_) {
            const auto [seen, expected] = pair.scatter();
            const double scatter =
                (seen + WEIGHT_OF_ASSUMPTION * usual) / (expected + WEIGHT_OF_ASSUMPTION);
            for (std::size_t i = 0; i < variances.size(); ++i) {
                const double pull = response[i][pair.a] - response[i][pair.b];
                variances[i] += pull * pull * pair.information() * scatter;
            }
        }
        std::vector<EloRating> all(strengths_.size());
        for (std::size_t i = 0; i < all.size(); ++i) {
            all[i] = {ELO_PER_LOG_ODDS * strengths_[i],
                      ELO_PER_LOG_ODDS * DEVIATIONS_FOR_95 * std::sqrt(variances[i])};
        }
        return all;
    }

private:
    /// Games tell only differences. The constant in every entry holds the average at 0.
    RatingMatrix inverseInformation() const {
        const std::size_t size = strengths_.size();
        RatingMatrix matrix(size, std::vector(size, 1 / static_cast<double>(size)));
        for (const RatedPair& pair : pairs_) {
            matrix[pair.a][pair.a] += pair.information();
            matrix[pair.b][pair.b] += pair.information();
            matrix[pair.a][pair.b] -= pair.information();
            matrix[pair.b][pair.a] -= pair.information();
        }
        return inverseOf(std::move(matrix));
    }

    /// As many as the pair's leverage, which is from 0 to 1.
    void addDraws() {
        for (RatedPair& pair : pairs_) {
            pair.expected = 1 / (1 + std::exp(strengths_[pair.b] - strengths_[pair.a]));
            pair.addedDraws = 0;
        }
        const RatingMatrix inverse = inverseInformation();
        for (RatedPair& pair : pairs_) {
            pair.addedDraws =
                pair.information() *
                (inverse[pair.a][pair.a] + inverse[pair.b][pair.b] - 2 * inverse[pair.a][pair.b]);
        }
    }

    /// Returns the longest change that was called for. None that is made is longer than 1.
    double takeNewtonStep() {
        std::vector<double> surplus(strengths_.size());
        for (const RatedPair& pair : pairs_) {
            const double points =
                pair.games * (pair.score - pair.expected) + pair.addedDraws * (0.5 - pair.expected);
            surplus[pair.a] += points;
            surplus[pair.b] -= points;
        }
        std::vector<double> step;
        double longest = 0;
        for (const std::vector<double>& row : inverseInformation()) {
            step.push_back(std::inner_product(row.begin(), row.end(), surplus.begin(), 0.0));
            longest = std::max(longest, std::abs(step.back()));
        }
        for (std::size_t i = 0; i < step.size(); ++i) {
            strengths_[i] += step[i] / std::max(1.0, longest);
        }
        return longest;
    }

    double overallScatter() const {
        double seen = WEIGHT_OF_ASSUMPTION * ASSUMED_SCATTER;
        double expected = WEIGHT_OF_ASSUMPTION;
        for (const RatedPair& pair : pairs_) {
            const auto [ownSeen, ownExpected] = pair.scatter();
            seen += ownSeen;
            expected += ownExpected;
        }
        return seen / expected;
    }

    std::vector<RatedPair> pairs_;
    /// In natural log odds.
    std::vector<double> strengths_;
};

}  // namespace

std::vector<EloRating> ratePlayers(std::size_t players, const std::vector<Encounter>& encounters) {
    return RatingFit(players, encounters).ratings();
}

/// The mean and spread of the posterior under a normal prior, summed over a grid.
EloRating rateAgainst(const std::vector<ResultAgainst>& results, const EloRating& assumed) {
    constexpr int STEPS_EACH_WAY = 150;
    constexpr double DEVIATIONS_A_STEP = 0.04;
    std::vector<std::pair<double, double>> grid;
    for (int step = -STEPS_EACH_WAY; step <= STEPS_EACH_WAY; ++step) {
        const double deviations = step * DEVIATIONS_A_STEP;
        const double elo = assumed.elo + deviations * assumed.margin / DEVIATIONS_FOR_95;
        double logWeight = -deviations * deviations / 2;
        for (const ResultAgainst& result : results) {
            const double lead = (elo - result.elo) / ELO_PER_LOG_ODDS;
            logWeight += result.score * lead - std::log1p(std::exp(lead));
        }
        grid.emplace_back(logWeight, elo);
    }
    const double peak = std::ranges::max(grid).first;
    double total = 0;
    double sum = 0;
    double squares = 0;
    for (const auto& [logWeight, elo] : grid) {
        const double weight = std::exp(logWeight - peak);
        total += weight;
        sum += weight * elo;
        squares += weight * elo * elo;
    }
    const double mean = sum / total;
    return {mean, DEVIATIONS_FOR_95 * std::sqrt(std::max(0.0, squares / total - mean * mean))};
}

}  // namespace connect4
