#include "features/formats/picture.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "features/formats/cell_board.hpp"
#include "features/formats/mover.hpp"
#include "features/formats/picture_line.hpp"
#include "textui/text.hpp"

namespace connect4 {
namespace {

using Role = PictureLine::Role;

struct PictureRow : PictureLine {
    const TextLine* line;
};

/// Lines of dashes are rows only in a picture whose empty squares are dashes.
std::vector<PictureRow> rowsOf(const std::vector<TextLine>& lines, const Rules& rules) {
    std::vector<PictureRow> rows;
    Cells used;
    for (const TextLine& line : lines) {
        const PictureLine seen = pictureLineOf(line.text, rules.columns());
        if (seen.isRow()) used += seen.cells;
        if (seen.role >= Role::RULE_OR_ROW) rows.push_back({seen, &line});
    }
    const auto isRule = [&](const PictureRow& row) { return row.role == Role::RULE_OR_ROW; };
    if (!used.empty()) {
        const bool otherEmpty = used.find_first_of(U" .·") != Cells::npos;
        std::erase_if(rows, [&](const PictureRow& row) {
            return isRule(row) && !isOneOf(used, row.cells[2]) &&
                   (otherEmpty || !row.line->text.starts_with(static_cast<char>(row.cells[2])) ||
                    used.find_first_of(U"0_-") != Cells::npos);
        });
    }
    // A title of one word may look like a row, and the frame like an empty one.
    const auto surplus = [&] { return std::ssize(rows) > rules.rows(); };
    while (surplus() && isRule(rows.back())) rows.pop_back();
    while (surplus() && (isRule(rows.front()) || rows.front().role == Role::STRANGE_ROW))
        rows.erase(rows.begin());
    return rows;
}

/// Drops the first or the last cell of each row, if they count up or down.
void dropRowLabels(std::vector<PictureRow>& rows, int columns, bool atStart) {
    Cells labels;
    for (const PictureRow& row : rows) {
        if (std::ssize(row.cells) > columns)
            labels += atStart ? row.cells.front() : row.cells.back();
    }
    if (labels.size() == 1 && (labels[0] < '1' || labels[0] > '9')) return;
    for (std::size_t i = 1; i < labels.size(); ++i) {
        const int step = static_cast<int>(labels[i]) - static_cast<int>(labels[i - 1]);
        if (std::abs(step) != 1 || (i > 1 && labels[i] == labels[i - 2])) return;
    }
    for (PictureRow& row : rows) {
        if (std::ssize(row.cells) > columns) row.cells.erase(atStart ? 0 : row.cells.size() - 1, 1);
    }
}

void checkSize(const std::vector<PictureRow>& rows, const Rules& rules) {
    for (const PictureRow& row : rows) {
        if (std::ssize(row.cells) == rules.columns()) continue;
        throw row.line->error(fmt::format("this row has {} squares, but the board has {} columns",
                                          row.cells.size(), rules.columns()),
                              Remedy::COLUMNS);
    }
    if (std::ssize(rows) == rules.rows()) return;
    for (const PictureRow& row : rows) {
        if (row.role != Role::STRANGE_ROW) continue;
        throw row.line->error(inQuotes(row.line->text) +
                              " has unknown symbols, and only a whole board shows what they mean");
    }
    // A spreadsheet's empty rows are blank lines.
    const bool fromSheet = std::ranges::all_of(rows, [](const PictureRow& row) {
        return row.line->text.find_first_of(",;\t") != std::string::npos &&
               row.line->text.find_first_of("0.[") == std::string::npos;
    });
    if (!rows.empty() && std::ssize(rows) < (fromSheet ? rules.rows() : Rules::MIN_ROWS)) return;
    throw BadInput(fmt::format("the picture has {} rows, but the board has {}; draw them all",
                               rows.size(), rules.rows()),
                   Remedy::ROWS);
}

/// A row that could not be read would leave a low picture that looks whole.
void checkNoRowIsLost(const std::vector<TextLine>& lines, const std::vector<PictureRow>& rows,
                      int columns) {
    for (const TextLine& line : lines) {
        const bool hasSquares =
            std::ranges::count_if(line.text, [](char c) { return c == '.' || c == '|'; }) >= 3;
        const bool isInside =
            &line > rows.front().line && &line < rows.back().line && !line.text.empty();
        if ((hasSquares || isInside) && pictureLineOf(line.text, columns).role == Role::OTHER) {
            throw line.error(inQuotes(line.text) + " is not a row of a board");
        }
    }
}

}  // namespace

Reading readPicture(const std::vector<TextLine>& lines, const ReadingOptions& options) {
    const Rules& rules = options.rules;
    std::vector<PictureRow> rows = rowsOf(lines, rules);
    dropRowLabels(rows, rules.columns(), true);
    dropRowLabels(rows, rules.columns(), false);

    CellBoard board{.mover = moverNamedIn(lines)};
    const bool isTurned =
        rules.rows() != rules.columns() && std::ssize(rows) == rules.columns() &&
        std::ranges::all_of(rows, [&](const PictureRow& row) {
            return std::ssize(row.cells) == rules.rows() && row.line->text.starts_with('[');
        });
    if (isTurned) {
        board.form = CellBoard::Form::COLUMNS;
    } else {
        if (!rows.empty() && std::ssize(rows) < rules.rows())
            checkNoRowIsLost(lines, rows, rules.columns());
        checkSize(rows, rules);
    }
    for (const PictureRow& row : rows) board.cells += row.cells;
    if (std::ssize(board.cells) < rules.squares()) {
        board.form = CellBoard::Form::BOTTOM_ROWS;
        board.cells.insert(0, rules.squares() - board.cells.size(), BLANK_CELL);
    }
    return readCellBoard(board, options);
}

}  // namespace connect4
