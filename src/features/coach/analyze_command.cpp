#include <fmt/format.h>

#include "player/search/budget.hpp"
#include "textui/command_line.hpp"
#include "textui/json.hpp"
#include "features/formats/one_position.hpp"
#include "textui/phrases.hpp"
#include "textui/terminal/plain/pictures.hpp"
#include "textui/terminal/plain/progress_line.hpp"

namespace connect4 {
namespace {

/// The squares that a reason is about or, if it has none, that of the move.
std::vector<Square> squaresToMark(const Board& board, const Reason& reason) {
    if (!reason.squares.empty()) return reason.squares;
    return {{reason.line.front(), board.height(reason.line.front())}};
}

std::string describe(const Board& board, const Advice& advice, const std::vector<int>& bestLine,
                     std::vector<Reason> reasons, const Notation& notation, bool colour) {
    const Reason& reason = advice.reason;
    // The squares of a plan that needs preparing mean nothing without the moves that lead there.
    std::string text = reason.plan && reason.plan->preparation > 0
                           ? drawMarkedGrid(board, notation, marksOf(board, reason), colour)
                           : drawGrid(board, notation, squaresToMark(board, reason), colour);
    text += fmt::format("{} to move: {}.\n\n", nameOf(board.sideToMove()),
                        describePosition(board, advice));
    reasons[advice.column].plan.reset();  // it is spelt out below
    text += drawAnalysis(board, advice.analysis, notation, reasons);
    Reason withoutLine = advice.reason;
    if (withoutLine.idea == Idea::NONE) withoutLine.line.resize(1);
    text += "\nBest: " + describeMove(board, advice.ofMove(), withoutLine, notation) + '\n';
    if (advice.ofMove().score) {
        text += "Best line: " + describeLine(bestLine, notation) + '\n';
    }
    return text;
}

/// The reason's own line, unless that is a plan which may be slower than best play.
std::vector<int> bestLineOf(const Board& board, const Advice& advice, const Engine& engine,
                            const SearchLimits& limits) {
    const Reason& reason = advice.reason;
    const int moves = movesToWin(advice.ofMove().score.value_or(1), board.emptySquares());
    const bool isQuickest =
        reason.idea == Idea::FORCING_SEQUENCE && std::ssize(reason.line) == 2 * moves - 1;
    if (!reason.plan || isQuickest) return reason.line;
    return bestLineFrom(board, advice.column, advice.ofMove(), engine, limits);
}

int analyzeCommand(const Options& options, const Console& console) {
    const Board board = readOnePosition(options, console);
    const Engine engine(options.engineOptions());
    ProgressLine progress(console);
    const Budget budget(progress.following("Analysing", options.limits()));
    const Advice advice = advise(board, engine, budget.left(0.95));
    const std::vector<int> bestLine = bestLineOf(board, advice, engine, budget.left());
    progress.clear();

    std::vector<Reason> reasons(board.rules().columns());
    for (const int column : board.legalColumns()) reasons[column] = immediateReason(board, column);
    reasons[advice.column] = advice.reason;

    const Notation notation(board.rules(), options.zeroBased);
    console.out << (options.json
                        ? json::analysis(board, advice, bestLine, reasons, notation) + '\n'
                        : describe(board, advice, bestLine, reasons, notation, console.colour));
    return 0;
}

}  // namespace

void addAnalyze(const Flags& program) {
    const Flags analyze =
        program.command("analyze", "Explain each column of a position in words", analyzeCommand)
            .withUsualFlags();
    analyze.positions("Moves such as 4453, a board or a file");
}

}  // namespace connect4
