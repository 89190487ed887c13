#include "textui/terminal/plain/pictures.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "textui/phrases.hpp"
#include "textui/text.hpp"

namespace connect4 {
namespace {

std::string drawDisc(Side side, bool colour, bool wins = false) {
    std::string letter = (wins ? lowerCase(nameOf(side)) : nameOf(side)).substr(0, 1);
    if (!colour) return letter;
    return fmt::format("\x1b[1{}{}m{}\x1b[0m", side == Side::RED ? ";31" : "", wins ? ";7" : "",
                       letter);
}

template <class DrawSquare>
std::string drawSquares(const Notation& notation, bool wide, DrawSquare drawOne) {
    const Rules& rules = notation.rules();
    std::string border = "+";
    std::string labels;
    for (int column = 0; column < rules.columns(); ++column) {
        border += wide ? "---+" : "-+";
        labels += (!wide ? " " : column == 0 ? "  " : "   ") + notation.column(column);
    }
    std::string text = border + '\n';
    for (int row = rules.rows() - 1; row >= 0; --row) {
        for (int column = 0; column < rules.columns(); ++column) {
            text += '|' + drawOne(Square{column, row});
        }
        text += (wide ? fmt::format("| {}\n", row + 1) : "|\n") + border + '\n';
    }
    return text + labels + '\n';
}

/// Ghosts and threats are spelled out, since the picture does not say in what order or whose.
std::string keyOf(const Annotation& notes, const Board& board, const Notation& notation) {
    std::string text;
    for (const auto& [mark, meaning] : keyTo(notes.marks, board)) {
        text += fmt::format("{}{} {}", text.empty() ? "" : "  ", mark.symbol, meaning);
    }
    if (!text.empty()) text += '\n';
    const auto addLine = [&](const char* heading, const std::vector<SidedSquare>& squares) {
        const auto placeOf = [&](const SidedSquare& each) {
            return fmt::format("{} in column {} row {}", nameOf(each.side),
                               notation.column(each.square.column), each.square.row + 1);
        };
        if (!squares.empty()) text += heading + listed(squares, placeOf, ", ") + '\n';
    };
    addLine("! is where a side would win: ", notes.threats);
    addLine("( ) is yet to be played: ", notes.ghosts);
    return text;
}

}  // namespace

std::string drawGrid(const Board& board, const Notation& notation, bool colour) {
    const std::vector<Square> line = board.winningSquares();
    return drawSquares(notation, false, [&](Square square) {
        const std::optional<Side> side = board.sideAt(square);
        return side ? drawDisc(*side, colour, std::ranges::count(line, square) > 0) : " ";
    });
}

std::string drawMarkedGrid(const Board& board, const Notation& notation, const Annotation& notes,
                           bool colour, const std::vector<SidedSquare>& loose) {
    const std::vector<Square> rings = board.winner() ? board.winningSquares() : notes.rings;
    const auto insideOf = [&](Square square) -> std::string {
        const auto disc = std::ranges::find(loose, square, &SidedSquare::square);
        const std::optional<Side> side = disc == loose.end() ? board.sideAt(square) : disc->side;
        if (side) return drawDisc(*side, colour);
        const auto mark = std::ranges::find(notes.marks, square, &Mark::square);
        if (mark != notes.marks.end()) return {mark->symbol};
        return std::ranges::count(notes.threats, square, &SidedSquare::square) > 0 ? "!" : " ";
    };
    const auto drawOne = [&](Square square) -> std::string {
        const auto ghost = std::ranges::find(notes.ghosts, square, &SidedSquare::square);
        if (ghost != notes.ghosts.end()) return '(' + drawDisc(ghost->side, colour) + ')';
        const bool isRinged = std::ranges::count(rings, square) > 0;
        return (isRinged ? '[' : ' ') + insideOf(square) + (isRinged ? ']' : ' ');
    };
    return drawSquares(notation, true, drawOne) + keyOf(notes, board, notation);
}

std::string drawAnalysis(const Board& board, const Analysis& analysis, const Notation& notation,
                         const std::vector<std::string>& reasons) {
    const std::optional<Verdict>& best = analysis[bestColumnOf(analysis)];
    std::string text;
    for (int column = 0; column < board.rules().columns(); ++column) {
        const std::optional<Verdict>& verdict = analysis[column];
        const bool isBest = verdict && best && verdict->merit() == best->merit();
        const std::string why = reasons.empty() ? "" : reasons.at(column);
        text += fmt::format("{} column {}: {}{}\n", isBest ? '>' : ' ', notation.column(column),
                            verdict ? describeVerdict(board, *verdict) : "full",
                            why.empty() ? "" : "; " + why);
    }
    return text;
}

std::string drawSections(const std::vector<Section>& sections) {
    std::string text;
    for (const Section& section : sections) {
        if (!section.heading.empty()) text += section.heading + '\n';
        for (const std::string& line : section.lines) text += line + '\n';
        text += '\n';
    }
    return text;
}

}  // namespace connect4
