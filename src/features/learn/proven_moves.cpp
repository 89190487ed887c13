#include "features/learn/proven_moves.hpp"

#include "player/search/budget.hpp"
#include "player/search/threats.hpp"
#include "player/support/errors.hpp"

namespace connect4::learn {
namespace {

constexpr int BEYOND_ANY_SCORE = winScore(Rules::MAX_COLUMNS * Rules::MAX_ROWS) + 1;

/// The move's score, clamped to the range.
int scoreWithin(const Board& board, int column, int lowest, int highest, const Engine& engine,
                const SearchLimits& limits) {
    const Board next = board.after(column);
    if (const std::optional<int> score = scoreIfFinished(next)) return *score;
    return -provenOrThrow(engine.solveWithin(next, -highest, -lowest, limits));
}

}  // namespace

Outcome outcomeOfMove(const Board& board, int column, const Engine& engine,
                      const SearchLimits& limits) {
    const Board next = board.after(column);
    if (const std::optional<int> score = scoreIfFinished(next)) return outcomeOfScore(*score);
    return outcomeOfScore(-provenOrThrow(engine.solveWeakly(next, limits)));
}

std::vector<int> stubbornMoves(const Board& board, int slack, const Engine& engine,
                               const SearchLimits& limits) {
    const Budget budget(limits);
    const std::vector<int> legal = board.legalColumns();
    if (const std::optional<int> block = firstBlockAmong(board, legal)) return {*block};
    const int mostConceded = slack - provenOrThrow(engine.solve(board, budget.left()));
    std::vector<int> columns;
    for (const int column : legal) {
        const int conceded = provenOrThrow(
            engine.solveWithin(board.after(column), mostConceded, mostConceded + 1, budget.left()));
        if (conceded <= mostConceded) columns.push_back(column);
    }
    return columns;
}

Advice adviceOnMove(const Board& board, int column, const Engine& engine,
                    const SearchLimits& limits) {
    const Budget budget(limits);
    const Analysis analysis = engine.analyze(board, budget.left(0.7));
    return {analysis, verdictOnPosition(board, analysis), column,
            explainMove(board, column, verdictOn(analysis, column), engine,
                        limitedTo(budget.left(), TIME_TO_EXPLAIN))};
}

bool keepsGoal(const Puzzle& puzzle, const Board& board, int column, const Engine& engine,
               const SearchLimits& limits) {
    const int needed = puzzle.scoreNeeded();
    return scoreWithin(board, column, needed - 1, needed, engine, limits) >= needed;
}

int stubbornDefence(const Puzzle& puzzle, const Board& board, const Engine& engine,
                    const SearchLimits& limits) {
    const Budget budget(limits);
    Analysis analysis(board.rules().columns());
    for (const int column : board.legalColumns()) {
        analysis[column] = {scoreWithin(board, column, -BEYOND_ANY_SCORE, -puzzle.scoreNeeded(),
                                        engine, budget.left())};
    }
    const int column = bestColumnOf(analysis);
    return blockIfLost(board, column, verdictOn(analysis, column));
}

Advice solutionOf(const Puzzle& puzzle, const Board& board, const Engine& engine,
                  const SearchLimits& limits) {
    const Budget budget(limits);
    const int needed = puzzle.scoreNeeded();
    if (puzzle.playFor > 1) {
        // Whoever must play on is better served by a plan than by the quickest win.
        Advice taught = teach(board, engine, budget.left(0.5));
        if (taught.ofMove().score >= needed) return taught;
    }
    Analysis analysis(board.rules().columns());
    for (const int column : board.legalColumns()) {
        const int score =
            scoreWithin(board, column, needed - 1, BEYOND_ANY_SCORE, engine, budget.left());
        if (score >= needed) analysis[column] = {score};
    }
    if (!analysis[bestColumnOf(analysis)]) throw OutOfTime("no move reaches this puzzle's goal");
    Advice advice = adviceFrom(board, analysis, engine, limitedTo(budget.left(), TIME_TO_EXPLAIN));
    // Whoever followed a slower plan would fail the puzzle.
    if (const auto& plan = advice.reason.plan;
        plan && puzzle.goal == Puzzle::Goal::WIN &&
        !finishesWithin(board, *plan, puzzle.movesLeft(board))) {
        advice.reason = immediateReason(board, advice.column);
        advice.reason.line =
            bestLineFrom(board, advice.column, advice.ofMove(), engine, budget.left());
    }
    return advice;
}

}  // namespace connect4::learn
