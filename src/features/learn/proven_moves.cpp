#include "features/learn/proven_moves.hpp"

#include "player/search/budget.hpp"
#include "player/search/threats.hpp"
#include "player/support/errors.hpp"

namespace connect4 {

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

}  // namespace connect4
