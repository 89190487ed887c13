#include "textui/terminal/plain/pictures.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "textui/text.hpp"
#include "player/support/sides.hpp"
#include "textui/phrases.hpp"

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

template <class DrawSquare>
std::string drawSquares(const Notation& notation, bool numberRows, DrawSquare drawOne) {
    const Rules& rules = notation.rules();
    std::string border = "+";
    std::string labels;
    for (int column = 0; column < rules.columns(); ++column) {
        border += "-+";
        labels += ' ' + notation.column(column);
    }
    std::string text = border + '\n';
    for (int row = rules.rows() - 1; row >= 0; --row) {
        for (int column = 0; column < rules.columns(); ++column) {
            text += '|' + drawOne(Square{column, row});
        }
        text += (numberRows ? fmt::format("| {}\n", row + 1) : "|\n") + border + '\n';
    }
    return text + labels + '\n';
}

std::string drawGhost(const Ghost& ghost, bool colour) {
    std::string text = ghost.number < 10 ? std::to_string(ghost.number) : "+";
    return colour && ghost.side == Side::RED ? "\x1b[31m" + text + "\x1b[0m" : text;
}

std::string keyToGhosts(const std::vector<Ghost>& ghosts, const Notation& notation) {
    std::string text;
    for (const Ghost& ghost : ghosts) {
        text += fmt::format("{}({}) {} {}", text.empty() ? "Line: " : ", ", ghost.number,
                            nameOf(ghost.side), notation.column(ghost.square.column));
    }
    return text.empty() ? "" : text + '\n';
}

std::string keyToThreats(const std::vector<SidedSquare>& threats, const Notation& notation) {
    std::string text;
    for (const Side side : BOTH_SIDES) {
        std::string squares;
        for (const auto& [square, owner] : threats) {
            if (owner != side) continue;
            squares += fmt::format("{}column {} row {}", squares.empty() ? "" : ", ",
                                   notation.column(square.column), square.row + 1);
        }
        if (!squares.empty())
            text += fmt::format("! is where {} would win: {}\n", nameOf(side), squares);
    }
    return text;
}

}  // namespace

std::string drawGrid(const Board& board, const Notation& notation,
                     const std::vector<Square>& marked, bool colour) {
    const std::vector<Square> marks = board.winner() ? board.winningSquares() : marked;
    return drawSquares(notation, false, [&](Square square) {
        return drawSquare(board.sideAt(square), std::ranges::count(marks, square) > 0, colour);
    });
}

std::string drawMarkedGrid(const Board& board, const Notation& notation, const Annotation& marks,
                           bool colour, const std::vector<SidedSquare>& loose) {
    const std::vector<Square> rings = board.winner() ? board.winningSquares() : marks.rings;
    const auto drawOne = [&](Square square) -> std::string {
        const auto ghost = std::ranges::find(marks.ghosts, square, &Ghost::square);
        if (ghost != marks.ghosts.end()) return drawGhost(*ghost, colour);
        if (std::ranges::count(marks.threats, square, &SidedSquare::square) > 0) return "!";
        const auto disc = std::ranges::find(loose, square, &SidedSquare::square);
        return drawSquare(disc == loose.end() ? board.sideAt(square) : disc->side,
                          std::ranges::count(rings, square) > 0, colour);
    };
    return drawSquares(notation, true, drawOne) + keyToThreats(marks.threats, notation) +
           keyToGhosts(marks.ghosts, notation);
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
        std::string verdict = describeGrade(move);
        if (!move.given && move.judgement >= Judgement::INACCURACY) {
            verdict = move.isMistake() || move.isEstimate()
                          ? fmt::format("{}: {}", nameOf(move.judgement), verdict)
                          : nameOf(move.judgement);
        }
        text += fmt::format("{:3}. {:5} {}  {:41}  {}\n", move.board.moves().size() + 1,
                            nameOf(move.side()), notation.column(move.column), verdict + better,
                            describeVerdict(move.board, move.played));
    }
    return text + '\n' + drawChart(review) + '\n' + describeAccuracy(review) + '\n';
}

}  // namespace connect4
