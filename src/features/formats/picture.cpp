// A board drawn as text: finding the squares of a line among its frame, labels and remarks.
#include <fmt/format.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "features/formats/forms.hpp"
#include "textui/text.hpp"

namespace connect4 {
namespace {

constexpr std::size_t MAX_ROW_BYTES = 400;
/// With more, a picture could be the whole of a smaller board.
constexpr int MAX_BOTTOM_ROWS = Rules::MIN_ROWS - 1;

/// A line of a picture, without its frame. Its cells may still include a label at either end.
struct PictureRow {
    Cells cells;
    /// Words that stand to its right.
    std::string beside{};
    /// Whether it has walls, or blanks for empty squares, so that it is not moves.
    bool isDrawn = false;

    std::u32string_view withoutLabels(int columns) const {
        const std::size_t margin = std::ssize(cells) > columns ? 1 : 0;
        return std::u32string_view(cells).substr(margin, cells.size() - 2 * margin);
    }

    /// A few digits are more likely moves that count from 0.
    bool isLikely(int columns) const {
        return looksLikeSquares(withoutLabels(columns)) &&
               (std::ssize(cells) >= columns || cells.find_first_of(U"12") == Cells::npos);
    }

    /// A full row of digits has no 0 to tell it from moves.
    bool isPossible(int columns) const {
        return isLikely(columns) ||
               (std::ssize(cells) >= columns &&
                withoutLabels(columns).find_first_not_of(U"12−") == Cells::npos);
    }
};

/// Whether a row holds only dashes or blanks, so that it may be part of the frame.
bool mayBeFrame(const Cells& row) {
    return row.find_first_not_of(row[0]) == Cells::npos &&
           std::u32string_view(U" -_*🟦").find(row[0]) != std::u32string_view::npos;
}

void replaceAll(std::string& text, std::string_view from, std::string_view to) {
    for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
}

/// With a plain bar for each kind of wall between squares, and without a label such as `Row 3:`.
std::string withPlainBars(std::string_view line) {
    if (const std::size_t colon = line.find(": ");
        colon == 1 || (colon < 8 && lowerCase(line.substr(0, 3)) == "row"))
        line.remove_prefix(colon + 2);
    std::string text(line);
    for (const std::string_view wall : {"│", "┃", "║", "][", "] [", ")(", ") ("})
        replaceAll(text, wall, "|");
    // The brackets that are left around such squares are the outer walls.
    if (text.size() != line.size() && line.find('|') == std::string_view::npos) {
        const auto isBracket = [](char c) { return c == '[' || c == ']' || c == '(' || c == ')'; };
        const bool hasBrackets = text.find_first_of("[(") < text.find('|');
        if (hasBrackets) std::ranges::replace_if(text, isBracket, '|');
    }
    return text;
}

/// One square between each two separators, where a blank is an empty square.
std::optional<Cells> cellsBetween(std::string_view text, char separator) {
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

/// A word for each square, or one word for them all, with labels as further words.
std::optional<Cells> cellsOfWords(std::string_view text) {
    Cells cells;
    const std::vector<std::string_view> words = split(text, " \t,;|[](){}\"'");
    for (const std::string_view word : words) {
        // 1.00000 is a number among others, but a row if it stands alone.
        const bool mayBeRow = words.size() <= 3 && isDigit(word[0]) && word.size() > 3;
        if (const std::optional<char32_t> cell = cellOfWord(word); cell && !mayBeRow) {
            cells += *cell;
        } else if (const Cells run = cellsOfRun(word);
                   words.size() <= 3 && std::ssize(run) >= Rules::MIN_COLUMNS &&
                   (words.size() == 1 || looksLikeSquares(run) || !allLetters(word))) {
            cells += run;
        } else {
            return std::nullopt;
        }
    }
    return cells;
}

/// Between two walls, blanks may be empty squares. Each square then has the same width.
std::optional<Cells> cellsByPlace(std::string_view inside, int columns) {
    const Cells run = cellsOfRun(inside);
    const auto length = static_cast<int>(run.size());
    const int width = (length + 1) / columns;
    if (width == 0 || width > 4 || length > width * columns + 1) return std::nullopt;
    Cells cells(columns, BLANK_CELL);
    for (int at = 0; at < length; ++at) {
        if (run[at] == BLANK_CELL) continue;
        char32_t& cell = cells[std::min(at / width, columns - 1)];
        if (std::exchange(cell, run[at]) != BLANK_CELL) return std::nullopt;
    }
    return cells;
}

std::optional<Cells> cellsOfLine(std::string_view text, int columns) {
    const auto bars = std::ranges::count(text, '|');
    if (bars > 2) {
        if (text.starts_with('|')) text.remove_prefix(1);
        if (text.ends_with('|')) text.remove_suffix(1);
        return cellsBetween(text, '|');
    }
    if (bars == 2) {
        const std::size_t left = text.find('|');
        const std::size_t right = text.rfind('|');
        if (!cellOfWord(text.substr(0, left)) || !cellOfWord(text.substr(right + 1)))
            return std::nullopt;
        const std::string_view inside = text.substr(left + 1, right - left - 1);
        std::optional<Cells> cells = cellsOfWords(inside);
        const bool isShort = !cells || std::ssize(*cells) < columns;
        const bool hasBlanks = inside.find_first_of("._-0") == std::string_view::npos;
        return isShort && hasBlanks ? cellsByPlace(inside, columns) : cells;
    }
    // In a program's source, a comma follows each row.
    if (text.size() > 1 && text.ends_with(',') && text.find_last_of("]})\"'") == text.size() - 2)
        text.remove_suffix(1);
    for (const char separator : {'\t', ',', ';'}) {
        if (std::ranges::count(text, separator) + 1 >= Rules::MIN_COLUMNS)
            return cellsBetween(text, separator);
    }
    return cellsOfWords(text);
}

/// Whether the rows all begin, or all end, with a label or with the same piece of frame.
bool hasMargin(const std::vector<Cells>& rows, bool onLeft) {
    Cells margin;
    for (const Cells& row : rows) margin += onLeft ? row.front() : row.back();
    const auto advancesBy = [&](int step) {
        return std::ranges::adjacent_find(margin, [&](char32_t above, char32_t below) {
                   return below != above + step;
               }) == margin.end();
    };
    const auto isInside = [&](const Cells& row) { return row.find(margin[0], 1) < row.size() - 1; };
    if (std::ranges::none_of(rows, isInside) && advancesBy(0)) return true;
    return rows.size() > 1 && (advancesBy(1) || advancesBy(-1));
}

std::optional<PictureRow> rowInText(std::string_view line, int columns) {
    const std::string text = withPlainBars(line);
    // Remarks stand after a wide gap or after the frame, so the row is tried up to each such place.
    for (std::size_t end = text.size(); end > 0; --end) {
        const bool isWhole = end == text.size();
        if (!isWhole && (text[end - 1] == ' ' || (text[end] != ' ' && text[end] != '\t'))) continue;
        if (!isWhole && text[end - 1] != '|' && text.compare(end, 2, "  ") != 0) continue;
        std::optional<Cells> cells = cellsOfLine(std::string_view(text).substr(0, end), columns);
        if (!cells || std::ssize(*cells) < (isWhole ? Rules::MIN_COLUMNS : columns)) continue;
        if (std::ssize(*cells) > Rules::MAX_COLUMNS + 2) return std::nullopt;
        // A spreadsheet leaves empty squares blank, and also the cells after a move.
        const bool startsWithMove = isDigit(text[0]) || (text[0] >= 'a' && text[0] <= 'l');
        const bool hasBlanks =
            std::ssize(*cells) == columns && cells->find(BLANK_CELL) != Cells::npos;
        return PictureRow{*cells, std::string(trimmed(text.substr(end))),
                          std::ranges::count(text, '|') > 1 || (hasBlanks && !startsWithMove)};
    }
    return std::nullopt;
}

std::optional<PictureRow> pictureRowIn(const TextLine& line, int columns) {
    const std::string& text = line.text;
    if (text.empty() || text.size() > MAX_ROW_BYTES) return std::nullopt;
    // This spares most lines of moves the work below.
    if (text.find_first_of("3456789", 1) < text.find_first_not_of("0123456789") &&
        text.find_first_of("3456789", 1) + 1 < text.size())
        return std::nullopt;
    if ((line.spacesBefore > 0 || line.spacesAfter > 1) &&
        std::cmp_equal(line.spacesBefore + text.size() + line.spacesAfter, columns) &&
        text.find_first_not_of(" 12xoXOrbyRBY") == std::string::npos) {
        const Cells cells = Cells(line.spacesBefore, BLANK_CELL) + cellsOfRun(text) +
                            Cells(line.spacesAfter, BLANK_CELL);
        return PictureRow{.cells = cells, .isDrawn = true};
    }
    Brackets brackets;
    brackets.add(text);
    if (brackets.depth > 0 || brackets.deepest > 1) return std::nullopt;
    std::optional<PictureRow> row = rowInText(text, columns);
    // Among dots, a # is a disc rather than the start of a comment.
    const bool hasDisc =
        row && std::ssize(row->cells) == columns && row->cells.find('.') != Cells::npos;
    if (withoutComment(text).size() != text.size() && !hasDisc)
        row = rowInText(withoutComment(text), columns);
    return row && isFrame(text) && !mayBeFrame(row->cells) ? std::nullopt : row;
}

/// Leaves out the rows that are part of the frame.
std::vector<Cells> withoutFrame(std::vector<Cells> rows) {
    const auto plain = std::ranges::find_if_not(rows, mayBeFrame);
    // Such a row is empty only if the other rows use its symbol too, and none of them is above it.
    std::vector<Cells> kept;
    for (auto row = rows.begin(); row != rows.end(); ++row) {
        const auto usesSymbol = [&](const Cells& other) {
            return !mayBeFrame(other) && other.size() == row->size() &&
                   other.find(row->front(), 1) < other.size() - 1;
        };
        const bool isBlank = row->front() == BLANK_CELL;
        if (!mayBeFrame(*row) || isBlank || (row < plain && std::ranges::any_of(rows, usesSymbol)))
            kept.push_back(*row);
    }
    return kept;
}

Reading readPicture(std::vector<Cells> rows, const FormOptions& options) {
    const Rules& rules = options.rules;
    for (const Cells& row : rows) {
        if (row.size() == rows[0].size()) continue;
        throw BadInput(
            fmt::format("one row has {} squares, and another has {}", rows[0].size(), row.size()));
    }
    for (const bool onLeft : {true, false}) {
        if (std::ssize(rows[0]) <= rules.columns() || !hasMargin(rows, onLeft)) continue;
        for (Cells& row : rows) row.erase(onLeft ? 0 : row.size() - 1, 1);
    }
    if (std::ssize(rows[0]) != rules.columns()) {
        throw BadInput(
            fmt::format("it has {} columns, but the board has {}", rows[0].size(), rules.columns()),
            Remedy::COLUMNS);
    }
    Cells cells;
    for (const Cells& row : rows) cells += row;
    if (std::ssize(rows) == rules.rows()) return readCells(cells, Order::ROWS, options);
    if (std::ssize(rows) > MAX_BOTTOM_ROWS || options.firstRow == FirstRow::BOTTOM) {
        throw BadInput(fmt::format("it has {}, but the board has {}; draw them all",
                                   counted(rows.size(), "row"), rules.rows()),
                       Remedy::ROWS);
    }
    if (!options.format && cells.find_first_not_of(U" 012") == Cells::npos) {
        throw BadInput(
            "these digits could be moves, or the lowest rows of a board; say which with "
            "--format moves or --format picture");
    }
    if (!options.format && !hasUsualSymbols(cells))
        throw BadInput(
            "its symbols are not the usual ones; draw all the rows, or use --format picture");
    return readCells(cells, Order::ROWS_FROM_TOP, options);
}

/// Whether a whole board of such rows starts here.
bool hasAllRows(Lines& lines, std::size_t index) {
    const Rules& rules = lines.options.rules;
    bool hasEmptySquare = false;
    for (int i = 0; i < rules.rows(); ++i) {
        const TextLine* const line = lines.peek(index + i);
        if (line == nullptr || !couldBeRow(*line, rules.columns())) return false;
        hasEmptySquare =
            hasEmptySquare || line->text.find('0') != std::string::npos || isBlank(line->text);
    }
    return hasEmptySquare;
}

bool startsPicture(Lines& lines, std::size_t index) {
    const int columns = lines.options.rules.columns();
    const TextLine* const line = lines.peek(index);
    const auto row = line != nullptr ? pictureRowIn(*line, columns) : std::nullopt;
    if (!row || !row->isPossible(columns)) return false;
    // A spreadsheet writes an empty row of a board as it does any other empty row.
    if (trimmed(line->text, ",;\t").empty()) return hasAllRows(lines, index);
    if (lines.options.format) return true;
    // In a list, what reads as moves is moves, so that it can be answered without waiting.
    if (!lines.options.isList && hasAllRows(lines, index)) return true;
    if (row->isDrawn || !row->isLikely(columns)) return row->isLikely(columns);
    try {
        readLine(withoutComment(line->text), FormOptions{lines.options});
        return false;
    } catch (const BadInput&) {
        return true;
    }
}

/// Returns how many lines the picture has, with its frame and labels.
std::size_t findRows(Lines& lines, std::vector<Cells>& rows, Facts& facts) {
    const int columns = lines.options.rules.columns();
    const auto height = static_cast<std::size_t>(lines.options.rules.rows());
    std::size_t solidRows = 0;
    std::size_t linesOfOneBoard = 0;
    std::size_t rowsOfOneBoard = 0;
    std::size_t at = 0;
    for (; at < 6 * height && lines.peek(at) != nullptr; ++at) {
        const TextLine& line = *lines.peek(at);
        if (line.text.empty() || (rows.size() >= height && solidRows > 0 && isBlank(line.text)))
            break;
        if (isColumnLabels(line.text, columns)) continue;
        const std::optional<PictureRow> row = pictureRowIn(line, columns);
        if (!row && isFrame(line.text)) continue;
        const bool fitsAbove =
            row && !rows.empty() && solidRows < height && row->cells.size() == rows.back().size();
        if (!row || !(rows.empty() || fitsAbove || row->isPossible(columns))) break;
        rows.push_back(row->cells);
        if (solidRows < height) append(facts, factsInText(row->beside));
        if (mayBeFrame(row->cells)) continue;
        if (++solidRows == height)
            std::tie(linesOfOneBoard, rowsOfOneBoard) = std::pair(at + 1, rows.size());
        // Boards may follow each other with nothing between.
        if (solidRows == 2 * height) {
            rows.resize(rowsOfOneBoard);
            return linesOfOneBoard;
        }
    }
    return at;
}

/// Takes the lines under a picture that say more about it, such as "O to move" or just "O".
void takeCaptions(Lines& lines, const std::vector<Cells>& rows, Facts& facts) {
    for (std::size_t count = 0;
         count < MAX_LINES_OF_WORDS && !statesMover(facts) && lines.peek() != nullptr; ++count) {
        const std::string text(withoutComment(lines.peek()->text));
        const char32_t symbol = cellOfWord(text).value_or(0);
        const auto hasSymbol = [&](const Cells& row) { return row.find(symbol) != Cells::npos; };
        const bool isDigitSide = (text == "1" || text == "2") && rows[0].find('0') != Cells::npos;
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
        return drawsBoxes || std::u32string_view(U" \t+-=_~|\\/^:<>`‾").find(c) != Cells::npos;
    };
    if (line.starts_with("```") || (line.size() > 2 && trimmed(line, "* ").empty())) return true;
    return line.size() > 2 && !isDigit(line[0]) && std::ranges::all_of(cellsOfRun(line), isOfFrame);
}

bool isColumnLabels(std::string_view line, int columns) {
    if (line.size() > MAX_ROW_BYTES || line.find_first_of("23456789") == 0) return false;
    std::string written;
    for (const char32_t cell : cellsOfRun(line)) {
        const char c = cell < 0x80 ? static_cast<char>(cell) : ' ';
        if (isDigit(c) || isLetter(c)) written += toLower(c);
    }
    std::string fromZero;
    std::string fromOne;
    std::string letters;
    for (int column = 0; column < columns; ++column) {
        fromZero += std::to_string(column);
        fromOne += std::to_string(column + 1);
        letters += static_cast<char>('a' + column);
    }
    return written == fromZero || written == fromOne || written == letters;
}

bool couldBeRow(const TextLine& line, int columns) {
    const std::optional<PictureRow> row = pictureRowIn(line, columns);
    return row && std::ssize(row->cells) >= columns && row->isPossible(columns);
}

std::optional<Entry> takePicture(Lines& lines, bool titleStatesMover) {
    const ReadingOptions& options = lines.options;
    const int columns = options.rules.columns();
    const std::string& first = lines.peek()->text;
    // A list answers 1234567 at once, as it does any other moves.
    const bool isLikeMoves =
        allDigits(first) || allLetters(first) || first.find(',') != std::string::npos;
    const bool hasLabels =
        (!options.isList || options.format || !isLikeMoves) && isColumnLabels(first, columns) &&
        lines.peek(1) != nullptr &&
        (startsPicture(lines, 1) || (isFrame(lines.peek(1)->text) && startsPicture(lines, 2)));
    if (!hasLabels && !startsPicture(lines, 0)) return std::nullopt;

    Entry entry{.line = lines.peek()->number, .form = "a picture of a board"};
    std::vector<Cells> rows;
    std::size_t length = findRows(lines, rows, entry.facts);
    const bool isWhole = std::ssize(rows) == options.rules.rows() &&
                         std::ranges::count(rows, rows[0].size(), &Cells::size) == std::ssize(rows);
    if (std::ranges::all_of(rows, mayBeFrame) && (!isWhole || trimmed(first, ",;\t").empty()))
        return std::nullopt;
    while (length-- > 0) lines.take();
    if (!isWhole) rows = withoutFrame(std::move(rows));
    if (!titleStatesMover) takeCaptions(lines, rows, entry.facts);
    entry.read = [rows](const FormOptions& own) { return readPicture(rows, own); };

    // A row that cannot be read must not make the rows above it pass for a whole picture.
    const bool isEnded = statesMover(entry.facts);
    for (auto row = std::ssize(rows);
         row < options.rules.rows() && !isEnded && lines.peek() != nullptr; ++row) {
        const std::string_view next = withoutComment(lines.peek()->text);
        if (std::ssize(next) < columns || isProse(next) || allDigits(next)) break;
        const std::size_t number = lines.take().number;
        if (row == std::ssize(rows))
            entry = refusedEntry(entry.line, "",
                                 fmt::format("line {} is not a row of squares", number));
    }
    return entry;
}

}  // namespace connect4
