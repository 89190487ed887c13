#include "features/arena/varied_move.hpp"

#include <optional>
#include <vector>

#include "player/referee.hpp"
#include "player/search/budget.hpp"
#include "player/search/threats.hpp"
#include "player/search/verdicts.hpp"

namespace connect4 {
namespace {

/// Tries the columns in random order, so that most need not be solved at all.
int anyColumnOfScore(int score, int known, Dice& dice, const Board& board, const Engine& engine,
                     const Budget& budget) {
    std::vector<int> untried = board.legalColumns();
    while (true) {
        const int column = dice.pick(untried);
        if (column == known) return column;
        const Board next = board.after(column);
        const bool achieves =
            next.isOver() ? scoreIfFinished(next) == score
                          : engine.solveWithin(next, -score, -score + 1, budget.left()) == -score;
        if (achieves) return column;
        std::erase(untried, column);
    }
}

/// The columns that get the same verdict as the chosen one, from a search as deep.
std::vector<int> columnsValuedLike(const Choice& choice, const Board& board, const Engine& engine,
                                   const SearchLimits& limits) {
    const Verdict& best = choice.verdict;
    const Analysis analysis = engine.estimate(board, best.depth, limits);
    std::vector<int> columns = board.legalColumns();
    std::erase_if(columns, [&](int column) {
        const Verdict& verdict = verdictOn(analysis, column);
        const bool comparable =
            best.score ? verdict.score.has_value() : verdict.depth == best.depth;
        return column != choice.column && (!comparable || verdict.merit() != best.merit());
    });
    return columns;
}

}  // namespace

Choice variedMove(const PlayerSpec& spec, Dice dice, const Board& board, const Engine& engine,
                  const SearchLimits& limits) {
    const Budget budget(limits);
    const PlayerSpec varied = spec.variedBy(dice.next());
    Choice choice = refereedMove(*varied.makeComputer(engine, {}), board, limits);
    if (varied.seed || choice.cutShort) return choice;

    const std::optional<int> score = choice.verdict.score;
    const int column = score && choice.verdict.depth >= board.emptySquares()
                           ? anyColumnOfScore(*score, choice.column, dice, board, engine, budget)
                           : dice.pick(columnsValuedLike(choice, board, engine, budget.left()));
    choice.column = blockIfLost(board, column, choice.verdict);
    return choice;
}

}  // namespace connect4
