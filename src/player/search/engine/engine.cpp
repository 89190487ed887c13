#include "player/search/engine.hpp"

#include <algorithm>
#include <stdexcept>

#include "player/search/chance.hpp"
#include "player/search/engine/task.hpp"
#include "player/search/lookahead/lookahead.hpp"
#include "player/search/verdicts.hpp"

namespace connect4 {

using search::Bounds;
using search::Ranking;

namespace {

Verdict estimateOf(const Ranking::Move& move, int depth, const Board& board) {
    const int scaled = move.value * search::Network::forPlay().scalePercent / 100;
    const int points = search::isDecisive(move.value)
                           ? move.value
                           : scaled * VERDICT_POINTS_PER_LOG_ODDS / search::POINTS_PER_LOG_ODDS;
    // A depth that reaches the end would pass for that of a proof.
    return {std::nullopt, points, std::min(depth, std::max(1, board.emptySquares() - 1))};
}

/// A win or loss that the search for play has seen is seldom a slow one, and the solver finds the
/// score far sooner if it need only ask about quicker ones. An answer on the near edge of this
/// window proves nothing.
Bounds windowAround(int decisiveValue) {
    const int seen = search::scoreOfDecisive(decisiveValue);
    return seen > 0 ? Bounds{.lower = seen - 1} : Bounds{.upper = seen + 1};
}

bool isInside(int score, Bounds window) {
    return window.lower < score && score < window.upper;
}

}  // namespace

Engine::Engine(const EngineOptions& options) : shared_(std::make_shared<Shared>(options)) {
    if (options.hashMegabytes == 0 || options.hashMegabytes > (SIZE_MAX >> 21)) {
        throw std::invalid_argument("the size of the solver's table is out of range");
    }
    if (options.vectorPath > fastestVectorPath()) {
        throw std::invalid_argument("this processor lacks " + nameOf(options.vectorPath));
    }
}

Choice Engine::lookAhead(const Board& board, int depth, const SearchLimits& limits) const {
    Task task(*this, board, limits);
    return search::lookAhead(board, depth, task.watch);
}

Analysis Engine::estimate(const Board& board, int depth, const SearchLimits& limits,
                          bool seeDiagonals) const {
    Task task(*this, board, limits);
    return search::estimateColumns(board, depth, seeDiagonals, task.watch);
}

std::optional<int> Engine::solve(const Board& board, const SearchLimits& limits) const {
    return solveWithin(board, -Bounds::UNKNOWN, Bounds::UNKNOWN, limits);
}

std::optional<int> Engine::solveWeakly(const Board& board, const SearchLimits& limits) const {
    return solveWithin(board, -1, 1, limits);
}

std::optional<int> Engine::solveWithin(const Board& board, int lowest, int highest,
                                       const SearchLimits& limits) const {
    return solveWithLog(board, lowest, highest, limits, nullptr);
}

std::optional<int> Engine::solveWithLog(const Board& board, int lowest, int highest,
                                        const SearchLimits& limits, const SolveLog* log) const {
    if (lowest > highest) throw std::invalid_argument("the range of scores is empty");
    Task task(*this, board, limits);
    std::optional<int> score;
    task.attempt(1, [&] { score = task.solve(board, {lowest, highest}, log); });
    return score;
}

Choice Engine::bestMove(const Board& board, const SearchLimits& limits) const {
    Task task(*this, board, limits);
    Choice choice;
    const auto solveWithin = [&](Bounds window) {
        const int score = task.solve(board, window);
        if (!isInside(score, window)) return;
        choice = {task.moveThatScores(board, score), {score, 0, board.emptySquares()}};
    };
    if (task.attempt(task.shareForSolving(board), [&] { solveWithin({}); })) return choice;

    const Ranking ranking = task.rank(board, {centreFirstColumns(board)}, task.shareInTime());
    const Ranking::Move& best = ranking.moves.front();
    choice = {best.column, estimateOf(best, ranking.depth, board), true};
    if (search::isDecisive(best.value)) {
        task.attempt(task.shareInTime(), [&] { solveWithin(windowAround(best.value)); });
    }
    return choice;
}

Analysis Engine::analyze(const Board& board, const SearchLimits& limits,
                         const std::function<void(const Analysis&)>& onColumn) const {
    constexpr double SHARE_BEFORE_LAST_PROOFS = 0.9;
    Task task(*this, board, limits);
    Analysis analysis(board.rules().columns());
    std::vector<int> unsolved = centreFirstColumns(board);
    task.attempt(task.shareForSolving(board), [&] {
        for (; !unsolved.empty(); unsolved.erase(unsolved.begin())) {
            const int column = unsolved.front();
            analysis[column] = {task.scoreOfMove(board, column), 0, board.emptySquares()};
            if (onColumn) onColumn(analysis);
        }
    });
    if (unsolved.empty()) return analysis;

    Ranking ranking =
        task.rank(board, {unsolved, true}, task.shareInTime() * SHARE_BEFORE_LAST_PROOFS);
    for (const Ranking::Move& move : ranking.moves) {
        analysis[move.column] = estimateOf(move, ranking.depth, board);
    }
    // The quickest wins and losses are the cheapest to prove.
    std::ranges::sort(ranking.moves, {}, [](const auto& move) { return -std::abs(move.value); });
    for (const Ranking::Move& move : ranking.moves) {
        if (!search::isDecisive(move.value)) break;
        task.attempt(task.shareInTime(), [&] {
            const Bounds window = windowAround(move.value);
            const int score = task.scoreOfMove(board, move.column, window);
            if (isInside(score, window)) analysis[move.column] = {score, 0, board.emptySquares()};
        });
    }
    task.ruleOutQuickerWins(board, analysis);
    return analysis;
}

std::vector<int> Engine::bestLine(const Board& board, const SearchLimits& limits) const {
    Task task(*this, board, limits);
    std::vector<int> line;
    task.attempt(1, [&] {
        Board ahead = board;
        for (int score = task.solve(board); !ahead.isOver(); score = -score) {
            line.push_back(task.moveThatScores(ahead, score));
            ahead.drop(line.back());
        }
    });
    return line;
}

Engine Engine::countingApart() const {
    Engine apart = *this;
    apart.nodes_ = std::make_shared<Count>(0);
    return apart;
}

std::uint64_t Engine::nodes() const {
    return *nodes_;
}

}  // namespace connect4
