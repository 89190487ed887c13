#include "textui/commands/one_position.hpp"

#include <sstream>

#include "board/text/reading/drawn_board.hpp"
#include "board/text/reading/position_line.hpp"
#include "board/text/reading/table_header.hpp"
#include "textui/storage/fields.hpp"
#include "textui/storage/files.hpp"
#include "textui/storage/game_file.hpp"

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

}  // namespace

Board readOnePosition(const Options& options, const Console& console) {
    const auto [board, note] = readPosition(options, console);
    if (board.isOver()) throw std::runtime_error("the game is over: " + howItEnded(board));
    if (!note.empty()) console.err << note << '\n';
    return board;
}

}  // namespace connect4
