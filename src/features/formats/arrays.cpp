// Boards as programs print them: nested arrays, all the squares on one line, and FEN.
#include <fmt/ranges.h>

#include <map>
#include <numeric>

#include "features/formats/forms.hpp"

namespace connect4 {
namespace {

constexpr std::string_view OPENERS = "[{(";

struct Array {
    std::vector<std::string> words{};
    /// One for each word, or a whole row for a string such as "..XO...".
    Cells cells{};
    /// The first word that is neither.
    std::string stranger{};
    /// For each depth, where among the cells each list begins.
    std::map<int, std::vector<int>> starts{};

    void open(int depth) { starts[depth].push_back(static_cast<int>(cells.size())); }

    void add(std::string_view word, int depth) {
        word.remove_prefix(word.rfind(':') + 1);  // Red for Disc::Red
        words.emplace_back(word);
        const std::string_view quoted = trimmed(word, "\"'");
        const Cells row = quoted == word ? Cells() : cellsOfRun(quoted);
        if (std::ssize(row) >= Rules::MIN_COLUMNS && looksLikeSquares(row)) {
            open(depth + 1);
            cells += row;
            return;
        }
        const std::optional<char32_t> cell = cellOfWord(word);
        if (!cell && stranger.empty()) stranger = word;
        cells += cell.value_or('?');
    }
};

/// Takes an array off the front of the text. A word and a `(` together, as in `np.int64(4)` or
/// `array([...], dtype=int8)`, only wrap what is inside.
Array takeArray(std::string_view& text) {
    Array array;
    for (int depth = 0; depth > 0 || array.starts.empty();) {
        text.remove_prefix(std::min(text.find_first_not_of(" \t\n,"), text.size()));
        if (text.empty()) throw BadInput("a bracket is never closed");
        const bool isQuoted = text[0] == '"' || text[0] == '\'';
        const std::size_t end = isQuoted ? std::min(text.find(text[0], 1), text.size() - 1) + 1
                                         : text.find_first_of(" \t\n,[]{}()");
        const std::string_view word = text.substr(0, end);
        text.remove_prefix(word.size());
        if (word.empty() || text.starts_with('(')) {
            const bool opens = OPENERS.find(text[0]) != std::string_view::npos;
            depth += opens ? 1 : -1;
            if (opens && word.empty()) array.open(depth);
            text.remove_prefix(1);
        } else if (word.find('=') == std::string_view::npos) {
            array.add(word, depth);
        }
    }
    return array;
}

/// Of two planes, the first is the mover's unless it has more discs. Of three, one is for the empty
/// squares, and nothing says whose the others are.
Reading readPlanes(const Cells& bits, bool interleaved, Order order, FormOptions options) {
    if (!hasOnly(bits, U"01")) throw BadInput("its planes may hold only 0 and 1");
    const std::size_t squares = options.rules.squares();
    const std::size_t planes = bits.size() / squares;
    Cells cells(squares, '.');
    for (std::size_t at = bits.find('1'); at != Cells::npos; at = bits.find('1', at + 1)) {
        char32_t& cell = cells[interleaved ? at / planes : at % squares];
        if (cell != '.') throw BadInput("a square is set in two planes");
        cell = (planes == 3 ? U"PQS" : U"RB")[interleaved ? at % planes : at / squares];
    }
    const auto lead = std::ranges::count(cells, 'R') - std::ranges::count(cells, 'B');
    for (char32_t& cell : cells) {
        if (lead < 0 && cell != '.') cell = cell == 'R' ? 'B' : 'R';
    }
    if (planes == 2 && lead == 0) options.movers.emplace_back("red");
    Reading reading = readCells(cells, order, options);
    if (planes == 3) reading.notes.emplace_back("The three planes are called P, Q and S.");
    if (planes == 2 && lead == 0) reading.notes.emplace_back("The first plane is taken to move.");
    return reading;
}

Reading readBoardArray(const Array& array, FormOptions options) {
    if (!array.stranger.empty()) throw BadInput(inQuotes(array.stranger) + " is not a square");
    const Rules& rules = options.rules;
    const Cells& cells = array.cells;
    const std::vector<int>& starts = array.starts.rbegin()->second;
    std::vector<int> lengths(starts.begin() + 1, starts.end());
    lengths.push_back(static_cast<int>(cells.size()));
    std::adjacent_difference(lengths.begin(), lengths.end(), lengths.begin());
    const auto [least, most] = std::ranges::minmax(lengths);

    // A list of discs for each column, from the bottom.
    if (std::ssize(lengths) == rules.columns() && most <= rules.rows() &&
        (least != most || most < Rules::MIN_ROWS) && cells.find_first_of(U"0 .") == Cells::npos) {
        Cells padded;
        for (int i = 0; i < rules.columns(); ++i)
            padded += cells.substr(starts[i], lengths[i]) + Cells(rules.rows() - lengths[i], '.');
        options.firstRow = FirstRow::BOTTOM;
        return readCells(padded, Order::COLUMNS, options);
    }
    if (least != most)
        throw BadInput(fmt::format("one row has {} entries, and another has {}", most, least));

    std::vector<int> shape;
    std::size_t lists = 1;
    for (const auto& [depth, each] : array.starts) {
        if (each.size() % lists != 0) throw BadInput("its lists have different lengths");
        shape.push_back(static_cast<int>(each.size() / std::exchange(lists, each.size())));
    }
    shape.push_back(most);
    std::erase(shape, 1);  // a batch of one changes nothing
    if (shape == std::vector{rules.squares()}) return readCells(cells, Order::ANY, options);
    for (const Order order : {Order::ROWS, Order::COLUMNS}) {
        const int inner = order == Order::ROWS ? rules.columns() : rules.rows();
        const int outer = rules.squares() / inner;
        if (shape == std::vector{outer, inner}) return readCells(cells, order, options);
        for (const int planes : {2, 3}) {
            if (shape == std::vector{planes, outer, inner} ||
                shape == std::vector{outer, inner, planes})
                return readPlanes(cells, shape[0] != planes, order, options);
        }
    }
    throw BadInput(fmt::format("its shape is ({}), but the board's is ({}, {}); see --columns",
                               fmt::join(shape, ", "), rules.rows(), rules.columns()));
}

/// Three columns hold too few moves for so many squares to be a game.
bool isFlatBoard(const Cells& cells, const Rules& rules) {
    return std::ssize(cells) > 3 * rules.rows() &&
           looksLikeSquares(std::u32string_view(cells).substr(0, 3 * rules.rows() + 1));
}

/// A lone 1 or 2 after a board could be the side to move as well as a score.
FormOptions withTextAfter(std::string_view rest, FormOptions options) {
    rest = trimmed(rest, " \t,;");
    if (!options.expectScore && isListed(rest, "1 2 -1"))
        options.unclear = fmt::format("the {} after the board", rest);
    return options;
}

Reading readArray(std::string_view text, const FormOptions& options) {
    const Array array = readWithin("read as an array", [&] { return takeArray(text); });
    const bool isBoard = array.starts.size() > 1 || isFlatBoard(array.cells, options.rules);
    Reading reading = readWithin(isBoard ? "read as an array" : "read as a list of moves", [&] {
        return isBoard ? readBoardArray(array, withTextAfter(text, options))
                       : playMoves(array.words, options);
    });
    reading.claim = readClaim(text, reading.board);
    return reading;
}

/// Takes the squares off the front of the text, until there are enough for a board.
Cells takeSquares(std::string_view& text, const Rules& rules) {
    Cells cells;
    while (!text.empty() && std::ssize(cells) < rules.squares()) {
        const std::size_t end = std::min(text.find_first_of(" \t,;/|"), text.size());
        const std::string_view word = trimmed(text.substr(0, end), "\"'=");
        const std::optional<char32_t> cell = word.empty() ? std::nullopt : cellOfWord(word);
        cells += cell ? Cells(1, *cell) : cellsOfRun(word);
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return cells;
}

Reading readFlatBoard(const Cells& cells, std::string_view text, std::string_view rest,
                      const FormOptions& options) {
    const Rules& rules = options.rules;
    // After squares that stand apart, a score for each column could be one more row.
    const bool goesOn =
        rest.find('/') != std::string_view::npos ||
        (split(rest, " \t,;").size() > 2 && std::ssize(split(text, " \t,;")) >= rules.squares());
    if (goesOn || std::ssize(cells) != rules.squares()) {
        throw BadInput(fmt::format("it has {} squares, but the board has {}; see --columns",
                                   cells.size() + takeSquares(rest, rules).size(),
                                   rules.squares()));
    }
    // The program's own name for a board has a `/` after each row, and may fit either way up.
    const Order order =
        std::ranges::count(text, '/') == rules.rows() - 1 ? Order::ROWS : Order::ANY;
    Reading reading = readCells(cells, order, withTextAfter(rest, options));
    reading.claim = readClaim(rest, reading.board);
    return reading;
}

/// FEN counts each run of empty squares, where other rows with `/` between have a symbol for each.
bool isFen(std::string_view text) {
    const std::string_view rows = text.substr(0, text.find_first_of(" \t,;["));
    const auto isFenCharacter = [](char c) { return isDigit(c) || isLetter(c) || c == '/'; };
    return std::ranges::count(rows, '/') >= Rules::MIN_ROWS - 1 &&
           std::ranges::all_of(rows, isFenCharacter) && std::ranges::any_of(rows, isDigit) &&
           (std::ranges::any_of(rows, isLetter) || rows.find('/') <= 2);
}

/// The rows from the top, the side to move, and counters that do not matter here. A score needs a
/// comma, a semicolon or a tab before it.
Reading readFen(std::string_view text, FormOptions options) {
    const std::size_t scores = std::min(text.find_first_of("\t,;"), text.size());
    const std::vector<std::string_view> fields = split(text.substr(0, scores), " ");
    std::vector<Cells> rows(1);
    int empty = 0;
    // The discs that are still in hand may follow in brackets.
    for (const char c : trimmed(fields[0].substr(0, fields[0].find('[')), "/")) {
        const int before =
            std::exchange(empty, isDigit(c) ? std::min(10 * empty + c - '0', 99) : 0);
        if (c == '/') {
            rows.emplace_back();
        } else {
            rows.back() += isDigit(c) ? Cells(empty - before, '.') : Cells(1, c);
        }
    }
    Cells cells = joinRows(rows, options.rules.rows(), options.rules);
    // As in chess, P is the first player's and p the second's, and they are called w and b.
    const bool asInChess = hasOnly(cells, U".Pp");
    if (asInChess) std::ranges::replace(cells, U'P', U'R');
    if (asInChess) std::ranges::replace(cells, U'p', U'B');
    if (fields.size() > 1)
        options.movers.emplace_back(asInChess && fields[1] == "w" ? "r" : fields[1]);
    for (std::size_t i = 2; i < fields.size(); ++i) {
        if (fields[i] != "-" && !allDigits(fields[i]))
            throw BadInput("expected only counters after the side, not " + inQuotes(fields[i]));
    }
    Reading reading = readCells(cells, Order::ROWS_FROM_TOP, options);
    reading.claim = readClaim(text.substr(scores), reading.board);
    return reading;
}

}  // namespace

void Brackets::add(std::string_view line) {
    char quote = 0;
    for (std::size_t at = 0; at < line.size(); ++at) {
        const char c = line[at];
        if (quote != 0) {
            if (c == '\\') ++at;
            if (c == quote) quote = 0;
            continue;
        }
        if (c == '"' || c == '\'') quote = c;
        if (c == '[' || c == '{' || c == '(') deepest = std::max(deepest, ++depth);
        if (c == ']' || c == '}' || c == ')') --depth;
    }
}

std::string_view arrayIn(std::string_view line) {
    if (const std::size_t equals = line.find('='); equals < line.find_first_of(",\"'"))
        line = trimmed(line.substr(equals + 1));
    if (line.starts_with("new ")) line.remove_prefix(std::min(line.find('{'), line.size()));
    if (line.starts_with("vec!")) line.remove_prefix(4);
    const auto isOfName = [](char c) { return isLetter(c) || c == '.' || c == '_'; };
    const std::string_view call(std::ranges::find_if_not(line, isOfName), line.end());
    return line.find_first_of(OPENERS) == 0 || call.starts_with("([") ? line : "";
}

Reading readLine(std::string_view text, const FormOptions& options) {
    if (isFen(text)) return readWithin("read as FEN", [&] { return readFen(text, options); });
    if (!arrayIn(text).empty()) return readArray(arrayIn(text), options);
    if (startsPgn(text))
        return readWithin("read as PGN", [&] { return readMovetext(text, options); });
    std::string_view rest = text;
    const Cells cells = takeSquares(rest, options.rules);
    if (!isFlatBoard(cells, options.rules))
        return readWithin("read as moves", [&] { return readMoves(text, options); });
    return readWithin("read as a board on one line",
                      [&] { return readFlatBoard(cells, text, rest, options); });
}

}  // namespace connect4
