// A table with a header. Each row is a position or, in a log, one move.
#include <map>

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

    Column find(std::string_view names) const {
        for (const std::string_view name : split(names, " ")) {
            for (std::size_t at = 0; at < columns.size(); ++at) {
                if (plainName(columns[at].name) == name) return at;
            }
        }
        return std::nullopt;
    }
};

struct Row {
    std::size_t line = 0;
    /// None if its quotes are wrong.
    std::vector<std::string> cells{};

    std::string at(Column column) const {
        return column && *column < cells.size() ? cells[*column] : "";
    }
    int numberAt(Column column) const { return numberIn(at(column)).value_or(-1); }
};

/// Squares are named `a1`, `a2` and so on, or numbered as in `cell1`, `cell2`.
void findSquares(Header& header, const Rules& rules) {
    for (int at = 0; at < rules.squares(); ++at) {
        const Square square{at % rules.columns(), rules.rows() - 1 - at / rules.columns()};
        if (const Column found = header.find(Notation::square(square)))
            header.squares.push_back(*found);
    }
    if (std::ssize(header.squares) == rules.squares() &&
        !header.find(fmt::format("a{} {:c}1", rules.rows() + 1, 'a' + rules.columns())))
        return;
    header.squares.clear();
    header.order = Order::ANY;
    std::map<std::string_view, std::vector<std::size_t>> byStem;
    for (std::size_t at = 0; at < header.columns.size(); ++at)
        byStem[trimmed(header.columns[at].name, "0123456789")].push_back(at);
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
    if (tryToRead([&] { return names.add(line); }) != true) return std::nullopt;
    Facts& columns = header.columns;
    for (const std::string& name : names.cells()) columns.push_back({name, ""});
    const bool isTitle = hasRole(columns, Role::NOTE) || line.find(':') != std::string_view::npos;
    if (header.separator == ' ' && columns.size() > 1 && isTitle) return std::nullopt;
    // pandas leaves the column of its index without a name.
    if (line.starts_with(',')) columns[0].role = Role::ID;
    if (std::ssize(columns) >= rules.squares()) findSquares(header, rules);
    if (hasRole(columns, Role::POSITION) || !header.squares.empty()) return header;

    header.move = header.find("column col movecolumn movecol action move");
    if (!header.move) return std::nullopt;
    header.side = header.find("moveplayer player side colour color mark");
    header.ply = header.find("ply movenumber moveno turn step move");
    if (header.ply == header.move) header.ply.reset();
    header.row = header.find("row moverow");
    header.game = header.find("game gameid gamenumber episode match");
    for (Fact& column : columns) {
        if (column.role == Role::MOVER || column.role == Role::ID) column.role = Role::NOTE;
    }
    if (header.game) columns[*header.game].role = Role::ID;
    return header;
}

/// Cells may be left off the end only if they are notes or scores, and the position comes first.
void checkCells(const Header& header, const Row& row) {
    const Facts& columns = header.columns;
    std::size_t cells = row.cells.size();
    if (cells == 0) throw BadInput("a quotation mark is never closed, or has text after it");
    while (cells > columns.size() && row.cells[cells - 1].empty()) --cells;
    const auto mayBeLeftOff = [](Role role) { return role == Role::NOTE || role >= Role::SCORE; };
    const bool mayBeShort =
        columns[0].role == Role::POSITION && header.squares.empty() &&
        std::ranges::all_of(columns.begin() + 1, columns.end(), mayBeLeftOff, &Fact::role);
    if (cells == columns.size() || (cells < columns.size() && mayBeShort)) return;
    throw BadInput(fmt::format(
        "the row has {}, but the header has {}; a cell that holds the separator needs quotes",
        counted(cells, "cell"), columns.size()));
}

Reading readLog(const Header& header, const std::vector<Row>& rows, const FormOptions& options) {
    const int firstPly = std::clamp(rows[0].numberAt(header.ply), 0, 1);
    // The first disc lands in the lowest row, which shows how the rows are counted.
    const int lowestRow = rows[0].numberAt(header.row);
    const auto sideAt = [&](int ply) { return lowerCase(rows[ply].at(header.side)); };
    std::vector<std::string> moves;
    for (int ply = 0; ply < std::ssize(rows) && ply <= options.rules.squares(); ++ply) {
        const Row& row = rows[ply];
        const auto refuse = [&](const std::string& cause) {
            throw BadInput(fmt::format("line {}: {}", row.line, cause));
        };
        checkCells(header, row);
        if (header.ply && row.numberAt(header.ply) != firstPly + ply)
            refuse("the count of moves does not fit; is a row missing?");
        if (ply > 0 && !sideAt(ply).empty() &&
            (sideAt(ply) == sideAt(ply - 1) || sideAt(ply) != sideAt(ply % 2)))
            refuse(inQuotes(row.at(header.side)) + " moves out of turn");
        const auto height = std::ranges::count(moves, row.at(header.move));
        if (header.row &&
            row.numberAt(header.row) != lowestRow + (lowestRow > 1 ? -height : height))
            refuse("the disc would land in another row");
        moves.push_back(row.at(header.move));
    }
    const bool countsFromZero = header.row ? lowestRow == 0 || lowestRow == options.rules.rows() - 1
                                           : header.ply && firstPly == 0;
    if (!countsFromZero || options.zeroBased || !numberIn(moves[0]))
        return playMoves(moves, options);
    throw BadInput(
        "its rows or moves are counted from 0, so its columns may be too; use --zero-based if they "
        "are, and otherwise count from 1");
}

