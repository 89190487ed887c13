#include "player/search/levels.hpp"

#include <algorithm>
#include <array>

#include "player/search/budget.hpp"
#include "player/search/verdicts.hpp"
#include "player/support/dice.hpp"

namespace connect4 {
namespace {

/// How a level falls short of perfect play, in the ways that people do.
struct Style {
    /// How many single moves it looks ahead.
    int depth;
    /// The chance, on each move, that it overlooks the diagonals.
    int blindPercent;
    /// It misjudges each column by up to this many points, but never a win or loss that it sees.
    int noise;
    /// It sees to the end of the game once no more than this many squares are empty.
    int exactWithin;
    std::string_view description;
};

constexpr auto STYLES = std::to_array<Style>({
    {1, 100, 30, 0, "only minds its own discs"},
    {2, 70, 60, 0, "blocks you, but often misses diagonals"},
    {2, 30, 30, 0, "blocks most threats"},
    {4, 12, 28, 0, "sees simple traps coming"},
    {4, 0, 11, 0, "sets traps of its own"},
    {6, 0, 9, 0, "plans three moves ahead"},
    {8, 0, 6, 20, "counts out the ending"},
    {10, 0, 4, 28, "plays the second half flawlessly"},
    {10, 0, 3, 33, "can only be beaten in the opening"},
    {0, 0, 0, INT32_MAX, "perfect, and lays traps"},
});

/// The columns of `among` that have the highest rating.
template <class Rate>
std::vector<int> highestRated(const std::vector<int>& among, Rate rate) {
    std::vector<int> best;
    int highest = INT32_MIN;
    for (const int column : among) {
        const int rating = rate(column);
        if (rating > highest) best.clear();
        if (rating >= highest) best.push_back(column);
        highest = std::max(highest, rating);
    }
    return best;
}

/// How many of the moves on this board give away the `outcome` that the mover could have.
int waysToGoWrong(const Board& board, int outcome, const Engine& engine, const Budget& budget) {
    int ways = 0;
    for (const int column : board.legalColumns()) {
        const Board next = board.after(column);
        if (next.isOver() || budget.isSpent()) continue;
        const std::optional<int> reply = engine.solveWeakly(next, budget.left());
        if (reply && -*reply < outcome) ++ways;
    }
    return ways;
}

/// The columns that are proven to score as much as the best move. If that is not a win, only those
/// that leave the opponent the most ways to go wrong.
std::vector<int> perfectColumns(const Choice& best, const Board& board, const Engine& engine,
                                const Budget& budget) {
    if (!best.verdict.score) return {best.column};
    const int score = *best.verdict.score;
    std::vector<int> columns = board.legalColumns();
    std::erase_if(columns, [&](int column) {
        if (column == best.column) return false;
        return budget.isSpent() ||
               engine.solveWithin(board.after(column), -score, 1 - score, budget.left()) != -score;
    });
    if (score > 0 || columns.size() == 1) return columns;
    return highestRated(columns, [&](int column) {
        return waysToGoWrong(board.after(column), -outcomeOf(score), engine, budget);
    });
}

/// The columns that look best once the level's noise is added to their estimates.
std::vector<int> noisyBestColumns(const Style& style, const Analysis& analysis, const Board& board,
                                  Dice& dice) {
    return highestRated(board.legalColumns(), [&](int column) {
        const Verdict& verdict = verdictOn(analysis, column);
        return verdict.merit() + (verdict.isDecided() ? 0 : dice.below(style.noise + 1));
    });
}

}  // namespace

std::string_view describeLevel(int number) {
    return STYLES.at(number - 1).description;
}

Choice chooseAtLevel(int number, std::uint64_t seed, const Board& board, const Engine& engine,
                     const SearchLimits& limits) {
    // Every level takes a win in one, and the last square.
    if (const Choice last = engine.lookAhead(board, 1); last.verdict.score) return last;

    const Style& style = STYLES.at(number - 1);
    Dice dice(seed, board);
    const bool seesDiagonals = dice.below(100) >= style.blindPercent;
    if (board.emptySquares() <= style.exactWithin) {
        constexpr double SHARE_FOR_EQUAL_MOVES = 0.9;
        const Budget budget(limits);
        Choice best = engine.bestMove(board, limits);
        const Budget rest(budget.left(SHARE_FOR_EQUAL_MOVES));
        best.column = dice.pick(perfectColumns(best, board, engine, rest));
        return best;
    }

    const Analysis analysis = engine.estimate(board, style.depth, limits, seesDiagonals);
    const int column = dice.pick(noisyBestColumns(style, analysis, board, dice));
    const int wanted = std::min(style.depth, board.emptySquares());
    const bool cutShort = std::ranges::any_of(analysis, [&](const std::optional<Verdict>& each) {
        return each && !each->isDecided() && each->depth < wanted;
    });
    return {column, verdictOn(analysis, column), cutShort};
}

std::vector<int> sampleLevel(int number, int seeds, const Board& board, const Engine& engine) {
    if (const Choice last = engine.lookAhead(board, 1); last.verdict.score) {
        return std::vector<int>(seeds, last.column);
    }
    const Style& style = STYLES.at(number - 1);
    const bool exact = board.emptySquares() <= style.exactWithin;
    std::vector<int> best;
    if (exact) best = perfectColumns(engine.bestMove(board), board, engine, Budget({}));

    std::array<Analysis, 2> analyses;
    std::vector<int> columns;
    for (int seed = 0; seed < seeds; ++seed) {
        Dice dice(seed, board);
        const bool seesDiagonals = dice.below(100) >= style.blindPercent;
        if (!exact) {
            Analysis& analysis = analyses.at(seesDiagonals ? 1 : 0);
            if (analysis.empty()) analysis = engine.estimate(board, style.depth, {}, seesDiagonals);
            best = noisyBestColumns(style, analysis, board, dice);
        }
        columns.push_back(dice.pick(best));
    }
    return columns;
}

}  // namespace connect4
