#include "self_play.hpp"

#include <cmath>
#include <ranges>

#include "player/player.hpp"
#include "player/search/bits/position.hpp"
#include "player/search/score.hpp"

namespace connect4::training {

using namespace search;

namespace {

constexpr std::size_t TABLE_BYTES = std::size_t{512} << 10;
constexpr float LAMBDA = 0.7F;

/// The search never asks the network about a position with a win at once or only one safe move.
bool isQuiet(const Board& board) {
    const WideGeometry geo(board.rules());
    const Position<Bits128> position = positionOf(geo, board);
    const Bits128 threats = threatsOf(geo, position.opponent(), position.occupied);
    return winningMoves(geo, position) == 0 &&
           withoutLowestBit(safeMoves(geo, position.occupied, threats)) != 0;
}

struct Step {
    std::optional<Example> example;
    float value;
    /// Whether the label may draw on later ones: not if it is known, or a random move followed.
    bool blends;
};

}  // namespace

Board randomOpening(const Rules& rules, Dice& dice) {
    Board board = analysisBoard(rules);
    for (int moves = dice.below(rules.columns() + 2); moves > 0; --moves) {
        board.drop(dice.pick(board.legalColumns()));
        if (board.isOver()) board.undo();
    }
    return board;
}

SelfPlay::SelfPlay(const Subject& subject, const Network& network, const Rules& rules, int depth)
    : subject_(subject),
      rules_(rules),
      depth_(depth),
      lines_(sidewaysLinesOf(rules)),
      estimator_(network, rules, fastestVectorPath(), TABLE_BYTES),
      solver_(Solver::create(rules, TABLE_BYTES, {})) {}

float SelfPlay::labelOf(int value) const {
    if (!isDecisive(value)) return subject_.labelOfPoints(static_cast<float>(value));
    const int most = subject_.highestScore;
    return subject_.labelOfScore(std::clamp(scoreOfDecisive(value), -most, most));
}

std::vector<Example> SelfPlay::play(Dice& dice) {
    Watch watch;
    std::vector<Step> steps;
    Board board = randomOpening(rules_, dice);
    for (bool decided = false; !board.isOver() && !decided;) {
        const Ranking::Move best =
            estimator_.rank(board, {centreFirstColumns(board), false, depth_}, watch).moves.front();
        decided = isDecisive(best.value) && dice.below(2) == 0;
        const bool random = dice.below(100) < subject_.randomMovePercent;
        Step step{std::nullopt, labelOf(best.value), !random && !isDecisive(best.value)};
        if (isQuiet(board)) step.example = exampleOf(board, lines_);
        if (board.emptySquares() <= subject_.mostEmptiesToSolve) {
            const ScoreBounds window{-subject_.highestScore, subject_.highestScore};
            step.value = subject_.labelOfScore(solver_->solve(board, window, watch));
            step.blends = false;
        }
        steps.push_back(std::move(step));
        board.drop(random ? dice.pick(board.legalColumns()) : best.column);
    }

    std::vector<Example> examples;
    float label = -steps.back().value;
    for (Step& step : steps | std::views::reverse) {
        label = step.blends ? std::lerp(step.value, -label, LAMBDA) : step.value;
        if (!step.example) continue;
        step.example->target = label;
        examples.push_back(std::move(*step.example));
    }
    return examples;
}

}  // namespace connect4::training
