#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "player/search/network/network.hpp"
#include "player/search/score.hpp"
#include "subject.hpp"

namespace connect4::training {
namespace {

/// Mostly connect 4 and 5 on the boards that people play, and now and then any rules.
Rules rulesToPlay(Dice& dice) {
    static const std::vector<Rules> COMMON{{7, 6}, {7, 6}, {8, 7},  {9, 7},    {9, 7},
                                           {8, 8}, {9, 6}, {10, 7}, {9, 6, 5}, {9, 5}};
    if (dice.below(100) < 60) return dice.pick(COMMON);
    if (dice.below(100) < 70) return {7 + dice.below(6), 6 + dice.below(4), 4 + dice.below(2)};
    return {6 + dice.below(7), 4 + dice.below(6), dice.pick(std::vector{3, 4, 4, 4, 4, 5, 6}),
            dice.below(5) != 0};
}

/// 7x6, and the other boards that a solver can finish.
Rules rulesToSolve(Dice& dice) {
    static const std::vector<Rules> OTHERS{{9, 4}, {10, 4}, {11, 4}, {8, 5}, {8, 5}, {9, 5},
                                           {9, 5}, {8, 6},  {8, 6},  {6, 7}, {7, 7}, {6, 8}};
    return dice.below(2) == 0 ? Rules{} : dice.pick(OTHERS);
}

/// From -1 for a loss to 1 for a win, with the cross-entropy as the loss.
constexpr Subject CHANCES{
    rulesToPlay,
    20,
    1,
    5,
    [](int score) { return static_cast<float>(score); },
    [](float points) { return std::tanh(points / (2 * search::POINTS_PER_LOG_ODDS)); },
    [](float predicted, float label) { return (predicted - label) / 2; }};

/// The score, with a wider step between a win and a draw. Large errors count less than their
/// square, since a quick win that was overlooked says little about the rest. The solver's trees are
/// full of poor moves, so its games have many random ones.
constexpr Subject SCORES{
    rulesToSolve,
    22,
    ScoreBounds::UNKNOWN,
    20,
    [](int score) {
        return static_cast<float>(search::pointsOfScore(score)) / search::POINTS_PER_LOG_ODDS;
    },
    [](float points) { return points / search::POINTS_PER_LOG_ODDS; },
    [](float predicted, float label) { return std::clamp(predicted - label, -1.0F, 1.0F); }};

}  // namespace

const Subject& Subject::named(const std::string& name) {
    if (name == "chances") return CHANCES;
    if (name == "scores") return SCORES;
    throw std::invalid_argument("the subject must be chances or scores");
}

}  // namespace connect4::training
