// A board drawn as text. A row is its squares, perhaps between walls, with a label at either end
// and with words to its right.
#include "features/formats/forms.hpp"

namespace connect4 {
namespace {

constexpr std::size_t MAX_ROW_BYTES = 400;
/// With more, a picture could be the whole of a smaller board.
constexpr int MAX_BOTTOM_ROWS = Rules::MIN_ROWS - 1;

struct PictureRow {
    /// Empty if the line is no row. These may still include a label at either end.
    Cells cells{};
    std::string wordsBeside{};
    /// Whether it has walls or starts with a blank square, so that it is not moves.
    bool isDrawn = false;

    /// Whether its symbols could be a board's. Digits alone need a 0 for the empty square.
    bool isLikely(int columns) const {
        const std::size_t label = std::ssize(cells) > columns ? 1 : 0;
        return looksLikeSquares(cells.substr(label, cells.size() - 2 * label)) &&
               (std::ssize(cells) >= columns || cells.find_first_of(U"12") == Cells::npos);
    }

    bool isFull(int columns) const {
        return std::ssize(cells) >= columns && hasOnly(cells, U"12−");
    }
};

/// Whether a row holds only dashes or the like, so that it may be part of the frame.
bool mayBeFrame(const Cells& row) {
    return !row.empty() && hasOnly(row, row.substr(0, 1)) && hasOnly(row, U" -_*🟦");
}

/// Empty unless the text is all squares and labels.
Cells cellsOfLine(std::string_view text) {
    Cells cells;
    // Where a separator stands between every two squares, an empty square may be left blank.
    for (const char separator : {'|', '\t', ',', ';'}) {
        if (std::ranges::count(text, separator) + 1 < Rules::MIN_COLUMNS) continue;
        if (text.starts_with('|')) text.remove_prefix(1);
        if (text.ends_with('|') || text.ends_with("],")) text.remove_suffix(1);
        for (std::size_t at = 0, end = 0; at <= text.size(); at = end + 1) {
            end = std::min(text.find(separator, at), text.size());
            cells += cellOfWord(text.substr(at, end - at)).value_or(0);
        }
        return isOneOf(cells, 0) ? Cells() : cells;
    }
    // Otherwise there is a word for each square, or one for them all.
    const std::vector<std::string_view> words = split(text, " \t,;|[](){}\"'");
    for (const std::string_view word : words) {
        const Cells run = cellsOfRun(word);
        const bool isWholeRow = words.size() <= 3 && std::ssize(run) >= Rules::MIN_COLUMNS &&
                                (words.size() == 1 || looksLikeSquares(run) || !allLetters(word));
        cells += isWholeRow ? run : Cells(1, cellOfWord(word).value_or(0));
    }
    return isOneOf(cells, 0) ? Cells() : cells;
}

PictureRow rowInText(std::string_view line, int columns) {
    std::string text;
    for (const char32_t cell : cellsOfRun(line))
        appendCharacter(text, isOneOf(U"│┃║", cell) ? '|' : cell);
    // Words stand after a wide gap or after the wall, so the row is tried up to each such place.
    for (std::size_t end = text.size(); end > 0; --end) {
        const bool isWhole = end == text.size();
        if (!isWhole && text.compare(end, 2, "  ") != 0 && text.compare(end - 1, 2, "| ") != 0)
            continue;
        const Cells cells = cellsOfLine(trimmed(text.substr(0, end), " "));
        if (std::ssize(cells) > Rules::MAX_COLUMNS + 2) break;
        if (std::ssize(cells) >= (isWhole ? Rules::MIN_COLUMNS : columns))
            return {cells, text.substr(end), std::ranges::count(text, '|') > 1 || cells[0] == ' '};
    }
    return {};
}

PictureRow rowIn(const TextLine* line, int columns) {
    if (line == nullptr || line->text.empty() || line->text.size() > MAX_ROW_BYTES) return {};
    const std::string& text = line->text;
    // Digits with blanks for the empty squares must not pass for moves.
    if ((line->spacesBefore > 0 || line->spacesAfter > 1) && trimmed(text, " 12").empty() &&
        std::cmp_equal(line->spacesBefore + text.size() + line->spacesAfter, columns)) {
        const Cells cells = Cells(line->spacesBefore, ' ') + cellsOfRun(text);
        return {cells + Cells(line->spacesAfter, ' '), "", true};
    }
    Brackets brackets;
    brackets.add(text);
    if (brackets.depth > 0 || brackets.deepest > 1) return {};
    PictureRow row = rowInText(text, columns);
    // Among dots, a # is a disc rather than the start of a comment.
    if (withoutComment(text) != text &&
        (std::ssize(row.cells) != columns || !isOneOf(row.cells, '.')))
        row = rowInText(withoutComment(text), columns);
    return isFrame(text) && !mayBeFrame(row.cells) ? PictureRow{} : row;
}

/// Whether the line counts the columns, from 0, 1 or a, or gives the board's size, as `6 7` does.
bool isLabels(std::string_view line, const Rules& rules) {
    const std::vector<std::string_view> size = split(line.substr(0, MAX_ROW_BYTES), " \t,x×");
    const auto isSize = [&](int one, int other) {
        return size.size() == 2 && numberIn(size[0]) == one && numberIn(size[1]) == other;
    };
    if (isSize(rules.rows(), rules.columns()) || isSize(rules.columns(), rules.rows())) return true;
    const std::string written = plainName(line.substr(0, MAX_ROW_BYTES));
    if (written == std::string_view("abcdefghijkl").substr(0, rules.columns())) return true;
    const int first = written.starts_with('0') ? 0 : 1;
    std::string numbers;
    for (int column = 0; column < rules.columns(); ++column)
        numbers += std::to_string(first + column);
    return written == numbers;
}

/// A row of dashes is empty squares only if it is above the discs, and those rows have dashes too.
std::vector<Cells> withoutFrame(const std::vector<Cells>& rows) {
    const auto firstWithDiscs = std::ranges::find_if_not(rows, mayBeFrame);
    std::vector<Cells> kept;
    for (auto row = rows.begin(); row != rows.end(); ++row) {
        const auto usesSymbol = [&](const Cells& other) {
            return !mayBeFrame(other) && other.size() == row->size() &&
                   other.find(row->front(), 1) < other.size() - 1;
        };
        if (!mayBeFrame(*row) || row->front() == ' ' ||
            (row < firstWithDiscs && std::ranges::any_of(rows, usesSymbol)))
            kept.push_back(*row);
    }
    return kept;
}

/// Whether the rows all begin, or all end, with their number or with the same piece of frame.
bool hasMargin(const std::vector<Cells>& rows, bool onLeft) {
    Cells margin;
    for (const Cells& row : rows) margin += onLeft ? row.front() : row.back();
    const auto advancesBy = [&](int step) {
        const auto breaks = [&](char32_t above, char32_t below) { return below != above + step; };
        return std::ranges::adjacent_find(margin, breaks) == margin.end();
    };
    const auto isInside = [&](const Cells& row) { return row.find(margin[0], 1) < row.size() - 1; };
    if (std::ranges::none_of(rows, isInside) && advancesBy(0)) return true;
    return rows.size() > 1 && (advancesBy(1) || advancesBy(-1));
}

Reading readPicture(std::vector<Cells> rows, const FormOptions& options) {
    const Rules& rules = options.rules;
    if (std::ranges::any_of(rows, &Cells::empty))
        throw BadInput("a line of this picture is not a row of squares");
    for (const bool onLeft : {true, false}) {
        if (std::ssize(rows[0]) <= rules.columns() || !hasMargin(rows, onLeft)) continue;
        for (Cells& row : rows) row.erase(onLeft ? 0 : row.size() - 1, 1);
    }
    if (std::ssize(rows) > MAX_BOTTOM_ROWS || options.firstRow == FirstRow::BOTTOM)
        return readCells(joinRows(rows, rules.rows(), rules), Order::ROWS, options);
    const Cells cells = joinRows(rows, std::ssize(rows), rules);
    if (options.format || (hasUsualSymbols(cells) && !hasOnly(cells, U" 012")))
        return readCells(cells, Order::ROWS_FROM_TOP, options);
    throw BadInput(
        "it may not be the lowest rows of a board; draw all the rows, or say what it is with "
        "--format moves or --format picture");
}

bool startsPicture(Lines& lines, std::size_t index) {
    const int columns = lines.options.rules.columns();
    const TextLine* const line = lines.peek(index);
    const PictureRow row = rowIn(line, columns);
    if (row.cells.empty() || trimmed(line->text, ",;\t").empty()) return false;
    if (lines.options.format) return true;
    const auto asMoves = [&] { return readLine(withoutComment(line->text), {lines.options}); };
    if (row.isLikely(columns) && (row.isDrawn || !tryToRead(asMoves))) return true;
    // A whole board is a picture even if its first row is legal as moves.
    bool hasEmptySquare = false;
    for (int i = 0; i < lines.options.rules.rows() && lines.mayLookAhead(); ++i) {
        const PictureRow each = rowIn(lines.peek(index + i), columns);
        if (!each.isLikely(columns) && !each.isFull(columns)) return false;
        hasEmptySquare = hasEmptySquare || !each.isFull(columns);
    }
    return hasEmptySquare;
}

/// Returns how many lines the picture has, with its frame and labels.
std::size_t findRows(Lines& lines, std::vector<Cells>& rows, Facts& facts) {
    const Rules& rules = lines.options.rules;
    int at = 0;
    for (; at < 6 * rules.rows() && lines.peek(at) != nullptr; ++at) {
        const std::string_view text = withoutComment(lines.peek(at)->text);
        const PictureRow row = rowIn(lines.peek(at), rules.columns());
        if (isLabels(text, rules) || (row.cells.empty() && isFrame(text))) continue;
        // While rows are lacking, even a line that cannot be read is one. Otherwise the rows above
        // it would pass for the bottom of the board.
        const auto found = std::ssize(rows) - std::ranges::count_if(rows, mayBeFrame);
        const bool fillsGap =
            found > 0 && found < rules.rows() &&
            (row.cells.size() == rows.back().size() ||
             (std::ssize(text) >= rules.columns() && !isProse(text) && !allDigits(text)));
        const bool isFirst = rows.empty() && !row.cells.empty();
        if (!isFirst && !fillsGap && !row.isLikely(rules.columns()) && !row.isFull(rules.columns()))
            break;
        rows.push_back(row.cells);
        append(facts, factsInText(row.wordsBeside));
    }
    return at;
}

/// What a line under a picture says about it, such as "O to move" or just "O".
Facts factsInCaption(const std::string& text, const std::vector<Cells>& rows) {
    const auto hasSymbol = [&](const Cells& row) {
        return isOneOf(row, cellOfWord(text).value_or(0)) ||
               (isListed(text, "1 2") && isOneOf(row, '0'));
    };
    if (namesASide(text) && (text.size() > 1 || std::ranges::any_of(rows, hasSymbol)))
        return {{"to move", text}};
    return isProse(text) ? factsInText(text) : Facts{};
}

}  // namespace

bool isFrame(std::string_view line) {
    const auto isOfFrame = [](char32_t c) {
        const bool drawsBoxes = c >= 0x2500 && c <= 0x259F;
        return drawsBoxes || isOneOf(U" \t+-=_~|\\/^:<>`‾", c);
    };
    if (line.starts_with("```")) return true;
    return line.size() > 2 && !isDigit(line[0]) && !isLetter(line[0]) &&
           std::ranges::all_of(cellsOfRun(line), isOfFrame);
}

bool couldBeInPicture(const TextLine& line, const Rules& rules) {
    const PictureRow row = rowIn(&line, rules.columns());
    return row.isDrawn || row.isFull(rules.columns()) || isLabels(line.text, rules);
}

std::optional<Entry> takePicture(Lines& lines, bool titleStatesMover) {
    const Rules& rules = lines.options.rules;
    if (lines.options.format == Format::MOVES) return std::nullopt;
    const TextLine& first = *lines.peek();
    // A list answers 1234567 at once, as it does any other moves.
    const bool isLikeMoves = allDigits(first.text) || allLetters(first.text) ||
                             first.text.find(',') != std::string::npos;
    const bool mayWait = lines.mayLookAhead() || lines.options.format;
    const bool hasLabels =
        (mayWait || !isLikeMoves) && isLabels(first.text, rules) && lines.peek(1) != nullptr &&
        (startsPicture(lines, 1) || (isFrame(lines.peek(1)->text) && startsPicture(lines, 2)));
    Entry entry{.line = first.number, .context = "read as a picture of a board"};
    if (!hasLabels && !startsPicture(lines, 0)) {
        const PictureRow row = mayWait ? PictureRow{} : rowIn(&first, rules.columns());
        if (std::ssize(row.cells) != rules.columns() || !isOneOf(row.cells, '0') ||
            !row.isLikely(rules.columns()))
            return std::nullopt;
        entry = {entry.line, lines.take().text};
        entry.refuse("this could be moves or a row; use --format moves or --format picture");
        return entry;
    }
    std::vector<Cells> rows;
    std::size_t length = findRows(lines, rows, entry.facts);
    const bool isWhole = std::ssize(rows) == rules.rows() &&
                         std::ranges::count(rows, rows[0].size(), &Cells::size) == rules.rows();
    if (!isWhole && std::ranges::all_of(rows, mayBeFrame)) return std::nullopt;
    while (length-- > 0) lines.take();
    entry.read = std::bind_front(readPicture, isWhole ? rows : withoutFrame(rows));
    for (bool isDone = titleStatesMover || hasRole(entry.facts, Role::MOVER);
         !isDone && lines.peek() != nullptr; lines.take()) {
        const Facts more = factsInCaption(std::string(withoutComment(lines.peek()->text)), rows);
        if (more.empty()) break;
        append(entry.facts, more);
        isDone = hasRole(more, Role::MOVER);
    }
    return entry;
}

}  // namespace connect4
