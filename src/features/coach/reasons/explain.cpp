#include "features/coach/reasons/explain.hpp"

#include <algorithm>
#include <utility>

#include "features/coach/reasons/forcing.hpp"
#include "player/search/budget.hpp"
#include "player/search/threats.hpp"

namespace connect4 {
namespace {

bool contains(const std::vector<Square>& squares, Square square) {
    return std::ranges::find(squares, square) != squares.end();
}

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
    if (wins.size() == 1 && contains(threatsOf(next, board.sideToMove()), above(wins[0]))) {
        return {Idea::STACKED_THREATS, {wins[0], above(wins[0])}};
    }
    if (!mustBlock.empty()) return {Idea::MUST_BLOCK, mustBlock};
    return {};
}

/// Where the first move of a line lands, and every `step`th one after it.
std::vector<Square> squaresOfLine(const Board& board, const std::vector<int>& line,
                                  std::size_t step) {
    std::vector<Square> squares;
    for (std::size_t i = 0; i < line.size(); i += step) {
        const auto before =
            std::count(line.begin(), line.begin() + static_cast<std::ptrdiff_t>(i), line[i]);
        squares.push_back({line[i], board.height(line[i]) + static_cast<int>(before)});
    }
    return squares;
}

Idea ideaOf(const Board& board, const Plan& plan) {
    using enum Method::Kind;
    const Method& method = plan.method;
    if (plan.goal == Outcome::DRAW) return Idea::DRAWING_PLAN;
    if (plan.preparation == 0 && method.kind == FORCE) return Idea::FORCING_SEQUENCE;
    if (plan.preparation == 0 && method.kind == FILL) return Idea::STACKED_THREATS;
    const Side mover = board.sideToMove();
    const bool restsOnThreat =
        method.squares.size() == 1 && rowFallsTo(board, mover, method.squares[0].row) &&
        contains(threatsOf(board.after(plan.line[0]), mover), method.squares[0]);
    return restsOnThreat ? Idea::PARITY_THREAT : Idea::WINNING_PLAN;
}

/// If the move stops a forcing win of the opponent's, makes that the reason. A move that threatens
/// to win does not count, since it only puts the sequence off.
void addDefence(const Board& board, int column, int score, Reason& reason) {
    const Board next = board.after(column);
    if (next.isOver() || !playableThreatsOf(next, board.sideToMove()).empty()) return;
    std::vector<int> threat = threatenedLine(board);
    if (threat.empty() || hasForcingWin(next)) return;
    // Stopping it is no reason if the game is lost as soon in another way.
    if (score < 0 && 2 * movesToWin(score, board.emptySquares()) - 1 <= std::ssize(threat)) return;
    reason.idea = Idea::STOPS_THREAT;
    reason.squares = squaresOfLine(board, threat, 2);
    reason.shown = 1;
    reason.takesItsSquare =
        contains(squaresOfLine(board, threat, 1), {column, board.height(column)});
    reason.threat = std::move(threat);
}

/// The opponent's `reply` if no other is better, and else its best. Nothing if time runs out.
std::optional<int> bestReply(const Board& board, int reply, const Engine& engine,
                             const Budget& budget) {
    const std::optional<int> best = engine.solve(board, budget.left());
    const std::optional<int> next = best ? engine.solve(board.after(reply), budget.left()) : best;
    if (!best || !next) return std::nullopt;
    if (*best == -*next) return reply;
    const Choice choice = engine.bestMove(board, budget.left());
    return choice.verdict.score == best ? std::optional(choice.column) : std::nullopt;
}

/// The same plan, with a line in which the opponent makes only its best moves. A plan works against
/// every defence, so it can be found again wherever the line has to change.
std::optional<Plan> againstBestPlay(Board board, const Plan& plan, const Engine& engine,
                                    const SearchLimits& limits) {
    const Budget budget(limits);
    std::vector<int> lead;
    std::optional<Plan> rest = plan;
    while (rest && rest->preparation > 0) {
        board.drop(rest->line[0]);
        const std::optional<int> reply = bestReply(board, rest->line[1], engine, budget);
        if (!reply) return std::nullopt;
        board.drop(*reply);
        if (board.isOver()) return std::nullopt;
        lead.insert(lead.end(), {rest->line[0], *reply});
        if (*reply == rest->line[1]) {
            rest->line.erase(rest->line.begin(), rest->line.begin() + 2);
            rest->preparation -= 2;
        } else {
            rest = findPlan(board, centreFirstColumns(board), plan.goal, plan.quietMoves,
                            budget.left());
        }
    }
    if (!rest) return std::nullopt;
    rest->line.insert(rest->line.begin(), lead.begin(), lead.end());
    return Plan{plan.goal, plan.quietMoves, rest->line, lead.size(), false, rest->method, true};
}

/// A plan with a line that is fit to show. A drawing one must be checked by the solver, or its line
/// could be one that the opponent loses.
std::optional<Plan> planToShow(const Board& board, const std::vector<int>& columns, Outcome goal,
                               int mostQuietMoves, const Engine& engine,
                               const SearchLimits& limits) {
    const Budget budget(limits);
    std::optional<Plan> plan = findPlan(board, columns, goal, mostQuietMoves, budget.left(0.8));
    if (!plan || plan->forced) return plan;
    if (auto checked = againstBestPlay(board, *plan, engine, budget.left())) return checked;
    return goal == Outcome::WIN ? plan : std::nullopt;
}

/// No move is to blame where all lose at once, but a block still has its reason.
Reason lastStand(const Board& board, int column) {
    const Side opponent = opponentOf(board.sideToMove());
    const Square played{column, board.height(column)};
    Reason reason{.line = {column}, .shown = 1};
    reason.losesAt = playableThreatsOf(board.after(column), opponent);
    reason.line.push_back(reason.losesAt.front().column);
    if (board.wouldWin(opponent, played)) {
        reason.idea = Idea::MUST_BLOCK;
        reason.squares = {played};
        reason.squares.insert(reason.squares.end(), reason.losesAt.begin(), reason.losesAt.end());
    }
    return reason;
}

Reason reasonFrom(const Board& board, const Plan& plan) {
    Reason reason = immediateReason(board, plan.line.front());
    reason.line = plan.line;
    reason.plan = plan;
    if (reason.idea != Idea::NONE) return reason;
    reason.idea = ideaOf(board, plan);
    reason.shown = plan.line.size();
    reason.squares = reason.idea == Idea::FORCING_SEQUENCE ? squaresOfLine(board, plan.line, 2)
                                                           : plan.method.squares;
    if (plan.goal == Outcome::DRAW) addDefence(board, plan.line.front(), 0, reason);
    return reason;
}

std::optional<Outcome> goalOf(const Verdict& verdict) {
    if (!verdict.score || *verdict.score < 0) return std::nullopt;
    return outcomeOfScore(*verdict.score);
}

/// None unless every column is solved.
std::vector<int> columnsKeepingResult(const Analysis& analysis) {
    const std::optional<Outcome> goal = goalOf(verdictOn(analysis, bestColumnOf(analysis)));
    std::vector<int> columns;
    if (!goal || countUnsolved(analysis) > 0) return columns;
    for (int column = 0; column < std::ssize(analysis); ++column) {
        if (analysis[column] && goalOf(verdictOn(analysis, column)) == goal)
            columns.push_back(column);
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

/// Explains the plan that one of `candidates` starts. If there is none, explains `column`.
Reason explainAmong(const Board& board, const std::vector<int>& candidates, int column,
                    const Verdict& verdict, const Engine& engine, const SearchLimits& limits) {
    if (everyMoveLosesAtOnce(board)) return lastStand(board, column);
    const Budget budget(limits);
    if (const std::optional<Outcome> goal = goalOf(verdict)) {
        const auto plan =
            planToShow(board, candidates, *goal, MAX_QUIET_MOVES, engine, budget.left(0.8));
        if (plan) return reasonFrom(board, *plan);
    }
    Reason reason = immediateReason(board, column);
    reason.line = bestLineFrom(board, column, verdict, engine, budget.left());
    if (reason.idea == Idea::NONE) addDefence(board, column, verdict.score.value_or(0), reason);
    return reason;
}

Advice adviceAmong(const Board& board, const Analysis& analysis, bool anyThatKeepsResult,
                   const Engine& engine, const SearchLimits& limits) {
    const int best = bestColumnOf(analysis);
    const int column = blockIfLost(board, best, verdictOn(analysis, best));
    const std::vector<int> keeping = columnsKeepingResult(analysis);
    const std::vector<int> candidates =
        anyThatKeepsResult ? inOrderToTry(board, column, keeping) : std::vector{column};
    Reason reason =
        explainAmong(board, candidates, column, verdictOn(analysis, column), engine, limits);
    reason.keeping = keeping;
    const int chosen = reason.line.front();
    return {analysis, verdictOnPosition(board, analysis), chosen, std::move(reason)};
}

}  // namespace

Reason immediateReason(const Board& board, int column) {
    Reason reason = seenAtOnce(board, column);
    reason.line = {column};
    reason.shown = 1;
    return reason;
}

bool everyMoveLosesAtOnce(const Board& board) {
    return std::ranges::all_of(board.legalColumns(), [&](int column) {
        const Board next = board.after(column);
        return !next.isOver() && !playableThreatsOf(next, next.sideToMove()).empty();
    });
}

std::vector<int> bestLineFrom(const Board& board, int column, const Verdict& verdict,
                              const Engine& engine, const SearchLimits& limits) {
    const Board next = board.after(column);
    std::vector<int> line;
    if (verdict.score && !next.isOver()) line = engine.bestLine(next, limits);
    line.insert(line.begin(), column);
    return line;
}

Reason explainMove(const Board& board, int column, const Verdict& verdict, const Engine& engine,
                   const SearchLimits& limits) {
    return explainAmong(board, {column}, column, verdict, engine, limits);
}

Reason teachMove(const Board& board, int bestColumn, const Verdict& verdict, const Engine& engine,
                 const SearchLimits& limits) {
    const Budget budget(limits);
    std::vector<int> keeping;
    if (const auto goal = goalOf(verdict))
        keeping = columnsReaching(*goal, board, engine, budget.left(0.5));
    Reason reason = explainAmong(board, inOrderToTry(board, bestColumn, keeping), bestColumn,
                                 verdict, engine, budget.left());
    reason.keeping = std::move(keeping);
    return reason;
}

std::optional<Reason> explainResult(const Board& board, Outcome goal, const Engine& engine,
                                    const SearchLimits& limits) {
    const Budget budget(limits);
    std::optional<Plan> plan =
        planToShow(board, centreFirstColumns(board), goal, 0, engine, budget.left(0.3));
    if (!plan) {
        const std::vector<int> keeping = columnsReaching(goal, board, engine, budget.left(0.5));
        plan = planToShow(board, keeping, goal, MAX_QUIET_MOVES, engine, budget.left());
    }
    return plan ? std::optional(reasonFrom(board, *plan)) : std::nullopt;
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
