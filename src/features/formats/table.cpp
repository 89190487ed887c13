#include "features/formats/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "textui/text.hpp"

namespace connect4 {
namespace {

constexpr std::size_t MAX_HEADER_BYTES = 16384;

std::string cellAt(const CsvRow& row, std::optional<std::size_t> place) {
    return place && *place < row.cells.size() ? row.cells[*place] : "";
}

int numberAt(const CsvRow& row, std::optional<std::size_t> place) {
    return numberIn(cellAt(row, place)).value_or(-1);
}

}  // namespace

std::optional<Table> Table::under(std::string_view header, const Rules& rules) {
    if (header.size() > MAX_HEADER_BYTES || std::ranges::none_of(header, isLetter))
        return std::nullopt;
    Table table;
    table.separator_ = header.starts_with('|') ? '|' : csvSeparatorOf(header);
    if (header.find(table.separator_) == std::string_view::npos) table.separator_ = ' ';
    CsvRowParser names(table.separator_);
    try {
        if (!names.add(header)) return std::nullopt;
    } catch (const BadInput&) {
        return std::nullopt;
    }
    for (const std::string& name : names.cells()) table.columns_.push_back({name, ""});
    Facts& columns = table.columns_;
    const auto has = [&](Role role) { return std::ranges::count(columns, role, &Fact::role) > 0; };
    const bool mayBeTitle = table.separator_ == ' ' && columns.size() > 1;
    if (mayBeTitle && (has(Role::NOTE) || header.find(':') != std::string_view::npos))
        return std::nullopt;
    // pandas leaves the column of its index without a name.
    if (columns[0].name.empty() && table.separator_ != '|') columns[0].role = Role::ID;
    table.findSquares(rules);
    if (has(Role::POSITION) || !table.squares_.empty()) return table;

    const auto move = table.placeOf("column col movecolumn movecol action move");
    if (!move) return std::nullopt;
    table.side_ = table.placeOf("moveplayer player side colour color mark");
    table.count_ = table.placeOf("ply movenumber moveno turn step move");
    if (table.count_ == move) table.count_.reset();
    if (plainName(columns[*move].name) == "move" && !table.side_ && !table.count_) {
        columns[*move].role = Role::POSITION;
        return table;
    }
    table.move_ = move;
    table.row_ = table.placeOf("row moverow");
    table.game_ = table.placeOf("game gameid gamenumber episode match");
    for (Fact& column : columns) {
        if (column.role == Role::MOVER || column.role == Role::ID) column.role = Role::NOTE;
    }
    if (table.game_) columns[*table.game_].role = Role::ID;
    return table;
}

std::optional<std::size_t> Table::placeOf(std::string_view names) const {
    for (const std::string_view name : split(names, " ")) {
        const auto found = std::ranges::find(columns_, name,
                                             [](const Fact& fact) { return plainName(fact.name); });
        if (found != columns_.end()) return found - columns_.begin();
    }
    return std::nullopt;
}

void Table::findSquares(const Rules& rules) {
    std::map<std::string, std::size_t> named;
    std::map<std::string, std::vector<std::size_t>> numbered;
    for (std::size_t place = 0; place < columns_.size(); ++place) {
        const std::string name = plainName(columns_[place].name);
        const std::size_t stem = name.find_first_of("0123456789");
        if (stem == 0 || stem == std::string::npos) continue;
        numbered[name.substr(0, stem)].push_back(place);
        if (stem == 1) named[name] = place;
    }
    for (int row = rules.rows() - 1; row >= 0; --row) {
        for (int column = 0; column < rules.columns(); ++column) {
            const auto found = named.find(Notation::square({column, row}));
            if (found != named.end()) squares_.push_back(found->second);
        }
    }
    squaresAreNamed_ = std::ssize(squares_) == rules.squares() && named.size() == squares_.size();
    if (squaresAreNamed_) return;
    squares_.clear();
    for (const auto& [stem, places] : numbered) {
        if (std::ssize(places) == rules.squares()) squares_ = places;
    }
}

bool Table::isPlainList() const {
    const bool hasOnlyScore =
        columns_.size() == 2 && separator_ == ' ' &&
        (columns_[1].role == Role::SCORE || columns_[1].role == Role::MAYBE_SCORE);
    return columns_[0].role == Role::POSITION && (columns_.size() == 1 || hasOnlyScore);
}

/// Whether the row is only a comment, a rule under the header, or the header again.
bool Table::isFiller(std::string_view line, const CsvRow& row) const {
    if (line.starts_with("```") || (separator_ == '|' && trimmed(line, "|-: ").empty()))
        return true;
    if (std::ranges::equal(row.cells, columns_, {}, {}, &Fact::name)) return true;
    // A # may be the start of a note in the first cell.
    return withoutComment(line).empty() &&
           (row.cells.size() != columns_.size() || columns_[0].role == Role::POSITION);
}

bool Table::startsNewGame(const CsvRow& before, const CsvRow& row) const {
    if (game_) return cellAt(before, game_) != cellAt(row, game_);
    const int count = numberAt(row, count_);
    return (count == 0 || count == 1) && count < numberAt(before, count_);
}

/// Cells may be left off the end only if they are notes, and nothing else can have moved up.
std::string Table::faultOf(const CsvRow& row) const {
    std::size_t cells = row.cells.size();
    while (cells > columns_.size() && row.cells[cells - 1].empty()) --cells;
    const auto mayBeLeftOff = [](const Fact& column) {
        return column.role == Role::NOTE || column.role >= Role::SCORE;
    };
    const bool isShort = cells < columns_.size() && columns_[0].role == Role::POSITION &&
                         std::all_of(columns_.begin() + 1, columns_.end(), mayBeLeftOff) &&
                         squares_.empty();
    if (cells == columns_.size() || isShort) return "";
    return fmt::format(
        "the row has {}, but the header has {}; a cell that holds the separator "
        "needs quotes",
        counted(cells, "cell"), columns_.size());
}

Entry Table::entryOf(const std::vector<CsvRow>& rows, std::string text) const {
    const CsvRow& first = rows.front();
    const std::string fault = isLog() ? "" : faultOf(first);
    Entry entry = fault.empty() ? Entry{first.line, std::move(text)}
                                : refusedEntry(first.line, std::move(text), fault);
    for (std::size_t place = 0; place < columns_.size(); ++place) {
        Fact fact = columns_[place];
        if (fact.role == Role::NOTE || (!fault.empty() && fact.role != Role::ID)) continue;
        fact.value = cellAt(first, place);
        if (fact.role == Role::POSITION || fact.role == Role::SCORE)
            fact.value = trimmed(fact.value.substr(0, fact.value.find(" #")), " `");
        if (fact.role == Role::POSITION) entry.text = fact.value;
        entry.facts.push_back(std::move(fact));
    }
    if (!squares_.empty()) {
        Fact squares{squaresAreNamed_ ? "squares" : "cells", "", Role::SQUARES};
        for (const std::size_t place : squares_)
            squares.value += (cellAt(first, place).empty() ? "." : cellAt(first, place)) + ',';
        entry.facts.push_back(std::move(squares));
    }
    if (isLog()) {
        entry.form = "a log of moves";
        entry.read = [table = *this, rows](const FormOptions& options) {
            return table.readLog(rows, options);
        };
    }
    return entry;
}

/// Refuses a game in which a row is spoilt, missing or out of turn.
void Table::checkTurns(const std::vector<CsvRow>& rows) const {
    const int firstCount = numberAt(rows[0], count_);
    const auto sideIn = [&](const CsvRow& row) { return lowerCase(cellAt(row, side_)); };
    for (int played = 0; played < std::ssize(rows); ++played) {
        const CsvRow& row = rows[played];
        const auto refuse = [&](const std::string& cause) {
            throw BadInput(cause).within(fmt::format("line {}", row.line));
        };
        if (const std::string fault = faultOf(row); !fault.empty()) refuse(fault);
        // It may count single moves or pairs of them, from 0 or from 1.
        const bool countsPairs = played > 0 && numberAt(rows[1], count_) == firstCount;
        if (count_ && (firstCount < 0 || firstCount > 1 ||
                       numberAt(row, count_) != firstCount + (countsPairs ? played / 2 : played)))
            refuse("the count of moves does not fit; is a row missing?");
        if (side_ && played > 0 &&
            (sideIn(row) == sideIn(rows[played - 1]) || sideIn(row) != sideIn(rows[played % 2])))
            refuse(inQuotes(cellAt(row, side_)) + " moves out of turn");
    }
}

Reading Table::readLog(const std::vector<CsvRow>& rows, FormOptions options) const {
    checkTurns(rows);
    std::vector<std::string> moves;
    std::set<int> columns;
    for (const CsvRow& row : rows) {
        moves.push_back(cellAt(row, move_));
        columns.insert(numberAt(row, move_));
    }

    // The first disc lands in the lowest row, which shows how squares are counted.
    const int lowestRow = numberAt(rows[0], row_);
    const bool rowsFromZero = row_ && (lowestRow == 0 || lowestRow == options.rules.rows() - 1);
    const bool isOpen =
        !options.zeroBased && !columns.contains(options.rules.columns()) && *columns.rbegin() >= 0;
    if (isOpen && !row_ && numberAt(rows[0], count_) == 0) {
        throw BadInput(
            "the moves are counted from 0, so the columns may be too; if they are not, "
            "count the moves from 1",
            Remedy::ZERO_BASED);
    }
    if (isOpen && rowsFromZero) options.zeroBased = true;
    Reading reading = playMoves(moves, options);
    if (isOpen && rowsFromZero)
        reading.notes.emplace_back(
            "The log counts its rows from 0, so its columns are counted so too.");

    std::map<int, int> heights;
    for (std::size_t i = 0; row_ && i < rows.size(); ++i) {
        const int height = heights[reading.board.moves().at(reading.given + i)]++;
        if (lowestRow < 0 ||
            numberAt(rows[i], row_) != lowestRow + (lowestRow > 1 ? -height : height))
            throw BadInput(
                fmt::format("line {}: the disc would land in another row", rows[i].line));
    }
    return reading;
}

/// The next row, and how many lines it has. Nothing if its quotes are wrong.
std::optional<CsvRow> Table::peekRow(Lines& lines, std::size_t& length) const {
    CsvRowParser row(separator_);
    std::size_t bytes = 0;
    try {
        for (length = 1; !row.add(lines.peek(length - 1)->text); ++length) {
            bytes += lines.peek(length - 1)->text.size() + 1;
            if (bytes > MAX_FILE_BYTES || lines.peek(length) == nullptr) return std::nullopt;
        }
    } catch (const BadInput&) {
        return std::nullopt;
    }
    return CsvRow{lines.peek()->number, row.cells()};
}

std::optional<Entry> Table::takeEntry(Lines& lines) const {
    std::vector<CsvRow> rows;
    std::string text;
    bool isSpoilt = false;
    while ((rows.empty() || isLog()) && lines.peek() != nullptr) {
        std::size_t length = 1;
        std::optional<CsvRow> row = peekRow(lines, length);
        const bool isSound = row && !lines.peek()->tooLong;
        if (!isSound) {
            length = 1;
            row = CsvRow{lines.peek()->number, {}};
        }
        const std::string& line = lines.peek()->text;
        if (lines.peek()->tooLong || (!isBlank(line) && !isFiller(line, *row))) {
            if (isSound && !rows.empty() && startsNewGame(rows.back(), *row)) break;
            text = line;
            isSpoilt = isSpoilt || !isSound;
            if (std::ssize(rows) > Rules::MAX_COLUMNS * Rules::MAX_ROWS) rows.pop_back();
            rows.push_back(std::move(*row));
        }
        while (length-- > 0) lines.take();
        if (rows.empty()) return std::nullopt;
    }
    if (isLog()) text.clear();
    return isSpoilt ? refusedEntry(rows[0].line, text,
                                   "a cell's quotation mark is never closed, or has text after it")
                    : entryOf(rows, text);
}

}  // namespace connect4
