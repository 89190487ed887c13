// A board drawn as text. A row is its squares, perhaps between walls, with a label at either end
// and with words to its right.
#include <algorithm>

#include "features/formats/forms.hpp"

namespace connect4 {
namespace {

constexpr std::size_t MAX_ROW_BYTES = 400;
/// With more, a picture could be the whole of a smaller board.
constexpr int MAX_BOTTOM_ROWS = Rules::MIN_ROWS - 1;

struct PictureRow {
    /// These may still include a label at either end.
    Cells cells;
    std::string wordsBeside{};
    /// Whether it has walls or starts with a blank square, so that it is not moves.
    bool isDrawn = false;

    /// Whether its symbols could be a board's. Digits alone need a 0 for the empty square.
    bool isLikely(int columns) const {
        const std::size_t label = std::ssize(cells) > columns ? 1 : 0;
        return looksLikeSquares(cells.substr(label, cells.size() - 2 * label)) &&
               (std::ssize(cells) >= columns || cells.find_first_of(U"12") == Cells::npos);
    }
};

/// Whether a row holds only dashes or the like, so that it may be part of the frame.
bool mayBeFrame(const Cells& row) {
    return hasOnly(row, row.substr(0, 1)) && hasOnly(row, U" -_*🟦");
}

/// A word for each square, or one word for them all, with labels as further words.
std::optional<Cells> cellsOfWords(std::string_view text) {
    Cells cells;
    const std::vector<std::string_view> words = split(text, " \t,;|[](){}\"'");
    for (const std::string_view word : words) {
        const Cells run = cellsOfRun(word);
        const bool isWholeRow = words.size() <= 3 && std::ssize(run) >= Rules::MIN_COLUMNS &&
                                (words.size() == 1 || looksLikeSquares(run) || !allLetters(word));
        const std::optional<char32_t> cell = cellOfWord(word);
        if (!isWholeRow && !cell) return std::nullopt;
        cells += isWholeRow ? run : Cells(1, *cell);
    }
    return cells;
}

/// Where a separator stands between every two squares, an empty square may be left blank.
std::optional<Cells> cellsOfLine(std::string_view text) {
    for (const char separator : {'|', '\t', ',', ';'}) {
        if (std::ranges::count(text, separator) + 1 < Rules::MIN_COLUMNS) continue;
        if (text.starts_with('|')) text.remove_prefix(1);
        if (text.ends_with('|') || text.ends_with("],")) text.remove_suffix(1);
        Cells cells;
        for (std::size_t at = 0; at <= text.size();) {
            const std::size_t end = std::min(text.find(separator, at), text.size());
            const std::optional<char32_t> cell = cellOfWord(text.substr(at, end - at));
            if (!cell) return std::nullopt;
            cells += *cell;
            at = end + 1;
        }
        return cells;
    }
    return cellsOfWords(text);
}

std::optional<PictureRow> rowInText(std::string_view line, int columns) {
    std::string text;
    for (const char32_t cell : cellsOfRun(line))
        appendCharacter(text, isOneOf(U"│┃║", cell) ? '|' : cell);
    // Words stand after a wide gap or after the wall, so the row is tried up to each such place.
    for (std::size_t end = text.size(); end > 0; --end) {
        const bool isWhole = end == text.size();
        if (!isWhole && text.compare(end, 2, "  ") != 0 && text.compare(end - 1, 2, "| ") != 0)
            continue;
        const std::optional<Cells> cells = cellsOfLine(trimmed(text.substr(0, end), " "));
        if (!cells || std::ssize(*cells) < (isWhole ? Rules::MIN_COLUMNS : columns)) continue;
        if (std::ssize(*cells) > Rules::MAX_COLUMNS + 2) return std::nullopt;
        return PictureRow{*cells, text.substr(end),
                          std::ranges::count(text, '|') > 1 || cells->front() == BLANK_CELL};
    }
    return std::nullopt;
}

std::optional<PictureRow> rowIn(const TextLine* line, int columns) {
    if (line == nullptr || line->text.empty() || line->text.size() > MAX_ROW_BYTES)
        return std::nullopt;
    const std::string& text = line->text;
    // This spares most lines of moves the work below.
    const std::size_t column = text.find_first_of("3456789", 1);
    if (column < text.size() - 1 && allDigits(text.substr(0, column))) return std::nullopt;
    // Digits with blanks for the empty squares must not pass for moves.
    if ((line->spacesBefore > 0 || line->spacesAfter > 1) && trimmed(text, " 12").empty() &&
        std::cmp_equal(line->spacesBefore + text.size() + line->spacesAfter, columns)) {
        return PictureRow{Cells(line->spacesBefore, BLANK_CELL) + cellsOfRun(text) +
                              Cells(line->spacesAfter, BLANK_CELL),
                          "", true};
    }
    Brackets brackets;
    brackets.add(text);
    if (brackets.depth > 0 || brackets.deepest > 1) return std::nullopt;
    std::optional<PictureRow> row = rowInText(text, columns);
    // Among dots, a # is a disc rather than the start of a comment.
    if (!row || std::ssize(row->cells) != columns || !isOneOf(row->cells, '.'))
        row = rowInText(withoutComment(text), columns);
    return row && isFrame(text) && !mayBeFrame(row->cells) ? std::nullopt : row;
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
        if (!mayBeFrame(*row) || row->front() == BLANK_CELL ||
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
    for (const bool onLeft : {true, false}) {
        if (std::ssize(rows[0]) <= rules.columns() || !hasMargin(rows, onLeft)) continue;
        for (Cells& row : rows) row.erase(onLeft ? 0 : row.size() - 1, 1);
    }
    Cells cells;
    for (const Cells& row : rows) cells += checkedRow(row, rules);
    if (std::ssize(rows) == rules.rows()) return readCells(cells, Order::ROWS, options);
    if (std::ssize(rows) > MAX_BOTTOM_ROWS || options.firstRow == FirstRow::BOTTOM)
        throw wrongRowCount(rows.size(), rules);
    if (!options.format && (hasOnly(cells, U" 012") || !hasUsualSymbols(cells))) {
        throw BadInput(
            "it may not be the lowest rows of a board; draw all the rows, or say what it is with "
            "--format picture or --format moves");
    }
    return readCells(cells, Order::ROWS_FROM_TOP, options);
}

bool readsAsMoves(const TextLine& line, const ReadingOptions& options) {
    try {
        readLine(withoutComment(line.text), FormOptions{options});
        return true;
    } catch (const BadInput&) {
        return false;
    }
}

bool startsPicture(Lines& lines, std::size_t index) {
    const Rules& rules = lines.options.rules;
    const std::optional<PictureRow> row = rowIn(lines.peek(index), rules.columns());
    if (!row || trimmed(lines.peek(index)->text, ",;\t").empty()) return false;
    if (lines.options.format) return true;
    // A whole board is a picture even if its first row is legal as moves.
    int rows = 0;
    bool hasEmptySquare = false;
    while (lines.mayLookAhead() && rows < rules.rows() &&
           couldBeRow(lines.peek(index + rows), rules.columns())) {
        if (lines.peek(index + rows)->text.find('0') != std::string::npos) hasEmptySquare = true;
        ++rows;
    }
    if (rows == rules.rows() && hasEmptySquare) return true;
    return row->isLikely(rules.columns()) &&
           (row->isDrawn || !readsAsMoves(*lines.peek(index), lines.options));
}

/// Returns how many lines the picture has, with its frame and labels.
std::size_t findRows(Lines& lines, std::vector<Cells>& rows, Facts& facts) {
    const Rules& rules = lines.options.rules;
    int at = 0;
    for (; at < 6 * rules.rows() && lines.peek(at) != nullptr; ++at) {
        const TextLine* const line = lines.peek(at);
        if (isColumnLabels(line->text, rules.columns())) continue;
        const std::optional<PictureRow> row = rowIn(line, rules.columns());
        if (!row && isFrame(line->text)) continue;
        const bool isComplete =
            std::ssize(rows) - std::ranges::count_if(rows, mayBeFrame) >= rules.rows();
        const bool fits =
            row && !isComplete && (rows.empty() || row->cells.size() == rows.back().size());
        if (!row ||
            (!fits && !couldBeRow(line, rules.columns()) && !row->isLikely(rules.columns())))
            break;
        rows.push_back(row->cells);
        append(facts, factsInText(row->wordsBeside));
    }
    return at;
}

/// Takes the lines under a picture that say more about it, such as "O to move" or just "O".
void takeCaptions(Lines& lines, const std::vector<Cells>& rows, Facts& facts) {
    while (facts.size() < MAX_LINES_OF_WORDS && !statesMover(facts) && lines.peek() != nullptr) {
        const std::string text(withoutComment(lines.peek()->text));
        const char32_t symbol = cellOfWord(text).value_or(0);
        const auto hasSymbol = [&](const Cells& row) { return isOneOf(row, symbol); };
        const bool isDigitSide = (text == "1" || text == "2") && isOneOf(rows[0], '0');
        Facts stated = isProse(text) ? factsInText(text) : Facts{};
        if (namesASide(text) &&
            (text.size() > 1 || isDigitSide || std::ranges::any_of(rows, hasSymbol)))
            stated = {{"to move", text}};
        if (stated.empty()) return;
        append(facts, stated);
        lines.take();
    }
}

}  // namespace

bool isFrame(std::string_view line) {
    const auto isOfFrame = [](char32_t c) {
        const bool drawsBoxes = c >= 0x2500 && c <= 0x259F;
        return drawsBoxes || isOneOf(U" \t+-=_~|\\/^:<>`‾", c);
    };
    if (line.starts_with("```")) return true;
    return line.size() > 2 && !isDigit(line[0]) && std::ranges::all_of(cellsOfRun(line), isOfFrame);
}

bool isColumnLabels(std::string_view line, int columns) {
    if (line.size() > MAX_ROW_BYTES || line.find_first_of("23456789") == 0) return false;
    std::string fromZero;
    std::string fromOne;
    std::string letters;
    for (int column = 0; column < columns; ++column) {
        fromZero += std::to_string(column);
        fromOne += std::to_string(column + 1);
        letters += static_cast<char>('a' + column);
    }
    const std::string written = plainName(line);
    return written == fromZero || written == fromOne || written == letters;
}

bool couldBeRow(const TextLine* line, int columns) {
    const std::optional<PictureRow> row = rowIn(line, columns);
    return row && std::ssize(row->cells) >= columns &&
           (row->isLikely(columns) || hasOnly(row->cells, U"12−"));
}

bool isRowWithEmptySquare(const TextLine& line, int columns) {
    const std::optional<PictureRow> row = rowIn(&line, columns);
    return row && std::ssize(row->cells) == columns && row->isLikely(columns);
}

std::optional<Entry> takePicture(Lines& lines, bool titleStatesMover) {
    const Rules& rules = lines.options.rules;
    const std::string first = lines.peek()->text;
    // A list answers 1234567 at once, as it does any other moves.
    const bool isLikeMoves =
        allDigits(first) || allLetters(first) || first.find(',') != std::string::npos;
    const bool hasLabels =
        (lines.mayLookAhead() || lines.options.format || !isLikeMoves) &&
        isColumnLabels(first, rules.columns()) && lines.peek(1) != nullptr &&
        (startsPicture(lines, 1) || (isFrame(lines.peek(1)->text) && startsPicture(lines, 2)));
    if (!hasLabels && !startsPicture(lines, 0)) return std::nullopt;

    Entry entry{.line = lines.peek()->number, .form = "a picture of a board"};
    std::vector<Cells> rows;
    std::size_t length = findRows(lines, rows, entry.facts);
    const bool isWhole = std::ssize(rows) == rules.rows() &&
                         std::ranges::count(rows, rows[0].size(), &Cells::size) == rules.rows();
    if (!isWhole && std::ranges::all_of(rows, mayBeFrame)) return std::nullopt;
    while (length-- > 0) lines.take();
    if (!isWhole) rows = withoutFrame(rows);
    if (!titleStatesMover) takeCaptions(lines, rows, entry.facts);
    entry.read = [rows](const FormOptions& options) { return readPicture(rows, options); };

    // A row that cannot be read must not make the rows above it pass for a whole picture.
    const bool isEnded = statesMover(entry.facts);
    for (auto row = std::ssize(rows); row < rules.rows() && !isEnded && lines.peek() != nullptr;
         ++row) {
        const std::string_view next = withoutComment(lines.peek()->text);
        if (std::ssize(next) < rules.columns() || isProse(next) || allDigits(next)) break;
        lines.take();
        entry = refusedEntry(entry.line, "", "a line of this picture is not a row of squares");
    }
    return entry;
}

}  // namespace connect4
