#include "player/search/levels.hpp"

#include <array>

#include "player/search/budget.hpp"
#include "player/search/threats.hpp"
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
    int vagueness;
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
        if (next.isOver()) continue;
        const std::optional<int> reply = engine.solveWeakly(next, budget.left());
        if (reply && -*reply < outcome) ++ways;
    }
    return ways;
}

/// The rest of the time is kept for the estimate. With much of a large board still empty, an
/// exact answer is so unlikely that the estimate gets most of it.
double classicShareForSolving(const Board& board) {
    return board.emptySquares() > 52 ? 0.25 : 0.8;
}

Analysis solveOrEstimate(const Board& board, const Engine& engine, const SearchLimits& limits) {
    const Budget budget(limits);
    const Budget solving(budget.left(classicShareForSolving(board)));
    Analysis analysis(board.rules().columns());
    Analysis estimates;
    for (const int column : centreFirstColumns(board)) {
        const Board next = board.after(column);
        std::optional<int> score = scoreIfFinished(next);
        if (!score && estimates.empty()) {
            if (const std::optional<int> reply = engine.solve(next, solving.left()))
                score = -*reply;
        }
        if (!score && estimates.empty())
            estimates = engine.estimate(board, board.emptySquares(), budget.left());
        analysis[column] = score ? Verdict{score, 0, board.emptySquares()} : estimates[column];
    }
    return analysis;
}

Analysis analysisIn(const Style& style, bool seesDiagonals, const Board& board,
                    const Engine& engine, const SearchLimits& limits) {
    return board.emptySquares() <= style.exactWithin
               ? solveOrEstimate(board, engine, limits)
               : engine.estimate(board, style.depth, limits, seesDiagonals);
}

/// The columns that look best to a level, between which only chance decides.
std::vector<int> favouritesIn(const Style& style, const Analysis& analysis, Dice& dice,
                              const Board& board, const Engine& engine, const Budget& budget) {
    std::vector<int> best = highestRated(board.legalColumns(), [&](int column) {
        const Verdict& verdict = verdictOn(analysis, column);
        return verdict.merit() + (verdict.isDecided() ? 0 : dice.below(style.vagueness + 1));
    });
    const std::optional<int> score = verdictOn(analysis, best.front()).score;
    if (board.emptySquares() <= style.exactWithin && score && *score <= 0 && best.size() > 1) {
        best = highestRated(best, [&](int column) {
            return waysToGoWrong(board.after(column), -outcomeOf(*score), engine, budget);
        });
    }
    return best;
}

}  // namespace

std::string_view describeLevel(int number) {
    return STYLES.at(number - 1).description;
}

Choice chooseAtLevel(int number, std::uint64_t seed, const Board& board, const Engine& engine,
                     const SearchLimits& limits) {
    if (const Choice glance = engine.lookAhead(board, 1); glance.verdict.score) return glance;

    const Style& style = STYLES.at(number - 1);
    const Budget budget(limits);
    Dice dice(seed, board);
    const bool exact = board.emptySquares() <= style.exactWithin;
    const bool seesDiagonals = dice.below(100) >= style.blindPercent;
    const Analysis analysis = analysisIn(style, seesDiagonals, board, engine, limits);

    const int column = dice.pick(favouritesIn(style, analysis, dice, board, engine, budget));
    const Verdict& verdict = verdictOn(analysis, column);
    const int wanted = exact ? board.emptySquares() : std::min(style.depth, board.emptySquares());
    const bool cutShort = std::ranges::any_of(analysis, [&](const std::optional<Verdict>& each) {
        return each && !each->isDecided() && each->depth < wanted;
    });
    return {column, verdict, cutShort};
}

Choice chooseAtDepth(int depth, const Board& board, const Engine& engine,
                     const SearchLimits& limits) {
    if (depth < board.emptySquares()) return engine.lookAhead(board, depth, limits);
    const Budget budget(limits);
    if (engine.solve(board, budget.left(classicShareForSolving(board)))) {
        if (const Choice choice = engine.bestMove(board, budget.left(0.5)); choice.verdict.score)
            return choice;
    }
    return engine.lookAhead(board, depth, budget.left());
}

std::vector<int> sampleLevel(int number, int seeds, const Board& board, const Engine& engine) {
    if (const Choice glance = engine.lookAhead(board, 1); glance.verdict.score) {
        return std::vector<int>(seeds, glance.column);
    }
    const Style& style = STYLES.at(number - 1);
    std::array<Analysis, 2> analyses;
    std::vector<int> favourites;
    std::vector<int> columns;
    for (int seed = 0; seed < seeds; ++seed) {
        Dice dice(seed, board);
        const bool seesDiagonals = dice.below(100) >= style.blindPercent;
        Analysis& analysis = analyses.at(seesDiagonals ? 1 : 0);
        if (analysis.empty()) analysis = analysisIn(style, seesDiagonals, board, engine, {});
        // Exact scores leave nothing to misjudge, so they have the same favourites for every seed.
        if (favourites.empty() || board.emptySquares() > style.exactWithin) {
            favourites = favouritesIn(style, analysis, dice, board, engine, Budget({}));
        }
        columns.push_back(dice.pick(favourites));
    }
    return columns;
}

}  // namespace connect4
