#include "features/formats/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>

#include "board/text/notation.hpp"
#include "textui/storage/line_reader.hpp"
#include "textui/text.hpp"

namespace connect4 {
namespace {

constexpr auto POSITION_WORDS = std::to_array<std::string_view>(
    {"position", "positions", "pos", "moves", "sequence", "board", "state", "fen", "move"});
/// A log has a row for each move.
constexpr auto LOGGED_MOVE_WORDS =
    std::to_array<std::string_view>({"column", "col", "action", "move"});
constexpr auto LOGGED_SIDE_WORDS =
    std::to_array<std::string_view>({"player", "side", "colour", "color"});
constexpr auto LOGGED_COUNT_WORDS =
    std::to_array<std::string_view>({"ply", "move_number", "turn", "step", "move"});
constexpr auto LOGGED_GAME_WORDS = std::to_array<std::string_view>({"game", "game_id", "episode"});
constexpr auto SCORE_WORDS = std::to_array<std::string_view>(
    {"score", "scores", "value", "eval", "expected", "result", "class"});

struct Record {
    std::vector<std::string> cells{1};
    bool insideQuotes = false;
};

/// A quotation mark opens a cell only at its start, and inside one it is written twice.
Record recordOf(std::string_view row, char separator) {
    Record record;
    if (separator == ' ') {
        const std::vector<std::string_view> words = split(row, " ");
        return {{words.begin(), words.end()}};
    }
    for (std::size_t at = 0; at < row.size(); ++at) {
        std::string& cell = record.cells.back();
        if (row[at] == '"' && record.insideQuotes && row.substr(at + 1).starts_with('"')) {
            cell += row[++at];
        } else if (row[at] == '"' && (record.insideQuotes || trimmed(cell, " =").empty())) {
            if (!record.insideQuotes) cell.clear();
            record.insideQuotes = !record.insideQuotes;
        } else if (row[at] == separator && !record.insideQuotes) {
            record.cells.emplace_back();
        } else {
            cell += row[at];
        }
    }
    for (std::string& cell : record.cells) cell = std::string(trimmed(cell, " \n`"));
    return record;
}

/// The cell that is the earliest of these names.
template <class Cell>
std::optional<std::size_t> cellNamed(const std::vector<Cell>& cells,
                                     std::span<const std::string_view> names) {
    for (const std::string_view name : names) {
        const auto found = std::ranges::find(cells, name);
        if (found != cells.end()) return found - cells.begin();
    }
    return std::nullopt;
}

std::vector<std::size_t> placesOfSquares(const std::vector<std::string>& names,
                                         const Rules& rules) {
    std::vector<std::size_t> places;
    for (int row = rules.rows() - 1; row >= 0; --row) {
        for (int column = 0; column < rules.columns(); ++column) {
            const auto found = std::ranges::find(names, Notation::square({column, row}));
            if (found == names.end()) return {};
            places.push_back(found - names.begin());
        }
    }
    return places;
}

/// `pos_01` to `pos_42`, or any other name with a number for each square.
std::vector<std::size_t> placesOfNumberedSquares(const std::vector<std::string>& names,
                                                 const Rules& rules) {
    std::vector<std::size_t> places;
    for (std::size_t at = 0; at < names.size(); ++at) {
        const std::string_view name = names[at];
        const std::size_t stem = name.find_first_of("0123456789");
        if (stem == 0 || stem == std::string_view::npos || !isLetter(name[0])) continue;
        if (!places.empty() && !names[places[0]].starts_with(name.substr(0, stem))) continue;
        if (places.empty() || name != names[places[0]]) places.push_back(at);
    }
    if (std::ssize(places) != rules.squares()) places.clear();
    return places;
}

bool isMereWords(const std::string& lower) {
    const std::vector<std::string_view> words = split(lower, " \t,;|\"'_");
    const bool namesAColumn = cellNamed(words, std::span(POSITION_WORDS)) ||
                              cellNamed(words, std::span(SCORE_WORDS).first(6));
    return namesAColumn && std::ranges::all_of(words, allLetters) &&
           lower.find(" to move") == std::string::npos;
}

}  // namespace

std::optional<Table> Table::under(std::string_view header, const Rules& rules) {
    if (header.size() < 3 || isDigit(header.front()) || header.find_first_of("[{") == 0)
        return std::nullopt;
    const std::string lower = lowerCase(header);
    Table table;
    if (lower.starts_with("sep=") && lower.size() <= 5) return table;
    // Spares most boards the work below: a header names the position, the move or the squares.
    if (lower.find_first_of("aceimp0123456789") == std::string::npos) return std::nullopt;
    if (const std::size_t first = lower.find_first_of(",;\t|"); first != std::string::npos)
        table.separator_ = lower[first];

    const std::vector<std::string> names = recordOf(lower, table.separator_).cells;
    table.width_ = names.size();
    table.position_ = cellNamed(names, POSITION_WORDS);
    table.score_ = cellNamed(names, SCORE_WORDS);
    // A game of every square in order would end in a win long before.
    if (!table.position_ && table.separator_ != ' ') table.squares_ = placesOfSquares(names, rules);
    if (!table.position_ && table.squares_.empty())
        table.squares_ = placesOfNumberedSquares(names, rules);
    if (table.separator_ != ' ' && table.findLogCells(names)) return table;
    const bool named = table.position_ && table.separator_ != ' ' &&
                       std::ranges::none_of(names, [](const std::string& name) {
                           return name.size() > 2 && allDigits(name);
                       });
    if (!named && table.squares_.empty() && !isMereWords(lower)) return std::nullopt;

    // Words with spaces between may be a mere title.
    table.positionFirst_ = table.position_ == 0U;
    const bool usual = table.positionFirst_ && names.size() == (table.score_ ? 2U : 1U);
    if (usual || (table.separator_ == ' ' && !table.score_)) table.position_.reset();
    return table;
}

bool Table::findLogCells(const std::vector<std::string>& names) {
    const std::optional<std::size_t> move = cellNamed(names, LOGGED_MOVE_WORDS);
    if (!move || !squares_.empty() || (position_ && names[*position_] != "move")) return false;
    std::optional<std::size_t> count = cellNamed(names, LOGGED_COUNT_WORDS);
    if (count == move) count.reset();
    if (!count && !cellNamed(names, LOGGED_SIDE_WORDS)) return false;
    position_ = move;
    log_ = LogCells{cellNamed(names, LOGGED_GAME_WORDS), count};
    return true;
}

bool Table::isCutOff(std::string_view row) const {
    return row.find('"') != std::string_view::npos && recordOf(row, separator_).insideQuotes;
}

bool Table::isNoRow(std::string_view line) const {
    if (separator_ == '|' && trimmed(line, "|-: ").empty()) return true;
    if (line.starts_with("```")) return true;
    const bool couldBeData = !positionFirst_ && separator_ != ' ' && !line.starts_with("# ") &&
                             recordOf(line, separator_).cells.size() == width_;
    return withoutComment(line).empty() && !couldBeData;
}

bool Table::lacksPosition(std::string_view row) const {
    return positionFirst_ && separator_ != ' ' && recordOf(row, separator_).cells.front().empty();
}

std::string_view Table::withoutIndex(std::string_view row) const {
    if (separator_ != ' ' || !positionFirst_ || width_ < 2) return row;
    const std::vector<std::string_view> cells = split(row, " ");
    const bool hasIndex = cells.size() == width_ + 1 && allDigits(cells[0]) &&
                          cells[1].size() > 1 && allDigits(cells[1]);
    return hasIndex ? trimmed(row.substr(row.find(' '))) : row;
}

Table::Row Table::read(std::string_view row) const {
    Record record =
        recordOf(separator_ == ' ' ? withoutIndex(withoutComment(row)) : row, separator_);
    if (record.insideQuotes) throw BadInput("a quotation mark is never closed");
    std::vector<std::string>& cells = record.cells;
    const auto widest = [&] { return std::ranges::max(cells, {}, &std::string::size).size(); };
    while (cells.size() > width_ && cells.back().empty()) cells.pop_back();
    // Cells may be left off the end, as long as the position cannot have moved up.
    const bool isShort = position_ && *position_ < cells.size() && cells.size() < width_ &&
                         (positionFirst_ || cells[*position_].size() == widest());
    if (cells.size() != width_ && !isShort) {
        throw BadInput(
            fmt::format("the row has {} cells, but the header has {}; a cell that holds the "
                        "separator needs quotes",
                        cells.size(), width_));
    }
    const auto cellAt = [&](std::optional<std::size_t> place) {
        const std::string cell = place && *place < cells.size() ? cells[*place] : "";
        return place == cells.size() - 1 && !cell.starts_with('#')
                   ? std::string(withoutComment(cell))
                   : cell;
    };
    Row read{cellAt(position_), cellAt(score_)};
    if (log_) {
        read.game = cellAt(log_->game);
        read.count = parseInteger<int>(cellAt(log_->count)).value_or(0);
    }
    for (const std::size_t place : squares_)
        read.position += (cells[place].empty() || cells[place] == "b" ? "." : cells[place]) + ',';
    if (read.position.empty()) throw BadInput("the position is empty");
    return read;
}

}  // namespace connect4
