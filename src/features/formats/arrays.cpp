// Boards as programs print them: nested arrays, all the squares on one line, and FEN.
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "features/formats/forms.hpp"

namespace connect4 {
namespace {

constexpr std::string_view OPENERS = "[{(";
constexpr std::string_view CLOSERS = "]})";
/// Far more words and brackets than three planes of the largest board have.
constexpr int MAX_ARRAY_ITEMS = 20 * Rules::MAX_COLUMNS * Rules::MAX_ROWS;

bool isAmong(std::string_view characters, char c) {
    return characters.find(c) != std::string_view::npos;
}

struct Array {
    /// For each depth, the length of each list there.
    std::vector<std::vector<int>> lengths{};
    std::vector<std::string> words{};
    /// What follows its last bracket.
    std::string_view rest{};
};

/// Takes a string in quotes, or all that comes before a separator or a bracket.
std::string_view takeWord(std::string_view& text) {
    const bool isQuoted = text[0] == '"' || text[0] == '\'';
    const std::size_t end = isQuoted ? std::min(text.find(text[0], 1), text.size() - 1) + 1
                                     : text.find_first_of(" \t\n,[]{}()");
    const std::string_view word = text.substr(0, end);
    text.remove_prefix(word.size());
    return word;
}

/// A word and a `(` together, as in `np.int64(4)` or `array([...])`, only wrap what is inside.
Array parseArray(std::string_view text) {
    Array array;
    // The length so far of each open list, and whether each open bracket only wraps.
    std::vector<int> open;
    std::vector<bool> wraps;
    for (int items = 0; items == 0 || !wraps.empty(); ++items) {
        if (items > MAX_ARRAY_ITEMS) throw BadInput("it holds far more than one board");
        text.remove_prefix(std::min(text.find_first_not_of(" \t\n,"), text.size()));
        if (text.empty()) throw BadInput("a bracket is never closed");
        if (isAmong(CLOSERS, text[0]) && !wraps.empty()) {
            if (!wraps.back()) {
                array.lengths.resize(std::max(array.lengths.size(), open.size()));
                array.lengths[open.size() - 1].push_back(open.back());
                open.pop_back();
            }
            wraps.pop_back();
            text.remove_prefix(1);
            continue;
        }
        const std::string_view word = takeWord(text);
        const bool opens = text.substr(0, 1).find_first_of(OPENERS) == 0;
        if (opens) {
            wraps.push_back(!word.empty() && text[0] == '(');
            text.remove_prefix(1);
        }
        if (opens ? wraps.back() : isAmong(word, '=')) continue;
        if (!open.empty()) ++open.back();
        if (opens) {
            open.push_back(0);
        } else {
            array.words.emplace_back(word.substr(word.rfind(':') + 1));  // Red for Disc::Red
        }
    }
    if (array.lengths.empty()) throw BadInput("it holds no list");
    array.rest = text;
    return array;
}

/// Rows that are strings, such as "..XO...", add a depth of their own.
Cells cellsOfArray(Array& array) {
    Cells cells;
    const bool hasStrings = array.lengths.size() == 1 && !cellOfWord(array.words.front());
    if (hasStrings) array.lengths.emplace_back();
    for (const std::string& word : array.words) {
        const Cells more = hasStrings ? cellsOfRun(trimmed(word, "\"'")) : Cells(1, squareIn(word));
        if (hasStrings) array.lengths[1].push_back(static_cast<int>(more.size()));
        cells += more;
    }
    return cells;
}

std::vector<int> shapeOf(const Array& array, const Cells& cells) {
    std::vector<int> shape;
    std::size_t count = 1;
    for (const std::vector<int>& lengths : array.lengths) {
        const auto [least, most] = std::ranges::minmax(lengths);
        if (least != most)
            throw BadInput(fmt::format("one row has {} entries, and another has {}", most, least));
        if (most != 1) shape.push_back(most);  // a batch of one changes nothing
        count *= most;
    }
    if (count != cells.size()) throw BadInput("it has lists and single squares side by side");
    return shape;
}

/// A list of discs for each column, from the bottom.
Cells cellsOfColumns(const Cells& discs, const std::vector<int>& heights, const Rules& rules) {
    Cells cells(rules.squares(), '.');
    std::size_t next = 0;
    for (int column = 0; column < rules.columns(); ++column) {
        for (int row = 0; row < heights[column]; ++row)
            cells[(rules.rows() - 1 - row) * rules.columns() + column] = discs.at(next++);
    }
    if (next != discs.size()) throw BadInput("it has lists and single squares side by side");
    return cells;
}

/// Each plane has a symbol.
Cells cellsOfPlanes(const Cells& bits, std::u32string_view symbols, bool interleaved) {
    const auto planes = static_cast<int>(symbols.size());
    const int squares = static_cast<int>(bits.size()) / planes;
    Cells cells(squares, '.');
    for (int square = 0; square < squares; ++square) {
        for (int plane = 0; plane < planes; ++plane) {
            if (bits[interleaved ? planes * square + plane : plane * squares + square] == '0')
                continue;
            if (std::exchange(cells[square], symbols[plane]) != '.')
                throw BadInput("a square is set in two planes");
        }
    }
    return cells;
}

/// Two planes hold the discs of the side to move, and the opponent's. Of three, one is for the
/// empty squares, and nothing says whose the others are.
Reading readPlanes(const Cells& bits, int planes, bool interleaved, Order order,
                   FormOptions options) {
    if (!hasOnly(bits, U"01")) throw BadInput("its planes may hold only 0 and 1");
    const int squares = options.rules.squares();
    const bool firstIsRed = options.toMove || std::ranges::count(bits, '1') % 2 == 0;
    const std::u32string_view symbols = planes == 3 ? U"PQS" : firstIsRed ? U"RB" : U"BR";
    Cells cells = cellsOfPlanes(bits, symbols, interleaved);
    if (planes == 3 && cells.find('.') != Cells::npos)
        throw BadInput("of three planes, one must mark the empty squares");
    // An empty board and a board with one disc lack the symbols that would show which is empty.
    const auto count = [&](char32_t symbol) { return std::ranges::count(cells, symbol); };
    const char32_t commonest = std::ranges::max(symbols, {}, count);
    if (planes == 3 && 2 * count(commonest) > squares + 1)
        std::ranges::replace(cells, commonest, U'.');
    const bool moverFirst = planes == 2 && !options.toMove;
    if (moverFirst) options.movers.emplace_back(firstIsRed ? "red" : "black");
    Reading reading = readCells(cells, order, options);
    if (planes == 3) reading.notes.emplace_back("The three planes are called P, Q and S.");
    if (moverFirst)
        reading.notes.emplace_back("Of two planes, the first is taken for the side to move.");
    return reading;
}

Reading readNested(Array array, const FormOptions& options) {
    const Rules& rules = options.rules;
    const Cells cells = array.words.empty() ? Cells{} : cellsOfArray(array);
    if (array.lengths.size() == 2 && std::ssize(array.lengths[1]) == rules.columns()) {
        const auto [least, most] = std::ranges::minmax(array.lengths[1]);
        if (most <= rules.rows() && (least != most || most < Rules::MIN_ROWS) &&
            cells.find_first_of(U"0 .") == Cells::npos)
            return readCells(cellsOfColumns(cells, array.lengths[1], rules), Order::ROWS_FROM_TOP,
                             options);
    }
    const std::vector<int> shape = shapeOf(array, cells);
    if (shape == std::vector{rules.squares()}) return readCells(cells, Order::ANY, options);
    for (const auto& [order, outer, inner] :
         {std::tuple{Order::ROWS, rules.rows(), rules.columns()},
          {Order::COLUMNS, rules.columns(), rules.rows()}}) {
        if (shape == std::vector{outer, inner}) return readCells(cells, order, options);
        for (const int planes : {2, 3}) {
            if (shape == std::vector{planes, outer, inner} ||
                shape == std::vector{outer, inner, planes})
                return readPlanes(cells, planes, shape[0] != planes, order, options);
        }
    }
    throw BadInput(fmt::format("its shape is ({}), but the board's is ({}, {})",
                               fmt::join(shape, ", "), rules.rows(), rules.columns()),
                   Remedy::COLUMNS);
}

/// Three columns hold too few moves for so many squares to be a game.
bool isFlatBoard(const Cells& cells, const Rules& rules) {
    return std::ssize(cells) > 3 * rules.rows() &&
           looksLikeSquares(std::u32string_view(cells).substr(0, 3 * rules.rows() + 1));
}

/// A lone 1 or 2 after a board could be the side to move as well as a score.
FormOptions withTextAfter(std::string_view rest, FormOptions options) {
    rest = trimmed(rest, " \t,;");
    if (!options.expectScore && (rest == "1" || rest == "2" || rest == "-1"))
        options.unclear = fmt::format("the {} after the board", rest);
    return options;
}

/// Takes the squares off the front of the text, until there are enough for a board.
Cells takeSquares(std::string_view& text, const Rules& rules) {
    Cells cells;
    while (!text.empty() && std::ssize(cells) < rules.squares()) {
        const std::size_t end = std::min(text.find_first_of(" \t,;/|"), text.size());
        const std::string_view word = trimmed(text.substr(0, end), "\"'=");
        if (!word.empty()) {
            const std::optional<char32_t> cell = cellOfWord(word);
            cells += cell ? Cells(1, *cell) : cellsOfRun(word);
        }
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return cells;
}

Reading readFlatBoard(const Cells& cells, std::string_view text, std::string_view rest,
                      const FormOptions& options) {
    const Rules& rules = options.rules;
    // After squares that stand apart, a score for each column could be one more row.
    const bool standApart = std::ssize(split(text, " \t,;")) >= rules.squares();
    const std::size_t more = standApart ? split(rest, " \t,;").size() : 0;
    if (std::ssize(cells) != rules.squares() || more > 2 ||
        rest.find('/') != std::string_view::npos) {
        throw BadInput(fmt::format("it has {} squares, but the board has {}",
                                   cells.size() + takeSquares(rest, rules).size(), rules.squares()),
                       Remedy::COLUMNS);
    }
    // The program's own name for a board has a `/` after each row, and may fit either way up.
    const bool hasRows = std::ranges::count(text, '/') == rules.rows() - 1;
    Reading reading =
        readCells(cells, hasRows ? Order::ROWS : Order::ANY, withTextAfter(rest, options));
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

Cells cellsOfFenRow(std::string_view row) {
    Cells cells;
    int empty = 0;
    for (const char c : row) {
        if (!isDigit(c)) cells += Cells(empty, '.') + static_cast<char32_t>(c);
        empty = isDigit(c) ? std::min(10 * empty + c - '0', 99) : 0;
        if (std::ssize(cells) > Rules::MAX_COLUMNS) break;
    }
    return cells + Cells(empty, '.');
}

/// The rows from the top, the side to move, and counters that do not matter here. A score needs a
/// comma, a semicolon or a tab before it.
Reading readFen(std::string_view text, FormOptions options) {
    const std::size_t scores = std::min(text.find_first_of("\t,;"), text.size());
    const std::vector<std::string_view> fields = split(text.substr(0, scores), " ");
    if (fields.empty()) throw BadInput("it has no rows");
    // The discs that are still in hand may follow in brackets.
    const auto rows = split(fields[0].substr(0, fields[0].find('[')), "/");
    if (std::ssize(rows) != options.rules.rows()) throw wrongRowCount(rows.size(), options.rules);
    Cells cells;
    for (const std::string_view row : rows) cells += checkedRow(cellsOfFenRow(row), options.rules);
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
        } else if (c == '"' || c == '\'') {
            quote = c;
        } else if (isAmong(OPENERS, c)) {
            deepest = std::max(deepest, ++depth);
        } else if (isAmong(CLOSERS, c)) {
            --depth;
        }
    }
}

std::string_view arrayIn(std::string_view line) {
    if (const std::size_t equals = line.find('='); equals < line.find_first_of(",\"'"))
        line = trimmed(line.substr(equals + 1));
    if (line.starts_with("new ")) line.remove_prefix(std::min(line.find('{'), line.size()));
    if (line.starts_with("vec!")) line.remove_prefix(4);
    if (!line.empty() && isAmong(OPENERS, line[0])) return line;
    const std::size_t wrapped = line.find("([");
    const auto isOfName = [](char c) { return isLetter(c) || c == '.' || c == '_'; };
    const bool isCall =
        wrapped != std::string_view::npos && std::ranges::all_of(line.substr(0, wrapped), isOfName);
    return isCall ? line : "";
}

Reading readArray(std::string_view text, const FormOptions& options) {
    const Array array = readAs("an array", [&] { return parseArray(text); });
    Cells firstCells;
    for (const std::string& word : array.words) firstCells += cellOfWord(word).value_or('?');
    const bool isQuotedRows = !array.words.empty() && array.words[0].size() >= 6 &&
                              looksLikeSquares(cellsOfRun(trimmed(array.words[0], "\"'")));
    const bool isBoard =
        array.lengths.size() > 1 || (options.format != Format::MOVES &&
                                     (isQuotedRows || isFlatBoard(firstCells, options.rules)));
    Reading reading =
        options.format == Format::ARRAY || isBoard
            ? readAs("an array",
                     [&] { return readNested(array, withTextAfter(array.rest, options)); })
            : readAs("a list of moves", [&] { return playMoves(array.words, options); });
    reading.claim = readClaim(array.rest, reading.board);
    return reading;
}

Reading readLine(std::string_view text, const FormOptions& options) {
    const std::optional<Format> format = options.format;
    if (format == Format::FEN || (!format && isFen(text)))
        return readAs("FEN", [&] { return readFen(text, options); });
    if (!arrayIn(text).empty()) return readArray(arrayIn(text), options);
    if (!format && startsPgn(text))
        return readAs("PGN", [&] { return readMovetext(text, options); });
    std::string_view rest = text;
    const Cells cells = takeSquares(rest, options.rules);
    if (format == Format::ARRAY || (!format && isFlatBoard(cells, options.rules)))
        return readAs("a board on one line",
                      [&] { return readFlatBoard(cells, text, rest, options); });
    return readAs("moves", [&] { return readMoves(text, options); });
}

}  // namespace connect4
