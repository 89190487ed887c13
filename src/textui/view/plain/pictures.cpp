#include "textui/view/plain/pictures.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "board/text/words.hpp"
#include "textui/view/phrases.hpp"

namespace connect4 {
namespace {

std::string drawSquare(std::optional<Side> side, bool marked, bool colour) {
    if (!side) return marked ? "*" : " ";
    const char letter = nameOf(*side).front();
    std::string text(1, marked ? toLower(letter) : letter);
    if (!colour) return text;
    return fmt::format("\x1b[1{}{}m{}\x1b[0m", side == Side::RED ? ";31" : "", marked ? ";7" : "",
                       text);
}

std::string drawChart(const Review& review) {
    const auto row = [&](const std::string& label, auto markOf) {
        std::string marks;
        for (const ReviewedMove& move : review.moves) marks += markOf(move);
        marks.erase(marks.find_last_not_of(' ') + 1);
        return fmt::format("  {:>13} |{}\n", label, marks);
    };
    const auto leads = [](int leader) {
        return [leader](const ReviewedMove& move) {
            const char mark = move.isEstimate() ? '~' : '#';
            return leaderAfter(move) == leader ? mark : ' ';
        };
    };
    std::string axis = "1";
    for (std::size_t number = 5; number <= review.moves.size(); number += 5) {
        axis.resize(number - 1, ' ');
        axis += std::to_string(number);
    }
    return row("Red winning", leads(1)) + row("drawn", leads(0)) + row("Black winning", leads(-1)) +
           row("mistakes", [](const ReviewedMove& move) { return move.isMistake() ? '?' : ' '; }) +
           fmt::format("  {:>13}  {}\n", "move", axis);
}

}  // namespace

std::string drawGrid(const Board& board, const Notation& notation,
                     const std::vector<Square>& marked, bool colour) {
    const std::vector<Square> marks = board.winner() ? board.winningSquares() : marked;
    std::string border = "+";
    std::string labels;
    for (int column = 0; column < board.rules().columns(); ++column) {
        border += "-+";
        labels += ' ' + notation.column(column);
    }
    std::string text = border + '\n';
    for (int row = board.rules().rows() - 1; row >= 0; --row) {
        for (int column = 0; column < board.rules().columns(); ++column) {
            const Square square{column, row};
            text += '|' +
                    drawSquare(board.sideAt(square), std::ranges::count(marks, square) > 0, colour);
        }
        text += "|\n" + border + '\n';
    }
    return text + labels + '\n';
}

std::string drawAnalysis(const Board& board, const Analysis& analysis, const Notation& notation,
                         const std::vector<Reason>& reasons) {
    const std::optional<Verdict>& best = analysis[bestColumnOf(analysis)];
    std::string text;
    for (int column = 0; column < board.rules().columns(); ++column) {
        const std::optional<Verdict>& verdict = analysis[column];
        const bool isBest = verdict && best && verdict->merit() == best->merit();
        const std::string why =
            reasons.empty() ? "" : describeReason(board, reasons[column], notation);
        text += fmt::format("{} column {}: {}{}\n", isBest ? '>' : ' ', notation.column(column),
                            verdict ? describeVerdict(board, *verdict) : "full",
                            why.empty() ? "" : "; " + why);
    }
    return text;
}

std::string drawReview(const Review& review, const Notation& notation) {
    std::string text;
    for (const ReviewedMove& move : review.moves) {
        const std::string better = move.given || move.grade() == Grade::BEST
                                       ? ""
                                       : "; best was " + notation.column(move.bestColumn);
        text += fmt::format("{:3}. {:5} {}  {:34}  {}\n", move.board.moves().size() + 1,
                            nameOf(move.side()), notation.column(move.column),
                            describeGrade(move) + better, describeVerdict(move.board, move.played));
    }
    return text + '\n' + drawChart(review) + '\n' + describeAccuracy(review) + '\n';
}

}  // namespace connect4
