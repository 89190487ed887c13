#include "features/coach/review/review.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include "player/search/budget.hpp"
#include "player/search/threats.hpp"

namespace connect4 {
namespace {

/// In points of the evaluation: about two good threats.
constexpr int CLEAR_LEAD = 50;
/// The share of the time that may go on exact grades before the rest are estimated.
constexpr double SHARE_FOR_SOLVING = 0.6;

/// Returns false if time ran out. `played` is the exact score of the move.
bool gradeExactly(ReviewedMove& move, int played, const Engine& engine, const Budget& budget) {
    const std::optional<int> best = engine.solve(move.board, budget.left());
    if (!best) return false;
    move.played = {played};
    move.best = {best};
    move.bestColumn = move.column;
    if (*best == played) return true;
    const Choice choice = engine.bestMove(move.board, budget.left());
    move.bestColumn = choice.column;
    return choice.verdict.score.has_value();
}

void gradeByEstimate(ReviewedMove& move, const Engine& engine, const SearchLimits& limits) {
    const Analysis analysis = engine.analyze(move.board, limits);
    move.bestColumn = bestColumnOf(analysis);
    move.best = verdictOnPosition(move.board, analysis);
    move.played = verdictOn(analysis, move.column);
    if (move.played.merit() == move.best.merit()) move.bestColumn = move.column;
}

std::optional<int> scoreOfLastMove(const Board& game, const Engine& engine, const Budget& budget) {
    if (game.isOver()) return scoreIfFinished(game);
    const std::optional<int> reply = engine.solve(game, budget.left());
    return reply ? std::optional(-*reply) : std::nullopt;
}

/// The loser's last bad move that let a plan in. Failing that, the move from which on the winner
/// always had one with no quiet move.
std::optional<std::size_t> losersLessonIn(const std::vector<ReviewedMove>& moves, Side loser,
                                          const SearchLimits& limits) {
    std::optional<std::size_t> pointOfNoReturn;
    std::optional<std::size_t> lateSlip;
    bool unstoppable = true;
    for (std::size_t i = moves.size(); i-- > 0;) {
        const ReviewedMove& move = moves[i];
        if (move.side() != loser || move.given) continue;
        const Board next = move.board.after(move.column);
        unstoppable =
            unstoppable && findPlan(next, centreFirstColumns(next), Outcome::WIN, 0, limits);
        if (unstoppable) pointOfNoReturn = i;
        if (move.judgement < Judgement::MISTAKE || !hasNearPlan(next, limits)) continue;
        if (move.isMistake()) return i;
        if (!lateSlip) lateSlip = i;
    }
    return lateSlip ? lateSlip : pointOfNoReturn;
}

/// A win teaches more than a draw, and a near plan more than a far one.
bool teachesMore(const Reason& punishment, const Reason& better) {
    if (!punishment.plan) return false;
    if (!better.plan || better.plan->goal != Outcome::WIN) return true;
    return punishment.plan->line.size() < better.plan->line.size();
}

}  // namespace

Outcome likelyOutcome(const Verdict& verdict) {
    return outcomeOfScore(verdict.score.value_or(verdict.estimate / CLEAR_LEAD));
}

Grade ReviewedMove::grade() const {
    if (played.merit() == best.merit()) return Grade::BEST;
    // Two estimates on either side of the line for a clear lead may still be close.
    const bool close = isEstimate() && best.merit() - played.merit() < CLEAR_LEAD / 2;
    if (close || likelyOutcome(played) == likelyOutcome(best)) return Grade::KEPT_RESULT;
    return likelyOutcome(best) == Outcome::WIN ? Grade::THREW_WIN : Grade::THREW_DRAW;
}

std::optional<int> Review::accuracy(Side side) const {
    static constexpr std::array POINTS{100, 80, 50, 20, 0};
    int count = 0;
    int points = 0;
    for (const ReviewedMove& move : moves) {
        const bool allLoseAtOnce =
            move.best.score.value_or(0) < 0 &&
            movesToWin(move.best.score.value_or(0), move.board.emptySquares()) == 1;
        if (move.side() != side || move.given || allLoseAtOnce) continue;
        ++count;
        points += POINTS.at(static_cast<std::size_t>(move.judgement));
    }
    if (count == 0) return std::nullopt;
    return points / count;
}

std::optional<std::size_t> Review::decidingMove() const {
    for (std::size_t i = moves.size(); i-- > 0;) {
        if (moves[i].isMistake()) return i;
    }
    return std::nullopt;
}

std::vector<std::size_t> Review::keyMoments(std::optional<Side> person) const {
    constexpr std::size_t MOST = 3;
    if (!person && losersLesson) person = moves[*losersLesson].side();
    const std::optional<std::size_t> deciding = decidingMove();
    std::vector<std::size_t> moments;
    for (std::size_t i = 0; i < moves.size(); ++i) {
        const bool faulty = !moves[i].given && moves[i].judgement >= Judgement::INACCURACY;
        if (faulty || i == losersLesson) moments.push_back(i);
    }
    std::ranges::sort(moments, std::greater{}, [&](std::size_t i) {
        return std::tuple(moves[i].side() == person, i == losersLesson, moves[i].judgement,
                          i == deciding, i);
    });
    moments.resize(std::min(moments.size(), MOST));
    if (losersLesson && std::ranges::count(moments, *losersLesson) == 0)
        moments.back() = *losersLesson;
    return moments;
}

Review reviewGame(const Board& game, const Engine& engine, const SearchLimits& limits,
                  std::size_t given) {
    const Budget whole(limits);
    const Budget solving(whole.left(SHARE_FOR_SOLVING));
    Review review;
    // From the end backwards: each score is that of the move before, and fills the table for it.
    std::optional<int> played = scoreOfLastMove(game, engine, solving);
    for (Board board = game; !board.moves().empty();) {
        const int column = board.moves().back();
        board.undo();
        ReviewedMove move{.board = board, .column = column, .given = board.moves().size() < given};
        if (played && gradeExactly(move, *played, engine, solving)) {
            played = -move.best.score.value();
        } else {
            played.reset();
            gradeByEstimate(move, engine,
                            whole.left(1 / static_cast<double>(board.moves().size() + 1)));
        }
        move.judgement = judge(move, whole.left());
        review.moves.push_back(std::move(move));
    }
    std::ranges::reverse(review.moves);
    if (const std::optional<Side> winner = game.winner()) {
        review.losersLesson = losersLessonIn(review.moves, opponentOf(*winner), whole.left());
    }
    return review;
}

Lesson lessonOf(const ReviewedMove& move, const Engine& engine, const SearchLimits& limits) {
    const Budget budget(limits);
    const auto explain = move.isMistake() ? teachMove : explainMove;
    Lesson lesson{explain(move.board, move.bestColumn, move.best, engine, budget.left(0.6))};
    lesson.point = lesson.better;

    const Board next = move.board.after(move.column);
    const int played = move.played.score.value_or(1);
    // With no plan for the win that was missed, the opponent's way to a draw shows what was lost.
    const bool showsDraw = played == 0 && move.isMistake() && !lesson.better.plan;
    if (next.isOver() || (played >= 0 && !showsDraw)) return lesson;
    lesson.punishment = explainResult(next, outcomeOfScore(-played), engine, budget.left());
    if (lesson.punishment && teachesMore(*lesson.punishment, lesson.better)) {
        lesson.isAboutPunishment = true;
        lesson.point = afterMove(move.column, *lesson.punishment);
    }
    return lesson;
}

Reason afterMove(int column, Reason answer) {
    answer.line.insert(answer.line.begin(), column);
    ++answer.shown;
    return answer;
}

}  // namespace connect4
