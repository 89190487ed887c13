#include "board/text/reading/drawn_board.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "board/text/reading/position_line.hpp"
#include "board/text/words.hpp"

namespace connect4 {
namespace {

constexpr std::u32string_view EMPTY = U"._-*·0⚪⬜○◯";
constexpr std::u32string_view RED = U"RrXx🔴🟥❌";
constexpr std::u32string_view BLACK = U"BbOoYy⚫⬛🟡🟨🔵🟦⭕";
/// Red moves first. With any other symbol, either side might have.
constexpr std::u32string_view NAMES_OUR_SIDES = U"RrBb🔴🟥⚫⬛";

/// One symbol for each square.
using Row = std::u32string;

bool isOneOf(std::u32string_view symbols, char32_t symbol) {
    return symbols.find(symbol) != std::u32string_view::npos;
}

Row symbolsIn(std::string_view text) {
    Row symbols;
    while (!text.empty()) {
        const char32_t symbol = takeCharacter(text);
        if (symbol != ' ' && symbol != '"') symbols += isOneOf(U"│┃║", symbol) ? '|' : symbol;
    }
    return symbols;
}

/// Between separators, a square may be left blank.
Row withBlanksFilled(std::u32string_view symbols, char32_t separator) {
    Row row;
    char32_t previous = separator;
    for (const char32_t symbol : symbols) {
        if (symbol != separator || previous == separator) row += symbol == separator ? '.' : symbol;
        previous = symbol;
    }
    return previous == separator ? row + U'.' : row;
}

/// The squares of the line, if it is a row of a board.
std::optional<Row> rowIn(std::string_view text) {
    if (trimmed(text, "+-=_").empty()) return std::nullopt;  // a border
    Row row = symbolsIn(text);
    if (row.size() > 1 && row.front() >= '1' && row.front() <= '9') row.erase(0, 1);  // its number
    if (row.size() > 1 && row.front() == '|' && row.back() == '|') {
        row = row.substr(1, row.size() - 2);
    }
    for (const char32_t separator : std::u32string_view(U"|,;\t")) {
        if (isOneOf(row, separator)) row = withBlanksFilled(row, separator);
    }
    const bool known = std::ranges::all_of(row, [](char32_t symbol) {
        return isOneOf(EMPTY, symbol) || isOneOf(RED, symbol) || isOneOf(BLACK, symbol);
    });
    return known && row.size() >= Rules::MIN_COLUMNS ? std::optional(row) : std::nullopt;
}

/// A border, or the labels under the columns.
bool isFrame(std::string_view text) {
    const Row symbols = symbolsIn(text);
    return symbols.starts_with(U"abcd") || symbols.starts_with(U"ABCD") ||
           std::ranges::all_of(symbols, [](char32_t c) {
               return isOneOf(U"+-=_|`,;\t0123456789\u20E3", c) || (c >= U'─' && c <= U'╿');
           });
}

struct Picture {
    /// From the bottom up.
    std::vector<Row> rows;
    std::optional<Side> toMove;
    /// The first line that is neither a row nor a frame.
    const TextLine* stranger = nullptr;
};

Picture pictureIn(const std::vector<TextLine>& lines, const Rules& rules) {
    Picture picture;
    for (const TextLine& line : lines) {
        const std::string lower = lowerCase(line.text);
        if (const std::optional<Row> row = rowIn(line.text)) {
            if (std::ssize(*row) != rules.columns()) {
                throw line.error(
                    fmt::format("this row has {} squares, but the board has {} columns",
                                row->size(), rules.columns()),
                    Remedy::COLUMNS);
            }
            picture.rows.push_back(*row);
        } else if (lower.find("to move") != std::string::npos) {
            picture.toMove = sideNamed(split(lower, " \t").front());
        } else if (!isFrame(line.text) && picture.stranger == nullptr) {
            picture.stranger = &line;
        }
    }
    std::ranges::reverse(picture.rows);
    return picture;
}

/// Other text may stand around a whole board. A picture too low to be a board is its bottom.
void checkHeight(const Picture& picture, const Rules& rules) {
    const auto rows = std::ssize(picture.rows);
    if (rows == rules.rows()) return;
    if (picture.stranger != nullptr && rows < rules.rows()) {
        throw picture.stranger->error(
            inQuotes(picture.stranger->text) +
            " is not a row of a board: use . for empty, and R and B or X and O");
    }
    if (rows > 0 && rows < Rules::MIN_ROWS) return;
    throw BadInput(fmt::format("the picture has {} rows, but the board has {}; draw them all", rows,
                               rules.rows()),
                   Remedy::ROWS);
}

Side inferSideToMove(int redLead, bool redBegan) {
    if (redLead == 0 && !redBegan) {
        throw BadInput(
            "both sides have as many discs, so the picture does not show whose move it is",
            Remedy::TO_MOVE);
    }
    if (redLead == -1 && redBegan) {
        throw BadInput("impossible counts: Black has more discs, but Red moves first",
                       Remedy::TO_MOVE);
    }
    return redLead > 0 ? Side::BLACK : Side::RED;
}

}  // namespace

std::optional<Side> sideNamed(std::string_view name) {
    const std::string lower = lowerCase(name);
    if (lower == "red" || lower == "r" || lower == "x") return Side::RED;
    for (const std::string_view black : {"black", "b", "o", "yellow", "y", "blue"}) {
        if (lower == black) return Side::BLACK;
    }
    return std::nullopt;
}

bool isDrawing(const std::vector<TextLine>& lines) {
    return std::ranges::any_of(lines, [](const TextLine& line) {
        const std::optional<Row> row = rowIn(line.text);
        // "bbbb" and "0000" are moves, and a spreadsheet's blank cells may follow either.
        const bool showsSquares = !isBlank(line.text) || line.text.starts_with('|');
        return row && showsSquares && row->find_first_not_of(U"bB0") != Row::npos;
    });
}

DrawnBoard readDrawnBoard(const std::vector<TextLine>& lines, const Board& empty,
                          std::optional<Side> toMove) {
    const Rules& rules = empty.rules();
    const Picture picture = pictureIn(lines, rules);
    checkHeight(picture, rules);

    Board::Grid grid = empty.grid();
    int redLead = 0;
    bool redBegan = true;
    for (std::size_t row = 0; row < picture.rows.size(); ++row) {
        for (int column = 0; column < rules.columns(); ++column) {
            const char32_t symbol = picture.rows[row][column];
            if (isOneOf(EMPTY, symbol)) continue;
            const Side side = isOneOf(RED, symbol) ? Side::RED : Side::BLACK;
            grid[row][column] = empty.player(side);
            redLead += side == Side::RED ? 1 : -1;
            redBegan = redBegan && isOneOf(NAMES_OUR_SIDES, symbol);
        }
    }
    if (!toMove) toMove = picture.toMove;
    const Side side = toMove ? *toMove : inferSideToMove(redLead, redBegan);
    return {fromInput<Board>(empty.player(Side::RED), empty.player(Side::BLACK), grid, side, rules),
            redBegan ? "" : "X or the red disc is read as Red, and the other as Black."};
}

}  // namespace connect4
