#include "player/search/column_scores.hpp"

#include "player/search/budget.hpp"
#include "player/search/threats.hpp"
#include "player/search/verdicts.hpp"

namespace connect4 {

std::optional<ColumnScores> scoreEveryColumn(const Board& board, const SearchLimits& limits,
                                             Solution solution, const ReplySolver& solveReply) {
    const Budget budget(limits);
    ColumnScores scores(board.rules().columns());
    for (const int column : centreFirstColumns(board)) {
        const Board next = board.after(column);
        if (const std::optional<int> finish = scoreIfFinished(next)) {
            scores[column] = solution == Solution::WEAK ? outcomeOf(*finish) : *finish;
            continue;
        }
        const std::optional<int> reply = solveReply(next, column, budget.left());
        if (!reply) return std::nullopt;
        scores[column] = -*reply;
    }
    return scores;
}

std::optional<ColumnScores> scoreEveryColumn(const Board& board, const Engine& engine,
                                             const SearchLimits& limits) {
    return scoreEveryColumn(board, limits, Solution::EXACT,
                            [&](const Board& next, int /*column*/, const SearchLimits& left) {
                                return engine.solve(next, left);
                            });
}

}  // namespace connect4
