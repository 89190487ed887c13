#include "features/coach/reasons/explain.hpp"

#include <algorithm>
#include <utility>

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

/// The columns that do as well as the best move: that also win or draw, or that last as long. None
/// unless that is proven of them all. It is far quicker to tell than their exact scores.
std::vector<int> columnsKeeping(const Verdict& best, const Board& board, const Engine& engine,
                                const SearchLimits& limits) {
    if (!best.score) return {};
    const Budget budget(limits);
    const int most = -std::min(*best.score, 1);
    std::vector<int> columns;
    for (const int column : centreFirstColumns(board)) {
        const Board next = board.after(column);
        const std::optional<int> ended = scoreIfFinished(next);
        const auto reply =
            ended ? -*ended : engine.solveWithin(next, most, most + 1, budget.left());
        if (!reply) return {};
        if (*reply <= most) columns.push_back(column);
    }
    return columns;
}

Purpose::Kind plainnessOf(const Board& board, int column) {
    const bool isQuiet = seenAtOnce(board, column).idea == Idea::NONE;
    return isQuiet ? purposeOf(board, column).kind : Purpose::Kind::NONE;
}

/// Explains the plainest of `candidates`, which all have the outcome of the verdict.
Reason explainAmong(const Board& board, const std::vector<int>& candidates, const Verdict& verdict,
                    const Engine& engine, const SearchLimits& limits) {
    const auto plainness = [&](int column) { return plainnessOf(board, column); };
    if (verdict.score >= 0) {
        const Outcome goal = outcomeOfScore(*verdict.score);
        const std::optional<Plan> plan = findPlan(board, candidates, goal);
        // An attack that is stopped is easier to see than the way to the draw.
        if (plan && (goal == Outcome::WIN || plainness(plan->line[0]) != Purpose::Kind::STOPS)) {
            return reasonFromPlan(board, *plan, goal);
        }
    }
    const int plainest = std::ranges::max(candidates, {}, plainness);
    const std::optional<CardInPlay> card = Strategy::builtIn().cardFor(board);
    if (card && plainness(plainest) != Purpose::Kind::CORNERS) {
        const std::vector<int> columns =
            card->column ? std::vector{*card->column} : moveOf(card->diagram, board).columns;
        if (const auto at = std::ranges::find_first_of(candidates, columns);
            at != candidates.end()) {
            Reason reason = reasonWithoutPlan(board, *at, verdict, engine, limits);
            reason.card = card;
            return reason;
        }
    }
    return reasonWithoutPlan(board, plainest, verdict, engine, limits);
}

/// If the move shows nothing of its own, finds the worse move whose answer is the plainest to see.
void addTrap(const Board& board, Reason& reason, const Engine& engine, const SearchLimits& limits) {
    if (!showsWhatToAvoid(board, reason)) return;
    const Budget budget(limits);
    for (const int column : centreFirstColumns(board)) {
        if (std::ranges::count(reason.keeping, column) > 0) continue;
        const auto trap = trapIn(board, column, reason.line.front(), engine, budget.left());
        const bool isNear = trap && (trap->answer == column || trap->answer == reason.line.front());
        if (!reason.trap || isNear) reason.trap = trap;
        if (isNear) return;
    }
}

/// Explains the best move or, if it may choose, the plainest that keeps the result.
Reason explainBest(const Board& board, int best, const Verdict& verdict, bool mayChoose,
                   const Engine& engine, const SearchLimits& limits) {
    const Budget budget(limits);
    const std::vector<int> keeping = columnsKeeping(verdict, board, engine, budget.left(0.5));
    std::vector<int> candidates{blockIfLost(board, best, verdict)};
    if (mayChoose) candidates.insert(candidates.end(), keeping.begin(), keeping.end());
    Reason reason = explainAmong(board, candidates, verdict, engine, budget.left());
    reason.keeping = keeping;
    addTrap(board, reason, engine, budget.left());
    return reason;
}

Advice adviceAmong(const Board& board, const Analysis& analysis, bool mayChoose,
                   const Engine& engine, const SearchLimits& limits) {
    const int best = bestColumnOf(analysis);
    Reason reason = explainBest(board, best, verdictOn(analysis, best), mayChoose, engine, limits);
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
    return reason.isWait() && !reason.keeping.empty() &&
           reason.keeping.size() < board.legalColumns().size();
}

std::optional<Trap> trapIn(const Board& board, int column, int better, const Engine& engine,
                           const SearchLimits& limits) {
    const Board next = board.after(column);
    if (next.isOver()) return std::nullopt;
    const Choice reply = engine.bestMove(next, limits);
    if (!reply.verdict.score || next.after(reply.column).isOver()) return std::nullopt;
    const std::vector<int> run = shortestForcingLine(next, next.legalColumns());
    const int answer = run.empty() ? reply.column : run.front();
    const Trap trap{column, answer, purposeOf(next, answer)};
    const bool isPlain = (trap.answer == better && isStrongSquare(next, better)) || !run.empty() ||
                         trap.purpose.makesThreat() || trap.purpose.spoilsThreat();
    return isPlain ? std::optional(trap) : std::nullopt;
}

Reason reasonFromPlan(const Board& board, const Plan& plan, Outcome goal) {
    using enum Plan::Kind;
    Reason reason = seenAtOnce(board, plan.line.front());
    reason.line = plan.line;
    // The last two moves of a forcing sequence are its two threats.
    reason.shown = plan.line.size() - (plan.kind == FORCE && plan.line.size() > 1 ? 2 : 0);
    reason.plan = plan;
    reason.outcome = goal;
    if (reason.idea != Idea::NONE) return reason;

    const Side mover = board.sideToMove();
    reason.squares = plan.kind == FORCE ? ownSquaresOf(board, plan.line) : plan.squares;
    const bool restsOnThreat = plan.squares.size() == 1 &&
                               rowFallsTo(board, mover, plan.squares[0].row) &&
                               board.after(plan.line[0]).wouldWin(mover, plan.squares[0]);
    reason.idea = plan.kind == FORCE                           ? Idea::FORCING_SEQUENCE
                  : goal == Outcome::DRAW                      ? Idea::DRAWING_PLAN
                  : plan.kind == FILL && plan.line.size() == 1 ? Idea::STACKED_THREATS
                  : restsOnThreat                              ? Idea::PARITY_THREAT
                                                               : Idea::WINNING_PLAN;
    return reason;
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
        if (reason.purpose.kind == Purpose::Kind::CORNERS) reason.idea = Idea::WINNING_PLAN;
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
    return explainBest(board, bestColumn, verdict, true, engine, limits);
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
    const Analysis analysis = engine.analyze(board, budget.left(0.8));
    // While a column is unsolved, it is not known to be only as good as the best.
    return adviceAmong(board, analysis, countUnsolved(analysis) == 0, engine, budget.left());
}

}  // namespace connect4
