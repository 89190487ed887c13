#include "player/search/column_scores.hpp"

#include "player/search/budget.hpp"
#include "player/search/threats.hpp"
#include "player/search/verdicts.hpp"

namespace connect4 {

std::optional<ColumnScores> scoreEveryColumn(const Board& board, const Engine& engine,
                                             const SearchLimits& limits, Solution solution) {
    const bool weak = solution == Solution::WEAK;
    const Budget budget(limits);
    ColumnScores scores(board.rules().columns());
    for (const int column : centreFirstColumns(board)) {
        const Board next = board.after(column);
        if (const std::optional<int> finish = scoreIfFinished(next)) {
            scores[column] = weak ? outcomeOf(*finish) : *finish;
            continue;
        }
        const std::optional<int> reply =
            weak ? engine.solveWeakly(next, budget.left()) : engine.solve(next, budget.left());
        if (!reply) return std::nullopt;
        scores[column] = -*reply;
    }
    return scores;
}

}  // namespace connect4
