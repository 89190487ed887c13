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
    /// The same in the opening. A strong level needs more there, or it would repeat its games.
    int openingNoise;
    /// It sees to the end of the game once no more than this many squares are empty.
    int exactWithin;
    std::string_view description;
};

constexpr auto STYLES = std::to_array<Style>({
    {1, 100, 30, 30, 0, "only minds its own discs"},
    {2, 70, 60, 60, 0, "blocks you, but often misses diagonals"},
    {2, 30, 30, 30, 0, "blocks most threats"},
    {4, 12, 28, 28, 0, "sees simple traps coming"},
    {4, 0, 11, 11, 0, "sets traps of its own"},
    {6, 0, 9, 9, 0, "plans three moves ahead"},
    {8, 0, 6, 13, 24, "counts out the ending"},
    {10, 0, 4, 12, 30, "plays the second half flawlessly"},
    {10, 0, 3, 8, 36, "can only be beaten in the opening"},
    {0, 0, 0, 0, INT32_MAX, "perfect, and lays traps"},
});

constexpr int DISCS_IN_THE_OPENING = 12;
/// Nobody feels the difference between a win in this many moves and one that takes a move longer.
constexpr int MOVES_OF_A_DISTANT_WIN = 9;
/// A loss or a draw that is nearer than this calls for the toughest defence.
constexpr int MOVES_OF_A_DISTANT_END = 12;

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

/// The best move, and the columns that are proven to score at least `least`.
std::vector<int> columnsScoring(int least, int best, const Board& board, const Engine& engine,
                                const Budget& budget) {
    std::vector<int> columns = board.legalColumns();
    std::erase_if(columns, [&](int column) {
        if (column == best) return false;
        return budget.isSpent() ||
               engine.solveWithin(board.after(column), -least, 1 - least, budget.left()) != -least;
    });
    return columns;
}

/// Moves that keep the result. For variety, a distant win may come a move later, and in the opening
/// a distant loss a move sooner. Otherwise they score as much as the best move and, unless that
/// wins, leave the opponent the most ways to go wrong.
std::vector<int> perfectColumns(const Choice& best, const Board& board, const Engine& engine,
                                const Budget& budget) {
    if (!best.verdict.score) return {best.column};
    const int score = *best.verdict.score;
    const int movesLeft =
        score == 0 ? board.emptySquares() / 2 : movesToWin(score, board.emptySquares());
    const bool varies =
        score > 0 ? movesLeft >= MOVES_OF_A_DISTANT_WIN
                  : movesLeft >= MOVES_OF_A_DISTANT_END && board.discCount() < DISCS_IN_THE_OPENING;
    if (varies) {
        const int least = outcomeOf(score - 1) == outcomeOf(score) ? score - 1 : score;
        return columnsScoring(least, best.column, board, engine, budget);
    }
    std::vector<int> columns = columnsScoring(score, best.column, board, engine, budget);
    if (score > 0 || columns.size() == 1) return columns;
    return highestRated(columns, [&](int column) {
        return waysToGoWrong(board.after(column), -outcomeOf(score), engine, budget);
    });
}

/// The columns that look best once the level's noise is added to their estimates.
std::vector<int> noisyBestColumns(const Style& style, const Analysis& analysis, const Board& board,
                                  Dice& dice) {
    const int noise = board.discCount() < DISCS_IN_THE_OPENING ? style.openingNoise : style.noise;
    return highestRated(board.legalColumns(), [&](int column) {
        const Verdict& verdict = verdictOn(analysis, column);
        return verdict.merit() + (verdict.isDecided() ? 0 : dice.below(noise + 1));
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
        const Choice best = engine.bestMove(board, limits);
        const Budget rest(budget.left(SHARE_FOR_EQUAL_MOVES));
        const int column = dice.pick(perfectColumns(best, board, engine, rest));
        if (column == best.column) return best;
        const int score = best.verdict.score.value();
        const auto reply =
            engine.solveWithin(board.after(column), -score, 1 - score, budget.left());
        return reply ? Choice{column, {-*reply, 0, board.emptySquares()}} : best;
    }

    const Analysis analysis = engine.estimate(board, style.depth, limits, seesDiagonals);
    const int column = dice.pick(noisyBestColumns(style, analysis, board, dice));
    const int wanted = std::min(style.depth, board.emptySquares());
    const bool cutShort = std::ranges::any_of(analysis, [&](const std::optional<Verdict>& each) {
        return each && !each->isDecided() && each->depth < wanted;
    });
    return {column, verdictOn(analysis, column), cutShort};
}

std::vector<int> sampleLevel(int number, const std::vector<int>& seeds, const Board& board,
                             const Engine& engine) {
    if (const Choice last = engine.lookAhead(board, 1); last.verdict.score) {
        return std::vector<int>(seeds.size(), last.column);
    }
    const Style& style = STYLES.at(number - 1);
    const bool exact = board.emptySquares() <= style.exactWithin;
    std::vector<int> best;
    if (exact) best = perfectColumns(engine.bestMove(board), board, engine, Budget({}));

    std::array<Analysis, 2> analyses;
    std::vector<int> columns;
    for (const int seed : seeds) {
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
