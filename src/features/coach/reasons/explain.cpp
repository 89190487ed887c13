#include "features/coach/reasons/explain.hpp"

#include <algorithm>
#include <utility>

#include "features/coach/reasons/forcing.hpp"
#include "player/search/budget.hpp"
#include "player/search/threats.hpp"

namespace connect4 {
namespace {

Square above(Square square) {
    return {square.column, square.row + 1};
}

Reason seenAtOnce(const Board& board, int column) {
    const Board next = board.after(column);
    const Square played{column, board.height(column)};
    if (next.winner()) return {Idea::WINS_NOW, next.winningSquares()};

    const std::vector<Square> mustBlock = playableThreatsOf(board, next.sideToMove());
    const std::vector<Square> losses = playableThreatsOf(next, next.sideToMove());
    if (mustBlock.size() > 1 || (mustBlock.size() == 1 && mustBlock[0] != played)) {
        return {Idea::IGNORES_THREAT, losses};
    }
    if (!losses.empty()) return {Idea::GIVES_SQUARE_ABOVE, losses};

    const std::vector<Square> wins = playableThreatsOf(next, board.sideToMove());
    if (wins.size() > 1) return {Idea::DOUBLE_THREAT, wins};
    if (wins.size() == 1 &&
        std::ranges::count(threatsOf(next, board.sideToMove()), above(wins[0])) > 0) {
        return {Idea::STACKED_THREATS, {wins[0], above(wins[0])}};
    }
    if (!mustBlock.empty()) return {Idea::MUST_BLOCK, mustBlock};
    return {};
}

/// Where the side that begins a line plays.
std::vector<Square> ownSquaresOf(const Board& board, const std::vector<int>& line) {
    const std::vector<Square> all = squaresOfLine(board, line);
    std::vector<Square> own;
    for (std::size_t i = 0; i < all.size(); i += 2) own.push_back(all[i]);
    return own;
}

Reason reasonFromMethod(const Board& board, const Plan& plan, const Method& method) {
    using enum Method::Kind;
    Reason reason = immediateReason(board, plan.line.front());
    reason.line = plan.line;
    // The last two moves of a forcing sequence are its two threats.
    reason.shown = plan.line.size() - (method.kind == FORCE && plan.line.size() > 1 ? 2 : 0);
    reason.plan = plan;
    reason.outcome = plan.goal;
    if (reason.idea != Idea::NONE) return reason;

    const Side mover = board.sideToMove();
    reason.squares = method.kind == FORCE ? ownSquaresOf(board, plan.line) : method.squares;
    const bool restsOnThreat = method.squares.size() == 1 &&
                               rowFallsTo(board, mover, method.squares[0].row) &&
                               board.after(plan.line[0]).wouldWin(mover, method.squares[0]);
    reason.idea = method.kind == FORCE                           ? Idea::FORCING_SEQUENCE
                  : plan.goal == Outcome::DRAW                   ? Idea::DRAWING_PLAN
                  : method.kind == FILL && plan.line.size() == 1 ? Idea::STACKED_THREATS
                  : restsOnThreat                                ? Idea::PARITY_THREAT
                                                                 : Idea::WINNING_PLAN;
    return reason;
}

Reason reasonFromPlan(const Board& board, const Plan& plan, const Engine& engine,
                      const SearchLimits& limits) {
    if (plan.method) return reasonFromMethod(board, plan, *plan.method);
    const Verdict verdict{static_cast<int>(plan.goal)};
    Reason reason = reasonWithoutPlan(board, plan.line.front(), verdict, engine, limits);
    reason.plan = plan;
    const bool wins = plan.goal == Outcome::WIN;
    if (reason.idea == Idea::NONE) reason.idea = wins ? Idea::WINNING_PLAN : Idea::DRAWING_PLAN;
    return reason;
}

/// A threat that must be blocked is often only a step to the next move, so this looks there.
void addPurpose(Board board, Reason& reason) {
    constexpr std::size_t MAX_SHOWN = 5;
    const std::vector<int>& line = reason.line;
    reason.purpose = purposeOf(board, line.front());
    if (reason.purpose.kind != Purpose::Kind::FORCES || reason.outcome == Outcome::LOSS) return;
    for (std::size_t at = 2; at < std::min(line.size() - 1, MAX_SHOWN); at += 2) {
        board = board.after(line[at - 2]).after(line[at - 1]);
        if (seenAtOnce(board, line[at]).idea != Idea::NONE) return;
        const Purpose later = purposeOf(board, line[at]);
        if (later.kind >= Purpose::Kind::SPOILS) {
            reason.purpose = later;
            reason.shown = at + 1;
        }
        if (later.kind != Purpose::Kind::FORCES) return;
    }
}

std::optional<Outcome> goalOf(const Verdict& verdict) {
    if (!verdict.score || *verdict.score < 0) return std::nullopt;
    return outcomeOfScore(*verdict.score);
}

/// None unless every legal column is solved.
std::vector<int> columnsKeepingResult(const Board& board, const Analysis& analysis) {
    const Verdict& best = verdictOn(analysis, bestColumnOf(analysis));
    std::vector<int> columns;
    for (const int column : board.legalColumns()) {
        const Verdict verdict = analysis[column].value_or(Verdict{});
        if (!verdict.score) return {};
        if (goalOf(best) ? goalOf(verdict) == goalOf(best) : verdict.score == best.score) {
            columns.push_back(column);
        }
    }
    return columns;
}

/// The columns that reach the goal. It asks only who wins, which is far quicker than exact scores.
std::vector<int> columnsReaching(Outcome goal, const Board& board, const Engine& engine,
                                 const SearchLimits& limits) {
    const Budget budget(limits);
    std::vector<int> columns;
    for (const int column : board.legalColumns()) {
        const Board next = board.after(column);
        const std::optional<int> reply = next.isOver() ? std::optional(next.winner() ? -1 : 0)
                                                       : engine.solveWeakly(next, budget.left());
        if (!reply) return {};
        if (outcomeOfScore(-*reply) >= goal) columns.push_back(column);
    }
    return columns;
}

/// `first`, and then the others from the centre out.
std::vector<int> inOrderToTry(const Board& board, int first, const std::vector<int>& others) {
    std::vector<int> columns{first};
    for (const int column : centreFirstColumns(board)) {
        if (column != first && std::ranges::count(others, column) > 0) columns.push_back(column);
    }
    return columns;
}

Purpose::Kind plainnessOf(const Board& board, int column) {
    const bool isQuiet = seenAtOnce(board, column).idea == Idea::NONE;
    return isQuiet ? purposeOf(board, column).kind : Purpose::Kind::NONE;
}

/// Says which columns keep the result and, if the move has no purpose, what is wrong with another.
void addAlternatives(const Board& board, std::vector<int> keeping, Reason& reason,
                     const Engine& engine, const SearchLimits& limits) {
    reason.keeping = std::move(keeping);
    if (!showsWhatToAvoid(board, reason)) return;
    const Budget budget(limits);
    for (const int column : centreFirstColumns(board)) {
        const Board next = board.after(column);
        if (next.isOver() || std::ranges::count(reason.keeping, column) > 0) continue;
        const Choice reply = engine.bestMove(next, budget.left());
        if (reply.verdict.score &&
            (hasForcingWin(next) || plainnessOf(next, reply.column) >= Purpose::Kind::SPOILS)) {
            reason.worse = column;
            reason.answerToWorse = reply.column;
            return;
        }
    }
}

/// Explains the plainest of `candidates`, which all have the outcome of the verdict.
Reason explainAmong(const Board& board, const std::vector<int>& candidates, const Verdict& verdict,
                    const Engine& engine, const SearchLimits& limits) {
    const Budget budget(limits);
    const std::optional<Outcome> goal = goalOf(verdict);
    std::optional<Plan> plan =
        goal ? findPlan(board, candidates, *goal, MAX_QUIET_MOVES, budget.left(0.7)) : std::nullopt;
    const auto plainness = [&](int column) { return plainnessOf(board, column); };
    const int plainest = std::ranges::max(candidates, {}, plainness);
    // An attack that is stopped is easier to see than the way to the draw.
    if (plan && goal == Outcome::DRAW && plainness(plan->line.front()) == Purpose::Kind::STOPS) {
        plan->method.reset();
    }
    // A plan whose first move shows nothing gives way to a move that does.
    if (plan && (plan->method || plainness(plan->line.front()) >=
                                     std::min(plainness(plainest), Purpose::Kind::SPOILS))) {
        return reasonFromPlan(board, *plan, engine, budget.left());
    }
    return reasonWithoutPlan(board, plainest, verdict, engine, budget.left());
}

Advice adviceAmong(const Board& board, const Analysis& analysis, bool anyThatKeepsResult,
                   const Engine& engine, const SearchLimits& limits) {
    const int best = bestColumnOf(analysis);
    const int column = blockIfLost(board, best, verdictOn(analysis, best));
    const std::vector<int> keeping = columnsKeepingResult(board, analysis);
    const std::vector<int> candidates =
        anyThatKeepsResult ? inOrderToTry(board, column, keeping) : std::vector{column};
    const Budget budget(limits);
    Reason reason =
        explainAmong(board, candidates, verdictOn(analysis, column), engine, budget.left());
    addAlternatives(board, keeping, reason, engine, budget.left());
    const int chosen = reason.line.front();
    return {analysis, verdictOnPosition(board, analysis), chosen, std::move(reason)};
}

}  // namespace

std::vector<Square> squaresOfLine(const Board& board, const std::vector<int>& line) {
    std::vector<Square> squares;
    for (const int column : line) {
        const auto before = std::ranges::count(squares, column, &Square::column);
        squares.push_back({column, board.height(column) + static_cast<int>(before)});
    }
    return squares;
}

Reason immediateReason(const Board& board, int column) {
    Reason reason = seenAtOnce(board, column);
    reason.line = {column};
    return reason;
}

bool everyMoveLosesAtOnce(const Board& board) {
    return std::ranges::all_of(board.legalColumns(), [&](int column) {
        const Board next = board.after(column);
        return !next.isOver() && !playableThreatsOf(next, next.sideToMove()).empty();
    });
}

bool showsWhatToAvoid(const Board& board, const Reason& reason) {
    return reason.method() == nullptr && reason.idea != Idea::MUST_BLOCK &&
           reason.purpose.kind == Purpose::Kind::NONE && reason.outcome > Outcome::LOSS &&
           !reason.keeping.empty() && reason.keeping != board.legalColumns();
}

Reason reasonWithoutPlan(const Board& board, int column, const Verdict& verdict,
                         const Engine& engine, const SearchLimits& limits) {
    const Board next = board.after(column);
    Reason reason = immediateReason(board, column);
    if (verdict.score) reason.outcome = outcomeOfScore(*verdict.score);
    if (next.isOver()) return reason;
    if (verdict.score) {
        for (const int later : engine.bestLine(next, limits)) reason.line.push_back(later);
    }
    if (everyMoveLosesAtOnce(board)) {
        // No move is to blame, but a block still has its reason.
        reason.idea = firstBlockAmong(board, {column}) ? Idea::MUST_BLOCK : Idea::NONE;
        if (reason.idea == Idea::NONE) reason.squares.clear();
    } else if (reason.idea == Idea::NONE) {
        addPurpose(board, reason);
        // An attack, made or stopped, is no reason if the game is lost as soon in another way.
        const auto length = std::ssize(reason.purpose.sequence);
        if (verdict.score && *verdict.score < 0 &&
            2 * movesToWin(*verdict.score, board.emptySquares()) - 1 <= length) {
            reason.purpose = {};
        }
        if (reason.purpose.kind == Purpose::Kind::STOPS && reason.shown == 1) {
            reason.idea = Idea::STOPS_THREAT;
            reason.squares = ownSquaresOf(board, reason.purpose.sequence);
        }
    }
    return reason;
}

Reason explainMove(const Board& board, int column, const Verdict& verdict, const Engine& engine,
                   const SearchLimits& limits) {
    return explainAmong(board, {column}, verdict, engine, limits);
}

Reason teachMove(const Board& board, int bestColumn, const Verdict& verdict, const Engine& engine,
                 const SearchLimits& limits) {
    const Budget budget(limits);
    std::vector<int> keeping;
    if (const auto goal = goalOf(verdict))
        keeping = columnsReaching(*goal, board, engine, budget.left(0.5));
    Reason reason = explainAmong(board, inOrderToTry(board, bestColumn, keeping), verdict, engine,
                                 budget.left());
    addAlternatives(board, std::move(keeping), reason, engine, budget.left());
    return reason;
}

std::optional<Reason> explainResult(const Board& board, Outcome goal, const Engine& engine,
                                    const SearchLimits& limits) {
    const Budget budget(limits);
    std::optional<Plan> plan =
        findPlan(board, centreFirstColumns(board), goal, 0, budget.left(0.3));
    if (!plan) {
        const std::vector<int> keeping = columnsReaching(goal, board, engine, budget.left(0.5));
        plan = findPlan(board, keeping, goal, MAX_QUIET_MOVES, budget.left(0.8));
    }
    return plan ? std::optional(reasonFromPlan(board, *plan, engine, budget.left())) : std::nullopt;
}

Advice adviceFrom(const Board& board, const Analysis& analysis, const Engine& engine,
                  const SearchLimits& limits) {
    return adviceAmong(board, analysis, false, engine, limits);
}

Advice advise(const Board& board, const Engine& engine, const SearchLimits& limits) {
    const Budget budget(limits);
    const Analysis analysis = engine.analyze(board, budget.left(0.9));
    return adviceFrom(board, analysis, engine, budget.left());
}

Advice teach(const Board& board, const Engine& engine, const SearchLimits& limits) {
    const Budget budget(limits);
    const Analysis analysis = engine.analyze(board, budget.left(0.7));
    return adviceAmong(board, analysis, true, engine, budget.left());
}

}  // namespace connect4
