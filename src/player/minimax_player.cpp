#include "player/minimax_player.hpp"

#include <algorithm>
#include <set>
#include <stdexcept>

#include "player/search/levels.hpp"
#include "player/search/minimax.hpp"
#include "player/search/threats.hpp"

namespace connect4 {
namespace {

/// Up to here the plain recursion is instant. Deeper, the engine finds the same move much faster.
constexpr int DEEPEST_PLAIN_SEARCH = 4;

/// How promising a side's discs look, by the table of winning lines.
int pointsOf(const Board& board, Side side) {
    int points = 0;
    const int columns = board.rules().columns();
    for (int column = (columns - 1) / 2; column <= columns / 2; ++column) {
        for (const auto& row : board.grid()) {
            if (row[column] == board.player(side)) points += POINTS_PER_CENTRE_DISC;
        }
    }
    std::set<Square> threats;
    for (const Line& line : board.winningLines().all()) {
        int own = 0;
        int empty = 0;
        Square gap;
        for (const Square square : line) {
            if (board.at(square) == board.player(side)) {
                ++own;
            } else if (board.at(square) == nullptr) {
                ++empty;
                gap = square;
            }
        }
        const bool stillOpen = own + empty == board.rules().toConnect();
        if (stillOpen && own >= 2) points += POINTS_PER_OPEN_LINE;
        if (stillOpen && empty == 1) threats.insert(gap);
    }
    for (const Square threat : threats) {
        points += POINTS_PER_THREAT + (rowFallsTo(board, side, threat.row) ? POINTS_FOR_PARITY : 0);
    }
    return points;
}

/// What a position is worth to `me` without looking further.
int evaluate(const Board& board, Side me) {
    if (!board.isOver()) return pointsOf(board, me) - pointsOf(board, opponentOf(me));
    if (!board.winner()) return 0;
    const int win = valueOfWinningNow(board.emptySquares() + 1);
    return board.winner() == me ? win : -win;
}

struct Best {
    int value;
    int column = 0;
};

/// One search. It makes each move on its one Board and takes it back, so no tree is in memory.
struct Minimax {
    Board board;
    Pruning pruning;
    MinimaxTrace& trace;
    Side me = board.sideToMove();
    std::vector<int> order = centreFirstColumns(board);

    /// I take the highest value and my opponent the lowest, until the depth cutoff.
    Best search(int depth, Window window) {
        trace.enter(board, window);
        if (depth == 0 || board.isOver()) return {trace.leave(evaluate(board, me))};

        const bool myTurn = board.sideToMove() == me;
        Best best{myTurn ? -BEYOND_ANY_VALUE : BEYOND_ANY_VALUE};
        for (const int column : order) {
            if (!board.isLegal(column)) continue;
            board.drop(column);
            const int value = search(depth - 1, window).value;
            board.undo();
            if (myTurn ? value > best.value : value < best.value) best = {value, column};

            // Alpha-beta: once a side has a better choice higher up, the game never comes here.
            if (pruning == Pruning::NONE) continue;
            if (myTurn) window.alpha = std::max(window.alpha, value);
            if (!myTurn) window.beta = std::min(window.beta, value);
            if (window.alpha >= window.beta) break;
        }
        trace.leave(best.value);
        return best;
    }
};

}  // namespace

Choice plainMinimax(const Board& board, int cutoff, Pruning pruning, MinimaxTrace& trace) {
    Minimax minimax{board, pruning, trace};
    Choice choice;
    // Each depth tries the last one's best move first: that prunes most, and it settles ties.
    for (int depth = 1; depth <= cutoff; ++depth) {
        const Best best = minimax.search(depth, {});
        const auto place = std::ranges::find(minimax.order, best.column);
        std::rotate(minimax.order.begin(), place, place + 1);
        if (choice.verdict.score) continue;  // a proof holds at every greater depth
        choice = {best.column, verdictOfValue(best.value, depth, board.emptySquares())};
    }
    return choice;
}

MinimaxPlayer::MinimaxPlayer(int depth, Engine engine, SearchLimits limits)
    : depth_(depth), engine_(std::move(engine)), limits_(std::move(limits)) {
    if (depth < 1) throw std::invalid_argument("the depth must be at least 1");
}

MinimaxPlayer::MinimaxPlayer(Level level, Engine engine, SearchLimits limits)
    : level_(level), engine_(std::move(engine)), limits_(std::move(limits)) {
    if (level.number < Level::WEAKEST || level.number > Level::PERFECT) {
        throw std::invalid_argument("the level must be from 1 to 10");
    }
}

int MinimaxPlayer::suggestMove(const Board& board) {
    if (board.isOver()) throw std::invalid_argument("the game is over");
    if (level_) {
        lastChoice_ = chooseAtLevel(level_->number, level_->seed, board, engine_, limits_);
    } else if (depth_ >= board.emptySquares()) {
        lastChoice_ = engine_.bestMove(board, limits_);
    } else if (depth_ > DEEPEST_PLAIN_SEARCH) {
        lastChoice_ = engine_.lookAhead(board, depth_, limits_);
    } else {
        MinimaxTrace trace;
        lastChoice_ = plainMinimax(board, depth_, Pruning::ALPHA_BETA, trace);
        plainNodes_ += trace.nodes();
    }
    lastChoice_.column = blockIfLost(board, lastChoice_.column, lastChoice_.verdict);
    return lastChoice_.column;
}

}  // namespace connect4
