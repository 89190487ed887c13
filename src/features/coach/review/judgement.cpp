#include "features/coach/review/judgement.hpp"

#include <algorithm>

#include "features/coach/review/review.hpp"
#include "player/search/threats.hpp"

namespace connect4 {
namespace {

/// Lengths of a win, in the winner's moves.
constexpr int IN_PLAIN_SIGHT = 2;
constexpr int WITHIN_REACH = 4;
constexpr int NEVER = 1000;
constexpr int NEAR_QUIET_MOVES = 1;

int movesUntil(Outcome outcome, const Verdict& verdict, const Board& board) {
    if (!verdict.score || outcomeOfScore(*verdict.score) != outcome) return NEVER;
    return movesToWin(*verdict.score, board.emptySquares());
}

Judgement judgeChangeOfResult(const ReviewedMove& move, const SearchLimits& limits) {
    const int loss = movesUntil(Outcome::LOSS, move.played, move.board);
    const int win = movesUntil(Outcome::WIN, move.best, move.board);
    if (std::min(loss, win) <= IN_PLAIN_SIGHT + 1) return Judgement::BLUNDER;
    const bool couldBeSeen = std::min(loss, win) <= WITHIN_REACH ||
                             (win != NEVER && hasNearPlan(move.board, limits)) ||
                             (loss != NEVER && hasNearPlan(move.board.after(move.column), limits));
    return couldBeSeen ? Judgement::MISTAKE : Judgement::INACCURACY;
}

Judgement judgeQuickerLoss(int played, int best) {
    if (played == 1 || (played <= IN_PLAIN_SIGHT && best >= played + 2)) return Judgement::BLUNDER;
    if (played <= WITHIN_REACH && best >= played + 3) return Judgement::MISTAKE;
    return best >= 2 * played ? Judgement::INACCURACY : Judgement::GOOD;
}

Judgement judgeSlowerWin(int played, int best) {
    if (best == 1) return Judgement::MISTAKE;
    return best <= WITHIN_REACH && played >= best + 3 ? Judgement::INACCURACY : Judgement::GOOD;
}

}  // namespace

bool hasNearPlan(const Board& board, const SearchLimits& limits) {
    return !board.isOver() &&
           findPlan(board, centreFirstColumns(board), Outcome::WIN, NEAR_QUIET_MOVES, limits);
}

Judgement judge(const ReviewedMove& move, const SearchLimits& limits) {
    if (move.grade() == Grade::BEST) return Judgement::BEST;
    if (move.grade() != Grade::KEPT_RESULT) return judgeChangeOfResult(move, limits);
    if (const int loss = movesUntil(Outcome::LOSS, move.played, move.board); loss != NEVER) {
        return judgeQuickerLoss(loss, movesUntil(Outcome::LOSS, move.best, move.board));
    }
    if (const int win = movesUntil(Outcome::WIN, move.best, move.board); win != NEVER) {
        return judgeSlowerWin(movesUntil(Outcome::WIN, move.played, move.board), win);
    }
    return Judgement::GOOD;
}

}  // namespace connect4
