#include "features/arena/tournament/ratings.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <utility>

namespace connect4::arena {
namespace {

using RatingMatrix = std::vector<std::vector<double>>;

constexpr double ELO_PER_LOG_ODDS = 400 / std::numbers::ln10;
constexpr double DEVIATIONS_FOR_95 = 1.959964;

/// The dispersion is the variance of the results over that of independent games with no draws. It
/// is 2 if both games of an opening always go to the same player. The prior lies halfway, and has
/// the weight of eight even games.
constexpr double PRIOR_DISPERSION = 1.5;
constexpr double PRIOR_WEIGHT = 2;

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

/// An encounter, with its expected score under the current ratings.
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

    /// The sum of the squared residuals of its openings, and its expected value for independent
    /// games.
    std::pair<double, double> dispersion() const {
        double squares = 0;
        for (std::size_t i = 0; i < halfPoints.size(); i += 2) {
            double residual = halfPoints[i] / 2.0 - expected;
            if (i + 1 < halfPoints.size()) residual += halfPoints[i + 1] / 2.0 - expected;
            squares += residual * residual;
        }
        // The ratings were fitted to these results, which makes the residuals too small.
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

    /// The variance is a sandwich estimate: each pair's dispersion, weighted by how much that pair
    /// moves the player's rating.
    std::vector<EloRating> ratings() const {
        const RatingMatrix response = inverseInformation();
        const double usual = overallDispersion();
        std::vector<double> variances(strengths_.size());
        for (const RatedPair& pair : pairs_) {
            const auto [seen, expected] = pair.dispersion();
            const double dispersion = (seen + PRIOR_WEIGHT * usual) / (expected + PRIOR_WEIGHT);
            for (std::size_t i = 0; i < variances.size(); ++i) {
                const double influence = response[i][pair.a] - response[i][pair.b];
                variances[i] += influence * influence * pair.information() * dispersion;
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

    /// Adds as many draws to each pair as its leverage, which is from 0 to 1.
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

    /// Returns the length of the full step. The step that is taken is cut to a length of 1.
    double takeNewtonStep() {
        std::vector<double> gradient(strengths_.size());
        for (const RatedPair& pair : pairs_) {
            const double points =
                pair.games * (pair.score - pair.expected) + pair.addedDraws * (0.5 - pair.expected);
            gradient[pair.a] += points;
            gradient[pair.b] -= points;
        }
        std::vector<double> step;
        double longest = 0;
        for (const std::vector<double>& row : inverseInformation()) {
            step.push_back(std::inner_product(row.begin(), row.end(), gradient.begin(), 0.0));
            longest = std::max(longest, std::abs(step.back()));
        }
        for (std::size_t i = 0; i < step.size(); ++i) {
            strengths_[i] += step[i] / std::max(1.0, longest);
        }
        return longest;
    }

    double overallDispersion() const {
        double seen = PRIOR_WEIGHT * PRIOR_DISPERSION;
        double expected = PRIOR_WEIGHT;
        for (const RatedPair& pair : pairs_) {
            const auto [ownSeen, ownExpected] = pair.dispersion();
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

}  // namespace connect4::arena
