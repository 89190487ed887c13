#include <fmt/format.h>

#include <sstream>

#include "board/text/reading/drawn_board.hpp"
#include "board/text/reading/position_line.hpp"
#include "board/text/reading/table_header.hpp"
#include "board/text/words.hpp"
#include "textui/activities/hints.hpp"
#include "textui/commands/commands.hpp"
#include "textui/commands/json.hpp"
#include "textui/storage/fields.hpp"
#include "textui/storage/files.hpp"
#include "textui/storage/game_file.hpp"
#include "textui/view/phrases.hpp"
#include "textui/view/plain/pictures.hpp"
#include "textui/view/plain/progress_line.hpp"

namespace connect4 {
namespace {

DrawnBoard boardIn(std::vector<TextLine> lines, const Options& options) {
    if (hasHeader(lines)) return {parseGame(lines, {}).board()};
    const Board empty = analysisBoard(options.rules());
    if (isDrawing(lines)) return readDrawnBoard(lines, empty, sideNamed(options.toMove));

    dropBlanksAndHeaders(lines);
    if (lines.empty()) {
        throw BadInput("there is no position; the empty board is \"start\"");
    }
    if (lines.size() > 1) {
        throw lines[1].error("expected one position or a drawn board; `solve` takes a list");
    }
    return {boardOfLine(lines.front().text, options.notation(), empty)};
}

DrawnBoard readPosition(const Options& options, const Console& console) {
    const auto read = [&](const std::vector<TextLine>& lines) { return boardIn(lines, options); };
    if (!options.file.empty() && options.file != "-") return readFile(options.file, read);
    if (!options.arguments.empty() && options.arguments.front() != "-") {
        std::string text;
        for (const std::string& word : options.arguments) text += word + ' ';
        if (fileExists(options.arguments.front()) &&
            text.find_first_of("./") != std::string::npos) {
            return readFile(options.arguments.front(), read);
        }
        std::istringstream argument(text);
        return read(readContentLines(argument));
    }
    if (console.inIsTerminal) {
        console.err << "Type a position such as 4453, or paste a board; Ctrl-D ends.\n";
    }
    return read(readContentLines(console.in));
}

std::string describe(const Board& board, const Advice& advice, const std::vector<Reason>& reasons,
                     const Notation& notation, bool colour) {
    std::string text = drawGrid(board, notation, squaresToMark(board, advice.reason), colour);
    text += fmt::format("{} to move: {}.\n\n", nameOf(board.sideToMove()),
                        describePosition(board, advice));
    text += drawAnalysis(board, advice.analysis, notation, reasons);
    Reason withoutLine = advice.reason;
    if (withoutLine.idea == Idea::NONE) withoutLine.line.resize(1);
    text += "\nBest: " + describeMove(board, advice.ofMove(), withoutLine, notation) + '\n';
    if (advice.ofMove().score) {
        text += "Best line: " + describeLine(advice.reason.line, notation) + '\n';
    }
    return text;
}

}  // namespace

int analyzeCommand(const Options& options, const Console& console) {
    const auto [board, note] = readPosition(options, console);
    if (board.isOver()) throw std::runtime_error("the game is over: " + howItEnded(board));
    if (!note.empty()) console.err << note << '\n';

    const Engine engine(options.engineOptions());
    ProgressLine progress(console);
    const Advice advice = advise(board, engine, progress.following("Analysing", options.limits()));
    progress.clear();

    std::vector<Reason> reasons(board.rules().columns());
    for (const int column : board.legalColumns()) reasons[column] = immediateReason(board, column);
    reasons[advice.column] = advice.reason;

    const Notation notation(board.rules(), options.zeroBased);
    console.out << (options.json ? json::analysis(board, advice, reasons, notation) + '\n'
                                 : describe(board, advice, reasons, notation, console.colour));
    return 0;
}

}  // namespace connect4
