#include <fmt/format.h>

#include <functional>
#include <string>
#include <vector>

#include "features/coach/commands.hpp"
#include "features/coach/reasons/reason_phrases.hpp"
#include "features/formats/input.hpp"
#include "player/search/budget.hpp"
#include "textui/phrases.hpp"
#include "textui/terminal/plain/pictures.hpp"
#include "textui/terminal/plain/progress_line.hpp"

namespace connect4 {
namespace {

Reason reasonFor(int column, const Board& board, const Advice& advice) {
    return column == advice.column ? advice.reason : immediateReason(board, column);
}

/// What is proven of the position, even if its exact score is not.
std::string describePosition(const Board& board, const Advice& advice) {
    const std::optional<int> least = advice.ofMove().score;
    if (advice.verdict.score || !least) return describeVerdict(board, advice.verdict);
    const std::string bound =
        *least > 0 ? fmt::format("{} wins in at most {}", nameOf(board.sideToMove()),
                                 counted(movesToWin(*least, board.emptySquares()), "move"))
                   : "at least a draw";
    return fmt::format("{} ({} unsolved)", bound,
                       counted(countUnsolved(advice.analysis), "column"));
}

std::string positionAsText(const Board& board, const Advice& advice,
                           const std::vector<int>& bestLine, const Notation& notation,
                           bool colour) {
    std::vector<std::string> reasons(board.rules().columns());
    for (const int column : board.legalColumns()) {
        const Reason reason = reasonFor(column, board, advice);
        if (reason.idea != Idea::NONE) reasons[column] = describeReason(board, reason, notation);
    }
    return fmt::format(
        "{}{} to move: {}.\n\n{}\nBest: {}\n{}",
        drawMarkedGrid(board, notation, marksOf(board, advice.reason), colour),
        nameOf(board.sideToMove()), describePosition(board, advice),
        drawAnalysis(board, advice.analysis, notation, reasons),
        describeMove(board, advice.ofMove(), advice.reason, notation),
        advice.verdict.score ? "Best line: " + describeLine(bestLine, notation) + '\n' : "");
}

/// An estimate never stands in `score`.
void addVerdict(Json& object, const Board& board, const Verdict& verdict) {
    object["score"] = orNull(verdict.score);
    object["estimate"] = !verdict.score;
    object["result"] = describeVerdict(board, verdict);
    if (verdict.score) return;
    object["chance"] = chanceOfPoints(verdict.estimate) / 100.0;
    object["depth"] = verdict.depth;
}

Json positionAsJson(const Board& board, const Advice& advice, const std::vector<int>& bestLine,
                    const Notation& notation) {
    const auto jsonFor = [&](int column) {
        const Reason reason = reasonFor(column, board, advice);
        if (reason.idea == Idea::NONE && reason.purpose.kind == Purpose::Kind::NONE) return Json();
        return reasonAsJson(board, reason, describeReason(board, reason, notation), notation);
    };
    Json object{{"position", hasAllMoves(board) ? Json(notation.moves(board.moves())) : Json()},
                {"to_move", lowerCase(nameOf(board.sideToMove()))}};
    addVerdict(object, board, advice.verdict);
    object["result"] = describePosition(board, advice);
    object["best_column"] = notation.numberOf(advice.column);
    object["best_line"] = notation.moves(bestLine);
    object["reason"] = jsonFor(advice.column);
    for (const int column : board.legalColumns()) {
        Json entry{{"column", notation.numberOf(column)}};
        addVerdict(entry, board, verdictOn(advice.analysis, column));
        entry["reason"] = jsonFor(column);
        object["columns"].push_back(entry);
    }
    return object;
}

int analyzePosition(const InputFlags& input, const Options& options, const Console& console) {
    const Board board = readOnePosition(input, options, console);
    const Engine engine(options.engineOptions());
    ProgressLine progress(console);
    const Budget budget(progress.following("Analysing", options.limits()));
    const Advice advice = advise(board, engine, budget.left(0.95));
    // A plan's line may be slower than best play.
    const Reason best =
        reasonWithoutPlan(board, advice.column, advice.ofMove(), engine, budget.left());
    progress.clear();

    const Notation notation(board.rules(), options.zeroBased);
    console.out << (options.json
                        ? toLine(positionAsJson(board, advice, best.line, notation)) + '\n'
                        : positionAsText(board, advice, best.line, notation, console.colour));
    return 0;
}

}  // namespace

void addAnalyzeCommand(const Flags& program) {
    auto& input = program.storage<InputFlags>();
    const Flags analyze = program
                              .command("analyze", "Explain each column of a position in words",
                                       std::bind_front(analyzePosition, std::cref(input)))
                              .withUsualFlags();
    input.declare(analyze, "Moves such as 4453, a board or a file");
    analyze.json();
}

}  // namespace connect4
