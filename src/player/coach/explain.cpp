#include "player/coach/explain.hpp"

#include <algorithm>

#include "player/coach/forcing.hpp"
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

/// The winner's squares in a line of alternating moves.
std::vector<Square> moversSquares(Board board, const std::vector<int>& line) {
    std::vector<Square> squares;
    for (std::size_t i = 0; i < line.size(); ++i) {
        const Square square = board.drop(line[i]);
        if (i % 2 == 0) squares.push_back(square);
    }
    return squares;
}

/// A new pair of threats, one on top of the other, with none of the opponent's to come first.
std::vector<Square> newStack(const Board& board, const Board& next) {
    const std::vector<Square> before = threatsOf(board, board.sideToMove());
    const std::vector<Square> own = threatsOf(next, board.sideToMove());
    const std::vector<Square> theirs = threatsOf(next, next.sideToMove());
    for (const Square lower : own) {
        const bool isNew = !contains(before, lower) || !contains(before, above(lower));
        const bool undercut = std::ranges::any_of(theirs, [&](Square threat) {
            return threat.column == lower.column && threat.row <= lower.row;
        });
        if (contains(own, above(lower)) && isNew && !undercut) return {lower, above(lower)};
    }
    return {};
}

/// The threat that wins the line, if the mover holds it from the first move on, it lies on a row
/// that falls to the mover, and the loser plays under it for want of anything else.
std::vector<Square> decidingThreat(const Board& board, const std::vector<int>& line) {
    if (line.size() < 3) return {};
    Board ending = board;
    for (std::size_t i = 0; i + 2 < line.size(); ++i) ending.drop(line[i]);
    const Side mover = board.sideToMove();
    const Square threat{line.back(), ending.height(line.back()) + 1};
    const bool decides = line[line.size() - 2] == threat.column &&
                         rowFallsTo(board, mover, threat.row) &&
                         playableThreatsOf(ending, mover).empty() &&
                         ending.after(threat.column).after(threat.column).winner() == mover &&
                         contains(threatsOf(board.after(line[0]), mover), threat);
    return decides ? std::vector{threat} : std::vector<Square>{};
}

Reason reasonForWin(const Board& board, int score, const std::vector<int>& line) {
    const int column = line.front();
    const int moves = movesToWin(score, board.emptySquares());
    if (std::vector<int> forcing = forcingLine(board, column, moves); !forcing.empty()) {
        return {Idea::FORCING_SEQUENCE, moversSquares(board, forcing), std::move(forcing)};
    }
    if (std::vector<Square> stack = newStack(board, board.after(column)); !stack.empty()) {
        return {Idea::STACKED_THREATS, std::move(stack), line};
    }
    const bool complete = std::ssize(line) == 2 * moves - 1;
    std::vector<Square> threat = complete ? decidingThreat(board, line) : std::vector<Square>{};
    return {threat.empty() ? Idea::NONE : Idea::PARITY_THREAT, std::move(threat), line};
}

}  // namespace

Reason immediateReason(const Board& board, int column) {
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

Reason explainMove(const Board& board, int column, const Verdict& verdict, const Engine& engine,
                   const SearchLimits& limits) {
    Reason reason = immediateReason(board, column);
    if (const Board next = board.after(column); verdict.score && !next.isOver()) {
        reason.line = engine.bestLine(next, limits);
    }
    reason.line.insert(reason.line.begin(), column);
    if (reason.idea == Idea::NONE && verdict.score && *verdict.score > 0) {
        return reasonForWin(board, *verdict.score, reason.line);
    }
    return reason;
}

Advice adviceFrom(const Board& board, const Analysis& analysis, const Engine& engine,
                  const SearchLimits& limits) {
    const int best = bestColumnOf(analysis);
    const int column = blockIfLost(board, best, verdictOn(analysis, best));
    return {analysis, verdictOnPosition(board, analysis), column,
            explainMove(board, column, verdictOn(analysis, column), engine, limits)};
}

Advice advise(const Board& board, const Engine& engine, const SearchLimits& limits) {
    const Budget budget(limits);
    const Analysis analysis = engine.analyze(board, budget.left(0.9));
    return adviceFrom(board, analysis, engine, budget.left());
}

}  // namespace connect4