/// The entry for one row or, in a log, for the rows of one game.
Entry entryOf(const Header& header, const std::vector<Row>& rows) {
    Entry entry{rows[0].line};
    for (std::size_t at = 0; at < header.columns.size(); ++at) {
        if (header.columns[at].role == Role::NOTE) continue;
        Fact& fact = entry.facts.emplace_back(header.columns[at]);
        fact.value = rows[0].at(at);
        if (fact.role == Role::POSITION || fact.role == Role::SCORE)
            fact.value = trimmed(fact.value.substr(0, fact.value.find(" #")), " `");
        if (fact.role == Role::POSITION) entry.text = fact.value;
    }
    if (header.move) {
        entry.context = "read as a log of moves";
        entry.read = std::bind_front(readLog, header, rows);
        return entry;
    }
    try {
        checkCells(header, rows[0]);
        Cells cells;
        for (const std::size_t at : header.squares) {
            cells += cellOfWord(rows[0].at(at)).value_or(0);
            if (cells.back() == 0) throw BadInput(inQuotes(rows[0].at(at)) + " is not a square");
        }
        if (!cells.empty()) entry.read = std::bind_front(readCells, cells, header.order);
    } catch (const BadInput& error) {
        entry.refuse(error.what());
    }
    return entry;
}

/// A row goes on in the next line while a quote is open.
Row takeRow(Lines& lines, char separator) {
    CsvRowParser parser(separator);
    std::size_t bytes = 0;
    for (std::size_t last = 0; bytes < MAX_FILE_BYTES && lines.peek(last) != nullptr; ++last) {
        bytes += lines.peek(last)->text.size() + 1;
        const auto isWhole = tryToRead([&] { return parser.add(lines.peek(last)->text); });
        if (!isWhole) break;
        if (!*isWhole) continue;
        Row row{lines.take().number, parser.cells()};
        while (last-- > 0) lines.take();
        return row;
    }
    return {lines.take().number};
}

/// Whether the row is blank, a comment, a rule under the header, or the header again.
bool isFiller(const Header& header, std::string_view line, const Row& row) {
    if (isBlank(line) || isFrame(line)) return true;
    if (std::ranges::equal(row.cells, header.columns, {}, {}, &Fact::name)) return true;
    // A # may be the start of a note in the first cell.
    return withoutComment(line).empty() &&
           (row.cells.size() != header.columns.size() || header.columns[0].role == Role::POSITION);
}

bool startsNewGame(const Header& header, const Row& before, const Row& row) {
    if (header.game) return !row.cells.empty() && before.at(header.game) != row.at(header.game);
    const int ply = row.numberAt(header.ply);
    return (ply == 0 || ply == 1) && ply < before.numberAt(header.ply);
}

}  // namespace

bool takeTable(Lines& lines, const UseEntry& use) {
    const std::optional<Header> header =
        headerIn(withoutComment(lines.peek()->text), lines.options.rules);
    if (!header) return false;
    lines.take();
    // Under `position` or `position score`, the rows are like the lines of any list.
    const Facts& columns = header->columns;
    const bool hasOnlyScore =
        columns.size() == 2 && header->separator == ' ' &&
        (columns[1].role == Role::SCORE || columns[1].role == Role::MAYBE_SCORE);
    if (columns[0].role == Role::POSITION && (columns.size() == 1 || hasOnlyScore)) return true;

    std::vector<Row> rows;
    const auto finishEntry = [&] { use(entryOf(*header, std::exchange(rows, {}))); };
    while (lines.peek() != nullptr) {
        const std::string line = lines.peek()->text;
        Row row = takeRow(lines, header->separator);
        if (isFiller(*header, line, row)) continue;
        if (!rows.empty() && startsNewGame(*header, rows.back(), row)) finishEntry();
        rows.push_back(std::move(row));
        if (!header->move) finishEntry();
    }
    if (!rows.empty()) finishEntry();
    return true;
}

}  // namespace connect4
