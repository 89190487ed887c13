// A table with a header. Each row is a position or, in a log, one move.
#include <algorithm>
#include <map>
#include <utility>

#include "features/formats/csv.hpp"
#include "features/formats/forms.hpp"

namespace connect4 {
namespace {

constexpr std::size_t MAX_HEADER_BYTES = 16384;

/// The index of a column, if the table has it.
using Column = std::optional<std::size_t>;

struct Header {
    char separator = ',';
    /// With no values.
    Facts columns{};
    /// The columns that hold a square each.
    std::vector<std::size_t> squares{};
    Order order = Order::ROWS_FROM_TOP;
    // Only a log has these.
    Column move{};
    Column side{};
    Column ply{};
    Column row{};
    Column game{};

    bool has(Role role) const { return std::ranges::count(columns, role, &Fact::role) > 0; }

    Column find(std::string_view names) const {
        for (const std::string_view name : split(names, " ")) {
            for (std::size_t at = 0; at < columns.size(); ++at) {
                if (plainName(columns[at].name) == name) return at;
            }
        }
        return std::nullopt;
    }
};

std::string cellAt(const CsvRow& row, Column column) {
    return column && *column < row.cells.size() ? row.cells[*column] : "";
}

int numberAt(const CsvRow& row, Column column) {
    return numberIn(cellAt(row, column)).value_or(-1);
}

/// Squares are named `a1`, `a2` and so on, or numbered as in `cell1`, `cell2`.
void findSquares(Header& header, const Rules& rules) {
    for (int row = rules.rows() - 1; row >= 0; --row) {
        for (int column = 0; column < rules.columns(); ++column) {
            if (const Column found = header.find(Notation::square({column, row})))
                header.squares.push_back(*found);
        }
    }
    if (std::ssize(header.squares) == rules.squares() &&
        !header.find(fmt::format("a{} {:c}1", rules.rows() + 1, 'a' + rules.columns())))
        return;
    header.squares.clear();
    header.order = Order::ANY;
    std::map<std::string, std::vector<std::size_t>> byStem;
    for (std::size_t at = 0; at < header.columns.size(); ++at)
        byStem[std::string(trimmed(header.columns[at].name, "0123456789"))].push_back(at);
    for (const auto& [stem, columns] : byStem) {
        if (stem.size() > 1 && std::ssize(columns) == rules.squares()) header.squares = columns;
    }
}

/// Nothing unless the line names a position, the squares, or the column of a move.
std::optional<Header> headerIn(std::string_view line, const Rules& rules) {
    if (line.size() > MAX_HEADER_BYTES || std::ranges::none_of(line, isLetter)) return std::nullopt;
    Header header{line.starts_with('|') ? '|' : csvSeparatorOf(line)};
    if (line.find(header.separator) == std::string_view::npos) header.separator = ' ';
    CsvRowParser names(header.separator);
    try {
        if (!names.add(line)) return std::nullopt;
    } catch (const BadInput&) {
        return std::nullopt;
    }
    for (const std::string& name : names.cells()) header.columns.push_back({name, ""});
    const bool isTitle = header.has(Role::NOTE) || line.find(':') != std::string_view::npos;
    if (header.separator == ' ' && header.columns.size() > 1 && isTitle) return std::nullopt;
    // pandas leaves the column of its index without a name.
    if (line.starts_with(',')) header.columns[0].role = Role::ID;
    if (std::ssize(header.columns) >= rules.squares()) findSquares(header, rules);
    if (header.has(Role::POSITION) || !header.squares.empty()) return header;

    header.move = header.find("column col movecolumn movecol action move");
    if (!header.move) return std::nullopt;
    header.side = header.find("moveplayer player side colour color mark");
    header.ply = header.find("ply movenumber moveno turn step move");
    if (header.ply == header.move) header.ply.reset();
    header.row = header.find("row moverow");
    header.game = header.find("game gameid gamenumber episode match");
    for (Fact& column : header.columns) {
        if (column.role == Role::MOVER || column.role == Role::ID) column.role = Role::NOTE;
    }
    if (header.game) header.columns[*header.game].role = Role::ID;
    return header;
}

/// Cells may be left off the end only if they are notes or scores, and the position comes first.
void checkCells(const Header& header, const CsvRow& row) {
    const Facts& columns = header.columns;
    std::size_t cells = row.cells.size();
    if (cells == 0) throw BadInput("a quotation mark is never closed, or has text after it");
    while (cells > columns.size() && row.cells[cells - 1].empty()) --cells;
    const auto mayBeLeftOff = [](const Fact& column) {
        return column.role == Role::NOTE || column.role >= Role::SCORE;
    };
    const bool mayBeShort = columns[0].role == Role::POSITION && header.squares.empty() &&
                            std::all_of(columns.begin() + 1, columns.end(), mayBeLeftOff);
    if (cells == columns.size() || (cells < columns.size() && mayBeShort)) return;
    throw BadInput(fmt::format(
        "the row has {}, but the header has {}; a cell that holds the separator needs quotes",
        counted(cells, "cell"), columns.size()));
}

Reading readLog(const Header& header, const std::vector<CsvRow>& rows, const FormOptions& options) {
    const int firstPly = numberAt(rows[0], header.ply);
    // The first disc lands in the lowest row, which shows how the rows are counted.
    const int lowestRow = numberAt(rows[0], header.row);
    const auto sideAt = [&](int ply) { return lowerCase(cellAt(rows[ply], header.side)); };
    std::vector<std::string> moves;
    for (int ply = 0; ply < std::ssize(rows); ++ply) {
        const CsvRow& row = rows[ply];
        const auto refuse = [&](const std::string& cause) {
            throw BadInput(cause).within(fmt::format("line {}", row.line));
        };
        checkCells(header, row);
        if (header.ply &&
            (firstPly < 0 || firstPly > 1 || numberAt(row, header.ply) != firstPly + ply))
            refuse("the count of moves does not fit; is a row missing?");
        if (header.side && ply > 0 &&
            (sideAt(ply) == sideAt(ply - 1) || sideAt(ply) != sideAt(ply % 2)))
            refuse(inQuotes(cellAt(row, header.side)) + " moves out of turn");
        const auto height = std::ranges::count(moves, cellAt(row, header.move));
        if (header.row &&
            numberAt(row, header.row) != lowestRow + (lowestRow > 1 ? -height : height))
            refuse("the disc would land in another row");
        moves.push_back(cellAt(row, header.move));
    }
    const bool countsFromZero =
        header.row ? lowestRow == 0 || lowestRow == options.rules.rows() - 1 : firstPly == 0;
    if (countsFromZero && !options.zeroBased && numberAt(rows[0], header.move) >= 0) {
        throw BadInput(
            "its rows or moves are counted from 0, so its columns may be too; if they are not, "
            "count from 1",
            Remedy::ZERO_BASED);
    }
    return playMoves(moves, options);
}

/// The entry for one row or, in a log, for the rows of one game.
Entry entryOf(const Header& header, const std::vector<CsvRow>& rows) {
    Entry entry{rows[0].line};
    for (std::size_t at = 0; at < header.columns.size(); ++at) {
        Fact fact = header.columns[at];
        fact.value = cellAt(rows[0], at);
        if (fact.role == Role::POSITION || fact.role == Role::SCORE)
            fact.value = trimmed(fact.value.substr(0, fact.value.find(" #")), " `");
        if (fact.role == Role::POSITION) entry.text = fact.value;
        if (fact.role != Role::NOTE) entry.facts.push_back(std::move(fact));
    }
    if (header.move) {
        entry.form = "a log of moves";
        entry.read = std::bind_front(readLog, header, rows);
        return entry;
    }
    try {
        checkCells(header, rows[0]);
        Cells cells;
        for (const std::size_t at : header.squares) cells += squareIn(cellAt(rows[0], at));
        if (!cells.empty()) entry.read = std::bind_front(readCells, cells, header.order);
    } catch (const BadInput& error) {
        std::erase_if(entry.facts, [](const Fact& fact) { return fact.role != Role::ID; });
        entry.read = refusedEntry(0, "", error.what()).read;
    }
    return entry;
}

/// A row goes on in the next line while a quote is open. One whose quotes are wrong has no cells.
CsvRow takeRow(Lines& lines, char separator) {
    CsvRowParser parser(separator);
    std::size_t length = 0;
    std::size_t bytes = 0;
    try {
        while (!parser.add(lines.peek(length)->text)) {
            bytes += lines.peek(length++)->text.size() + 1;
            if (bytes > MAX_FILE_BYTES || lines.peek(length) == nullptr)
                return {lines.take().number};
        }
    } catch (const BadInput&) {
        return {lines.take().number};
    }
    const TextLine first = lines.take();
    while (length-- > 0) lines.take();
    return first.tooLong ? CsvRow{first.number} : CsvRow{first.number, parser.cells()};
}

/// Whether the row is blank, a comment, a rule under the header, or the header again.
bool isFiller(const Header& header, const TextLine& line, const CsvRow& row) {
    if (line.tooLong) return false;
    if (isBlank(line.text) || isFrame(line.text)) return true;
    if (std::ranges::equal(row.cells, header.columns, {}, {}, &Fact::name)) return true;
    // A # may be the start of a note in the first cell.
    return withoutComment(line.text).empty() &&
           (row.cells.size() != header.columns.size() || header.columns[0].role == Role::POSITION);
}

bool startsNewGame(const Header& header, const CsvRow& before, const CsvRow& row) {
    if (header.game)
        return !row.cells.empty() && cellAt(before, header.game) != cellAt(row, header.game);
    const int ply = numberAt(row, header.ply);
    return (ply == 0 || ply == 1) && ply < numberAt(before, header.ply);
}

}  // namespace

bool takeTable(Lines& lines, const UseEntry& use) {
    const std::optional<Header> header =
        headerIn(withoutComment(lines.peek()->text), lines.options.rules);
    if (!header) return false;
    lines.take();
    // Under `position` or `position score`, the rows are like the lines of any list.
    const Facts& columns = header->columns;
    const bool hasOnlyScore = columns.size() == 2 && header->separator == ' ' &&
                              (header->has(Role::SCORE) || header->has(Role::MAYBE_SCORE));
    if (columns[0].role == Role::POSITION && (columns.size() == 1 || hasOnlyScore) &&
        !lines.options.format)
        return true;

    std::vector<CsvRow> rows;
    const auto finishEntry = [&] { use(entryOf(*header, std::exchange(rows, {}))); };
    while (lines.peek() != nullptr) {
        const TextLine line = *lines.peek();
        CsvRow row = takeRow(lines, header->separator);
        if (isFiller(*header, line, row)) continue;
        if (!rows.empty() && startsNewGame(*header, rows.back(), row)) finishEntry();
        // A game with more rows than this is refused in any case.
        if (std::ssize(rows) > Rules::MAX_COLUMNS * Rules::MAX_ROWS) rows.pop_back();
        rows.push_back(std::move(row));
        if (!header->move) finishEntry();
    }
    if (!rows.empty()) finishEntry();
    return true;
}

}  // namespace connect4
