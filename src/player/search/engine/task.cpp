#include "player/search/engine/task.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "player/search/verdicts.hpp"

namespace connect4 {

using search::Bounds;
using search::Ranking;
using search::RankingWanted;

Engine::Task::Task(const Engine& engine, const Board& board, const SearchLimits& limits)
    : watch(limits), engine_(engine), moveTime_(limits.moveTime) {
    if (board.isOver()) throw std::invalid_argument("the game is over");
}

double Engine::Task::shareForSolving(const Board& board) const {
    if (board.rules() == Rules{}) return 0.8;
    // Out of its reach the solver still gets a little, since quick wins and pairings cost little.
    constexpr double EMPTIES_IN_A_MILLISECOND = 24;
    constexpr double EMPTIES_PER_DOUBLING = 1.75;
    const double doublings = std::log2(static_cast<double>(moveTime_.count()) + 1);
    const double reach = EMPTIES_IN_A_MILLISECOND + EMPTIES_PER_DOUBLING * doublings;
    return board.emptySquares() <= reach ? 0.7 : 0.1;
}

double Engine::Task::shareInTime() const {
    constexpr double SPARE_MILLISECONDS = 1.5;
    const auto whole = static_cast<double>(std::max<std::int64_t>(moveTime_.count(), 1));
    return std::max(0.5, 0.985 - SPARE_MILLISECONDS / whole);
}

int Engine::Task::solve(const Board& board, Bounds window, const SolveLog* log) {
    return engine_.shared_->solverFor(board.rules(), moveTime_.count() > 0)
        ->solve(board, window, watch, log);
}

int Engine::Task::scoreOfMove(const Board& board, int column, Bounds window) {
    const Board next = board.after(column);
    if (const std::optional<int> score = scoreIfFinished(next)) return *score;
    return -solve(next, {-window.upper, -window.lower});
}

int Engine::Task::moveThatScores(const Board& board, int score) {
    std::vector<int> columns = centreFirstColumns(board);
    const auto block = std::ranges::find(columns, firstBlockAmong(board, columns).value_or(-1));
    if (block != columns.end()) std::rotate(columns.begin(), block, block + 1);
    for (const int column : columns) {
        if (scoreOfMove(board, column, {score - 1, score}) >= score) return column;
    }
    throw std::logic_error("no move achieves the score of the position");
}

void Engine::Task::ruleOutQuickerWins(const Board& board, Analysis& analysis) {
    const int best = verdictOn(analysis, bestColumnOf(analysis)).score.value_or(0);
    if (best <= 0) return;
    for (const int column : board.legalColumns()) {
        Verdict& verdict = analysis[column].value();
        if (verdict.score) continue;
        verdict.depth = 1;
        attempt(shareInTime(), [&] {
            const int score = scoreOfMove(board, column, {.lower = best});
            verdict.depth = std::max(1, 2 * movesToWin(best, board.emptySquares()) - 3);
            if (score > best) verdict = {score, 0, board.emptySquares()};
        });
    }
}

Ranking Engine::Task::rank(const Board& board, const RankingWanted& wanted, double shareOfTime) {
    watch.allowShareOfTime(shareOfTime);
    return engine_.shared_->estimatorFor(board.rules())->rank(board, wanted, watch);
}

}  // namespace connect4
