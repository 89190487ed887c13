#include "learner.hpp"

#include <algorithm>
#include <cmath>

namespace connect4::training {

using namespace search;

namespace {

using Channels = Weights<float>::Channels;

/// How one kind of weight is stored, and how large it may grow.
struct Scale {
    float unit;
    float largest;
    /// The spread of its random start.
    float spread;
};

constexpr Scale FEATURE_SCALE{Network::SUM_UNIT, 8, 0.03F};
constexpr Scale BIAS_SCALE{Network::SUM_UNIT, HIDDEN_CEILING, 0.1F};
constexpr Scale FACTOR_SCALE{Network::FACTOR_UNIT, Network::LARGEST_FACTOR, 0.15F};

/// Calls `visit(scale, weight...)` with the same weight of each of these.
template <class Visit, class... AnyWeights>
void forEachWeight(Visit visit, AnyWeights&... all) {
    const auto visitRow = [&](Scale scale, auto& first, auto&... others) {
        for (std::size_t i = 0; i < first.size(); ++i) visit(scale, first[i], others[i]...);
    };
    for (int i = 0; i < NUM_NETWORK_FEATURES; ++i) visitRow(FEATURE_SCALE, all.features[i]...);
    for (const SideRole role : {0, 1}) {
        for (int i = 0; i < HIDDEN; ++i) visitRow(FACTOR_SCALE, all.heads[role].hidden[i]...);
        visitRow(BIAS_SCALE, all.heads[role].bias...);
        visitRow(FACTOR_SCALE, all.heads[role].output...);
    }
}

void addTimes(Channels& sums, const Channels& more, float factor = 1) {
    Channels result;
    for (int i = 0; i < CHANNELS; ++i) result[i] = sums[i] + more[i] * factor;
    sums = result;
}

/// The role that holds each square, or NOBODY.
constexpr SideRole NOBODY = 2;
using Grid = std::array<std::array<SideRole, Rules::MAX_ROWS>, Rules::MAX_COLUMNS>;
using FeaturesByColumn = std::array<std::vector<std::uint16_t>, Rules::MAX_COLUMNS>;

void listLine(const SidewaysLine& line, const Grid& grid, const Rules& rules,
              FeaturesByColumn& features) {
    std::array<LineSquares, NOBODY + 1> held{};
    for (int i = 0; i < rules.toConnect(); ++i) {
        held[grid[line.square(i).column][line.square(i).row]] |= 1U << i;
    }
    for (const SideRole role : {0, 1}) {
        if (held[1 - role] != 0) continue;
        for (LineSquares rest = held[NOBODY]; rest != 0; rest &= rest - 1) {
            const int i = std::countr_zero(rest);
            features[line.left.column + i].push_back(line.featureAt(i, held[NOBODY], role, rules));
        }
    }
}

}  // namespace

Example exampleOf(const Board& board, const std::vector<SidewaysLine>& lines) {
    const Rules& rules = board.rules();
    Example example{{}, {}, roleOfMover(board.emptySquares())};
    thread_local FeaturesByColumn features;
    Grid grid{};
    for (int column = 0; column < rules.columns(); ++column) {
        grid[column].fill(NOBODY);
        Run run;
        const int height = board.height(column);
        for (int row = 0; row < height; ++row) {
            const bool movers = board.sideAt({column, row}) == board.sideToMove();
            const SideRole role = grid[column][row] = movers ? example.mover : 1 - example.mover;
            run = {role, role == run.role ? run.length + 1 : 1};
        }
        features[column].assign(1, feature::ofRoom(rules.rows() - height));
        if (const auto ofRun = run.featureAt(height, rules)) features[column].push_back(*ofRun);
    }
    for (const SidewaysLine& line : lines) listLine(line, grid, rules, features);
    for (int column = 0; column < rules.columns(); ++column) {
        example.features.insert(example.features.end(), features[column].begin(),
                                features[column].end());
        example.ends.push_back(example.features.size());
    }
    return example;
}

Learner::Learner(Dice& dice) {
    forEachWeight(
        [&](Scale scale, float& weight) {
            weight = scale.spread * static_cast<float>(dice.below(2001) - 1000) / 1000;
        },
        *weights_);
}

Learner::Learner(const Network& network) {
    forEachWeight([](Scale scale, float& weight,
                     std::int16_t stored) { weight = static_cast<float>(stored) / scale.unit; },
                  *weights_, network.weights);
}

void Learner::exportTo(Network& network) const {
    forEachWeight(
        [](Scale scale, float weight, std::int16_t& stored) {
            stored = static_cast<std::int16_t>(std::lround(weight * scale.unit));
        },
        *weights_, network.weights);
}

float Learner::study(const Example& example, const Subject& subject) {
    const std::size_t columns = example.ends.size();
    std::array<Channels, Rules::MAX_COLUMNS> sums{};
    Channels pooled{};
    for (std::size_t column = 0, at = 0; column < columns; ++column) {
        Channels sum{};
        for (; at < example.ends[column]; ++at)
            addTimes(sum, weights_->features[example.features[at]]);
        for (int i = 0; i < CHANNELS; ++i)
            pooled[i] += std::clamp<float>(sum[i], 0, CHANNEL_CEILING);
        sums[column] = sum;
    }

    const Floats::Head& head = weights_->heads[example.mover];
    std::array<float, HIDDEN> hidden = head.bias;
    float logOdds = 0;
    for (int unit = 0; unit < HIDDEN; ++unit) {
        for (int i = 0; i < CHANNELS; ++i) hidden[unit] += pooled[i] * head.hidden[unit][i];
        hidden[unit] = std::clamp<float>(hidden[unit], 0, HIDDEN_CEILING);
        logOdds += hidden[unit] * head.output[unit];
    }

    // The slope of the loss, passed back through each layer in turn.
    const float error =
        subject.slope(subject.labelOfPoints(logOdds * POINTS_PER_LOG_ODDS), example.target);
    Floats::Head& headSlope = gradient_->heads[example.mover];
    Channels pooledSlope{};
    for (int unit = 0; unit < HIDDEN; ++unit) {
        headSlope.output[unit] += error * hidden[unit];
        if (hidden[unit] <= 0 || hidden[unit] >= HIDDEN_CEILING) continue;
        const float slope = error * head.output[unit];
        headSlope.bias[unit] += slope;
        addTimes(headSlope.hidden[unit], pooled, slope);
        addTimes(pooledSlope, head.hidden[unit], slope);
    }
    for (std::size_t column = 0, at = 0; column < columns; ++column) {
        Channels slope;
        for (int i = 0; i < CHANNELS; ++i) {
            const float sum = sums[column][i];
            slope[i] = sum > 0 && sum < CHANNEL_CEILING ? pooledSlope[i] : 0;
        }
        for (; at < example.ends[column]; ++at)
            addTimes(gradient_->features[example.features[at]], slope);
    }
    return error * error;
}

void Learner::step(float rate) {
    constexpr float KEEP_MOMENTUM = 0.9F;
    constexpr float KEEP_VARIANCE = 0.999F;
    constexpr float MIN_VARIANCE = 1e-6F;
    const float warmedUp =
        rate * std::sqrt(1 - std::pow(KEEP_VARIANCE, static_cast<float>(++steps_)));
    forEachWeight(
        [=](Scale scale, float& weight, float& slope, float& momentum, float& variance) {
            momentum = KEEP_MOMENTUM * momentum + (1 - KEEP_MOMENTUM) * slope;
            variance = KEEP_VARIANCE * variance + (1 - KEEP_VARIANCE) * slope * slope;
            const float moved = weight - warmedUp * momentum / std::sqrt(variance + MIN_VARIANCE);
            weight = std::min(std::max(moved, -scale.largest), scale.largest);
            slope = 0;
        },
        *weights_, *gradient_, *momentum_, *variance_);
}

}  // namespace connect4::training
