#include "features/coach/review/review.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <tuple>
#include <utility>

#include "player/search/budget.hpp"
#include "player/search/threats.hpp"

namespace connect4 {
namespace {

/// In points of the evaluation: about two good threats.
constexpr int CLEAR_LEAD = 50;
/// The share of the time that may go on exact scores before the rest are estimated.
constexpr double SHARE_FOR_SOLVING = 0.6;

/// The mover's chance in percent if the game goes on between people, a draw counting as half. A win
/// in one is certain, and the further off a win is, the more likely it is to be lost on the way.
double practicalChance(const Board& board, const Verdict& verdict) {
    constexpr double EVEN = 50;
    constexpr double LEAD_OF_A_DISTANT_WIN = 10;
    constexpr double KEPT_PER_MOVE = 0.85;
    // An estimate is for strong players, so it is scaled down to lie among the distant wins.
    constexpr double WEIGHT_OF_AN_ESTIMATE = 0.4;
    if (!verdict.score) {
        return EVEN + (WEIGHT_OF_AN_ESTIMATE * (chanceOfPoints(verdict.estimate) - EVEN));
    }
    if (*verdict.score == 0) return EVEN;
    const int moves = movesToWin(*verdict.score, board.emptySquares());
    const double lead = LEAD_OF_A_DISTANT_WIN +
                        ((EVEN - LEAD_OF_A_DISTANT_WIN) * std::pow(KEPT_PER_MOVE, moves - 1));
    return *verdict.score > 0 ? EVEN + lead : EVEN - lead;
}

/// `played` is the exact score of the move. Nothing if time runs out.
std::optional<ReviewedMove> reviewExactly(const Board& board, int column, int played,
                                          const Engine& engine, const Budget& budget) {
    const std::optional<int> best = engine.solve(board, budget.left());
    if (!best) return std::nullopt;
    if (*best == played) return ReviewedMove{board, column, {played}, column, {best}};
    const Choice choice = engine.bestMove(board, budget.left());
    if (choice.verdict.score != best) return std::nullopt;
    return ReviewedMove{board, column, {played}, choice.column, {best}};
}

/// A purpose that the played move has too does not say why another is better. A move that shows
/// little else may still lie on far more lines.
void compareWith(const ReviewedMove& move, Reason& better, const Engine& engine,
                 const SearchLimits& limits) {
    const Board& board = move.board;
    if (better.plan || better.line.front() == move.column) return;
    const bool isQuiet = immediateReason(board, move.column).idea == Idea::NONE;
    const Purpose::Kind kind = better.purpose.kind;
    if (kind == Purpose::Kind::CENTRAL ||
        (isQuiet && better.shown == 1 && kind > Purpose::Kind::FORCES &&
         kind == purposeOf(board, move.column).kind)) {
        better.purpose = {};
        better.idea = Idea::NONE;
        better.squares.clear();
    }
    const bool isWorse = move.threwResult() || better.outcome == Outcome::LOSS;
    if (!better.isWait() || !isWorse || move.judgement() == Judgement::BEST) return;
    better.played = move.column;
    const int column = better.line.front();
    const auto linesIn = [&](int each) { return openLinesIn(board, each).size(); };
    if (isStrongSquare(board, column) && 2 * linesIn(column) > 3 * linesIn(move.column)) {
        better.purpose.kind = Purpose::Kind::CENTRAL;
    } else if (const auto trap = trapIn(board, move.column, column, engine, limits)) {
        better.trap = trap;
    }
}

/// Whether the opponent could do just the same after the better move.
bool isAllowedAnyway(const Reason& answer, const Board& afterBetter) {
    const int column = answer.line.front();
    return !answer.plan && answer.idea != Idea::WINNING_PLAN && afterBetter.isLegal(column) &&
           immediateReason(afterBetter, column).idea == Idea::NONE &&
           purposeOf(afterBetter, column).kind ==
               (answer.shown > 1 ? Purpose::Kind::FORCES : answer.purpose.kind);
}

/// Whether the opponent's answer to a move teaches more than the better move does.
bool teachesMore(const Reason& answer, const Reason& better) {
    const auto wins = [](const Reason& reason) {
        return reason.plan && reason.outcome == Outcome::WIN;
    };
    if (answer.idea == Idea::WINS_NOW) return better.idea != Idea::WINS_NOW;
    if (wins(better)) return wins(answer) && answer.line.size() < better.line.size();
    // The board has room for one idea, and the better move's own is the one to learn.
    const bool isSameSquare = answer.line[0] == better.line[0];
    if (better.isTelling())
        return wins(answer) && (isSameSquare || answer.plan->kind == Plan::Kind::FORCE);
    if (answer.shown > 1 || answer.idea == Idea::MUST_BLOCK)
        return wins(answer) && answer.plan->kind == Plan::Kind::FORCE;
    return answer.isTelling() && (isSameSquare || answer.idea != Idea::STOPS_THREAT);
}

}  // namespace

Outcome likelyOutcome(const Verdict& verdict) {
    return outcomeOfScore(verdict.score.value_or(verdict.estimate / CLEAR_LEAD));
}

double ReviewedMove::cost() const {
    if (given || played.merit() >= best.merit()) return 0;
    return std::max(0.0, practicalChance(board, best) - practicalChance(board, played));
}

Judgement ReviewedMove::judgement() const {
    constexpr double LEAST_FOR_AN_INACCURACY = 5.5;
    constexpr double LEAST_FOR_A_MISTAKE = 16;
    constexpr double LEAST_FOR_A_BLUNDER = 25;
    if (given) return Judgement::GIVEN;
    if (played.merit() >= best.merit()) return Judgement::BEST;
    if (cost() >= LEAST_FOR_A_BLUNDER) return Judgement::BLUNDER;
    if (cost() >= LEAST_FOR_A_MISTAKE) return Judgement::MISTAKE;
    return cost() >= LEAST_FOR_AN_INACCURACY ? Judgement::INACCURACY : Judgement::GOOD;
}

bool ReviewedMove::threwResult() const {
    // Two estimates may lie on either side of a clear lead and still be close. A proven change of
    // the result always costs enough to pass this test.
    return judgement() >= Judgement::INACCURACY && likelyOutcome(played) < likelyOutcome(best);
}

ReviewedMove reviewMove(const Board& board, int column, const Analysis& analysis) {
    const Verdict& played = verdictOn(analysis, column);
    const int bestColumn = bestColumnOf(analysis);
    const bool isAsGood = played.merit() == verdictOn(analysis, bestColumn).merit();
    return {board, column, played, isAsGood ? column : bestColumn,
            verdictOnPosition(board, analysis)};
}

std::ptrdiff_t Review::countEstimates() const {
    return std::ranges::count_if(
        moves, [](const ReviewedMove& move) { return move.isEstimate() && !move.given; });
}

std::optional<int> Review::accuracy(Side side) const {
    // In the order of Judgement.
    static constexpr std::array POINTS{0, 100, 80, 50, 20, 0};
    int count = 0;
    int points = 0;
    for (const ReviewedMove& move : moves) {
        if (move.side() != side || move.given || everyMoveLosesAtOnce(move.board)) continue;
        ++count;
        points += POINTS.at(static_cast<std::size_t>(move.judgement()));
    }
    if (count == 0) return std::nullopt;
    return points / count;
}

std::optional<std::size_t> Review::decidingMove() const {
    for (std::size_t i = moves.size(); i-- > 0;) {
        if (moves[i].threwResult()) return i;
    }
    return std::nullopt;
}

std::vector<std::size_t> Review::keyMoments(std::optional<Side> person) const {
    constexpr std::size_t MAX_MOMENTS = 3;
    const std::optional<std::size_t> deciding = decidingMove();
    if (!person && deciding) person = moves[*deciding].side();
    std::vector<std::size_t> moments;
    for (std::size_t i = 0; i < moves.size(); ++i) {
        if (moves[i].judgement() >= Judgement::INACCURACY) moments.push_back(i);
    }
    std::ranges::sort(moments, std::greater{}, [&](std::size_t i) {
        return std::tuple(moves[i].side() == person, i == deciding, moves[i].threwResult(),
                          moves[i].cost(), i);
    });
    moments.resize(std::min(moments.size(), MAX_MOMENTS));
    return moments;
}

Review reviewGame(const GameRecord& game, const Engine& engine, const SearchLimits& limits) {
    const Budget whole(limits);
    const Budget solving(whole.left(SHARE_FOR_SOLVING));
    Review review;
    // From the end backwards: each score is that of the move before, and fills the table for it.
    Board board = game.board();
    std::optional<int> played = scoreIfFinished(board);
    if (!played) {
        if (const std::optional<int> reply = engine.solve(board, solving.left())) played = -*reply;
    }
    while (!board.moves().empty()) {
        const int column = board.moves().back();
        board.undo();
        std::optional<ReviewedMove> move;
        if (played) move = reviewExactly(board, column, *played, engine, solving);
        if (move) {
            played = -move->best.score.value_or(0);
        } else {
            played.reset();
            const double share = 1 / static_cast<double>(board.moves().size() + 1);
            move = reviewMove(board, column, engine.analyze(board, whole.left(share)));
        }
        move->given = board.moves().size() < game.given;
        review.moves.push_back(std::move(*move));
    }
    std::ranges::reverse(review.moves);
    return review;
}

Commentary commentOn(const ReviewedMove& move, const Engine& engine, const SearchLimits& limits) {
    const Budget budget(limits);
    const auto explain = move.threwResult() ? teachMove : explainMove;
    Commentary comment{explain(move.board, move.bestColumn, move.best, engine, budget.left(0.6))};
    compareWith(move, comment.better, engine, budget.left(0.3));
    const Board next = move.board.after(move.column);
    if (next.isOver() || move.judgement() <= Judgement::GOOD || move.played.score.value_or(1) > 0) {
        return comment;
    }
    const Choice reply = engine.bestMove(next, budget.left(0.3));
    if (!reply.verdict.score) return comment;
    Reason answer = teachMove(next, reply.column, reply.verdict, engine, budget.left());
    const Board afterBetter = move.board.after(comment.better.line.front());
    if (teachesMore(answer, comment.better) && !isAllowedAnyway(answer, afterBetter))
        comment.punishment = std::move(answer);
    return comment;
}

}  // namespace connect4
