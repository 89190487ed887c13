#include "features/formats/position_line.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "textui/text.hpp"

namespace connect4 {
namespace {

constexpr std::string_view SEPARATORS = " \t,;|";

struct Cell {
    /// Without its quotes.
    std::string_view text;
    /// Where it ends in the line.
    std::size_t end = 0;
    /// The strongest of the separators before it.
    char separator = ' ';
    bool quoted = false;
};

std::vector<Cell> cellsOf(std::string_view line) {
    std::vector<Cell> cells;
    char separator = ' ';
    for (std::size_t at = 0; at < line.size();) {
        if (SEPARATORS.find(line[at]) != std::string_view::npos) {
            if (line[at] != ' ') separator = line[at];
            ++at;
            continue;
        }
        const std::size_t closing =
            line[at] == '"' ? line.find('"', at + 1) : std::string_view::npos;
        const bool quoted = closing != std::string_view::npos;
        const std::size_t end =
            quoted ? closing + 1 : std::min(line.find_first_of(SEPARATORS, at), line.size());
        const std::string_view text = trimmed(line.substr(at, end - at), "\"' ");
        if (!text.empty()) cells.push_back({text, end, separator, quoted});
        separator = ' ';
        at = end;
    }
    return cells;
}

/// Spreadsheets write `-2.0`, `="-2"`, and `(2)` in accounts.
std::optional<int> scoreIn(std::string_view text) {
    text = trimmed(text, "=\"");
    if (const std::size_t point = text.find('.'); point != std::string_view::npos &&
                                                  point + 1 < text.size() &&
                                                  trimmed(text.substr(point + 1), "0").empty()) {
        text = text.substr(0, point);
    }
    if (text.starts_with('(') && text.ends_with(')')) {
        const std::optional<std::int16_t> amount = parseInteger<std::int16_t>(trimmed(text, "()"));
        return amount ? std::optional(-*amount) : std::nullopt;
    }
    return parseInteger<std::int16_t>(text);
}

/// What `solve` writes for a score: a number, `?` for a refused line, `-` for a full column.
bool isAnswer(const Cell& cell) {
    return cell.text == "?" || cell.text == "-" || scoreIn(cell.text);
}

bool isColumnNumber(const Cell& cell, const Notation& notation) {
    const int number = allDigits(cell.text) ? parseInteger<int>(cell.text).value_or(-1) : -1;
    return number >= notation.numberOf(0) && number < notation.numberOf(notation.rules().columns());
}

/// Whether the cell holds all the moves, rather than being the first of a list.
bool holdsAllMoves(const Cell& cell, const Notation& notation) {
    const std::string_view text = trimmed(cell.text, "[(");
    if (text.size() < 2) return false;
    if (cell.quoted || text.find('=') != std::string_view::npos) return true;
    if (allDigits(text)) return !isColumnNumber({text}, notation);
    return allLetters(text);
}

/// For moves that are listed one by one.
bool endsInScore(const std::vector<Cell>& cells, const Notation& notation) {
    const Cell& last = cells.back();
    const Cell& before = cells[cells.size() - 2];
    if (!isAnswer(last)) return false;
    if (!allDigits(last.text) || !allDigits(before.text)) return !before.text.ends_with('.');
    if (cells.size() > 2) {
        return last.separator != cells[1].separator && before.separator == cells[1].separator;
    }
    if (!isColumnNumber(last, notation)) return true;
    throw BadInput(fmt::format("this could be two moves ({0}{1}), or the move {0} with a score of "
                               "{1}; write the moves "
                               "together",
                               printable(before.text), printable(last.text)),
                   Remedy::CHECK);
}

/// `4453 -2 1234 567`, as Pascal Pons's solver prints. Groups of moves have no such long numbers.
bool endsInNodesAndTime(const std::vector<Cell>& cells) {
    if (cells.size() != 4 || !scoreIn(cells[1].text) || !allDigits(cells[2].text) ||
        !allDigits(cells[3].text))
        return false;
    const std::size_t longest = std::max(cells[2].text.size(), cells[3].text.size());
    return cells[1].text.starts_with('-') || cells[1].text == "0" ||
           (longest > 1 && cells[0].text.size() > 2 && cells[1].text.size() <= 2) || longest > 2;
}

/// How many of the last cells are not moves.
std::size_t countAnswers(const std::vector<Cell>& cells, const Notation& notation,
                         bool expectScore) {
    const std::size_t rest = cells.size() - 1;
    if (rest == 0) return 0;
    const bool whole = holdsAllMoves(cells.front(), notation);
    const auto isSigned = [](const Cell& cell) { return cell.text.starts_with('-'); };
    const bool answersOnly = std::all_of(cells.begin() + 1, cells.end(), isAnswer);
    const bool scoresEveryColumn =
        answersOnly && std::cmp_equal(rest, notation.rules().columns()) &&
        (whole || std::any_of(cells.begin() + 1, cells.end() - 1, isSigned));
    if (scoresEveryColumn) return rest;
    if (!whole && !notation.usesLetters() && allDigits(cells[1].text) && cells[1].text.size() > 2) {
        throw BadInput("the moves must come first, unless a header line names the columns");
    }
    if (!whole) {
        return (expectScore ? isAnswer(cells.back()) : endsInScore(cells, notation)) ? 1 : 0;
    }
    if (answersOnly && rest == 1) return 1;
    throw BadInput(fmt::format("expected at most a score after {}", inQuotes(cells.front().text)));
}

}  // namespace

PositionLine splitPositionLine(std::string_view text, const Notation& notation, bool expectScore) {
    std::vector<Cell> cells = cellsOf(text);
    if (cells.empty()) return {};
    if (std::ssize(cells) != notation.rules().columns() + 1 && endsInNodesAndTime(cells)) {
        cells.resize(2);
        expectScore = true;
    }

    const std::size_t answers = countAnswers(cells, notation, expectScore);
    PositionLine line{trimmed(text.substr(0, cells[cells.size() - answers - 1].end), SEPARATORS)};
    // A position is worth as much as its best column.
    for (std::size_t i = cells.size() - answers; i < cells.size(); ++i) {
        line.claim.score = std::max(line.claim.score, scoreIn(cells[i].text));
    }
    if (line.claim.score && std::abs(*line.claim.score) > (notation.rules().squares() + 1) / 2) {
        throw BadInput(fmt::format("{} is too large for a score; write the moves together",
                                   *line.claim.score));
    }
    if (expectScore && !line.claim.score) throw BadInput("there is no score to check");
    return line;
}

std::optional<Claim> resultNamed(std::string_view word, const Board& board) {
    const std::string lower = lowerCase(word);
    const int win = board.discCount() % 2 == 0 ? 1 : -1;
    if (lower == "win" || lower == "loss") return Claim{lower == "win" ? win : -win, true};
    return lower == "draw" ? std::optional(Claim{0, true}) : std::nullopt;
}

Claim readClaim(std::string_view text, const Board& board, const Notation& notation) {
    if (const std::optional<Claim> result = resultNamed(text, board)) return *result;
    const std::string line = fmt::format("{} {}", Notation::START, text);
    return splitPositionLine(line, notation, false).claim;
}

}  // namespace connect4
