#include "features/formats/arrays.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "features/formats/cell_board.hpp"
#include "features/formats/game_text.hpp"
#include "features/formats/nested_array.hpp"
#include "features/formats/position_line.hpp"
#include "textui/text.hpp"

namespace connect4 {
namespace {

using Form = CellBoard::Form;

std::string_view takeWord(std::string_view& text) {
    while (!text.empty() && partsWords(text.front())) text.remove_prefix(1);
    const std::string_view word =
        text.substr(0, std::ranges::find_if(text, partsWords) - text.begin());
    text.remove_prefix(word.size());
    return word;
}

/// Takes squares, each a word or all in runs, up to a number or to a word that is none.
Cells takeCells(std::string_view& text, std::size_t most) {
    Cells cells;
    cells.reserve(std::min(most, text.size()));
    std::optional<bool> inRuns;
    while (cells.size() < most) {
        std::string_view rest = text;
        const std::string_view word = takeWord(rest);
        if (word.empty()) break;
        const std::optional<char32_t> cell =
            inRuns.value_or(false) ? std::nullopt : cellOfWord(word);
        if (!inRuns) inRuns = !cell;
        if (!cell && !*inRuns) break;
        *inRuns ? cells += cellsOfRun(word) : cells += *cell;
        text = rest;
    }
    return cells;
}

/// What follows the squares.
Claim claimIn(std::string_view rest, const Board& board, const ReadingOptions& options) {
    const std::string_view label = trimmed(rest, " \t,;|/\"']}).");
    return label.empty() ? Claim{} : readClaim(label, board, options.notation());
}

[[noreturn]] void refuseCount(std::size_t count, const Rules& rules) {
    throw BadInput(fmt::format("it has {} squares, but a board of {}x{} has {}", count,
                               rules.columns(), rules.rows(), rules.squares()),
                   Remedy::COLUMNS);
}

/// A list for each column that holds only its discs, the lowest first. Returns all the squares,
/// from the top row.
std::optional<Cells> fromPiles(const NestedArray& array, const Cells& discs, const Rules& rules) {
    const std::vector<int>& heights = array.innerLengths;
    const auto isEmpty = [](char32_t cell) { return cell == '0' || isOneOf(ALWAYS_EMPTY, cell); };
    if (std::ssize(heights) != rules.columns() || std::ranges::max(heights) > rules.rows() ||
        std::ranges::min(heights) == rules.rows() || std::ranges::any_of(discs, isEmpty) ||
        std::accumulate(heights.begin(), heights.end(), 0) != std::ssize(discs))
        return std::nullopt;
    Cells cells(rules.squares(), '.');
    auto disc = discs.begin();
    for (int column = 0; column < rules.columns(); ++column) {
        for (int row = 0; row < heights[column]; ++row)
            cells[(rules.rows() - 1 - row) * rules.columns() + column] = *disc++;
    }
    return cells;
}

/// Two planes of 0 and 1, the mover's first, as learning libraries have them.
CellBoard fromPlanes(const Cells& planes, bool interleaved) {
    const std::size_t squares = planes.size() / 2;
    const auto isSet = [&](std::size_t square, std::size_t plane) {
        return planes[interleaved ? 2 * square + plane : plane * squares + square] == '1';
    };
    if (planes.find_first_not_of(U"01") != Cells::npos)
        throw BadInput("its two planes may hold only 0 and 1");
    const bool redMoves = std::ranges::count(planes, '1') % 2 == 0;
    CellBoard board{Form::ROWS, Cells(squares, '.'), redMoves ? "r" : "b"};
    for (std::size_t square = 0; square < squares; ++square) {
        if (isSet(square, 0) && isSet(square, 1)) throw BadInput("a square is set in both planes");
        if (isSet(square, 0) || isSet(square, 1))
            board.cells[square] = isSet(square, 0) == redMoves ? 'R' : 'B';
    }
    return board;
}

Cells cellsOfArray(NestedArray& array) {
    Cells cells;
    const bool rowsAreStrings =
        array.shape.size() == 1 && !array.words.empty() && !cellOfWord(array.words[0]);
    for (const std::string_view word : array.words) {
        if (rowsAreStrings) {
            const Cells row = cellsOfRun(trimmed(word, "\"'"));
            noteLength(array, 1, static_cast<int>(row.size()));
            cells += row;
        } else if (const std::optional<char32_t> cell = cellOfWord(word)) {
            cells += *cell;
        } else {
            throw BadInput(inQuotes(word) + " is not a square");
        }
    }
    std::erase(array.shape, 1);  // as in a batch of one
    return cells;
}

}  // namespace

bool isFlatBoard(std::string_view text, const Rules& rules) {
    // Three columns hold no more moves than this.
    const std::size_t fewest = 3 * rules.rows() + 1;
    if (text.size() < fewest) return false;
    const Cells cells = takeCells(text, fewest);
    const Cells symbols = distinctIn(cells);
    const auto couldBeEmpty = [](char32_t c) {
        return isOneOf(ALWAYS_EMPTY, c) || isOneOf(MAYBE_EMPTY, c);
    };
    return cells.size() >= fewest && symbols.size() <= 3 &&
           (std::ranges::any_of(symbols, couldBeEmpty) ||
            (symbols.size() > 1 && std::ranges::all_of(symbols, isUsualCell)));
}

Reading readFlatBoard(std::string_view text, const ReadingOptions& options) {
    const Rules& rules = options.rules;
    CellBoard board{Form::FLAT, takeCells(text, rules.squares())};
    std::string_view rest = text;
    takeWord(rest);
    const std::size_t more = takeCells(rest, SIZE_MAX).size();
    // A score for each column could be one more row.
    const bool scoresFollow = text.starts_with(' ') &&
                              std::ssize(split(text, " ")) == rules.columns() &&
                              board.cells.find('.') != Cells::npos;
    if (std::ssize(board.cells) != rules.squares()) refuseCount(board.cells.size(), rules);
    if (more > 0 && !scoresFollow)
        refuseCount(board.cells.size() + takeCells(text, SIZE_MAX).size(), rules);

    if (isOneOf(board.cells, 'B') && board.cells.find_first_not_of(U"BXO") == Cells::npos) {
        board.form = Form::UCI;
        std::ranges::replace(board.cells, U'B', U'.');
    }
    Reading reading = readCellBoard(board, options);
    reading.claim = claimIn(text, reading.board, options);
    return reading;
}

std::string_view fromOpeningBracket(std::string_view text) {
    const std::size_t equals = text.find('=');
    if (equals < text.find_first_of(",\"'")) {
        text = trimmed(text.substr(equals + 1));
        if (text.starts_with("new ")) return text.substr(std::min(text.find('{'), text.size()));
    }
    const std::size_t open = text.find_first_of("[{(");
    if (open == std::string_view::npos) return {};
    const bool isCall = open > 0 && text[open] == '(' && text.find_first_of("[{") == open + 1;
    return open == 0 || isCall || text.substr(0, open).ends_with(": ")
               ? text.substr(open + (isCall ? 1 : 0))
               : "";
}

Reading readArray(std::string_view text, const std::string& mover, const ReadingOptions& options) {
    const Rules& rules = options.rules;
    NestedArray array = parseNested(text);
    const std::string joined = fmt::format("{}", fmt::join(array.words, " "));
    if (array.shape.size() == 1 && std::ssize(array.words) != rules.squares() &&
        !isFlatBoard(joined, rules)) {
        std::string moves = array.words.empty() ? std::string(Notation::START) : joined;
        // numpy prints whole numbers as `4.`
        if (std::ranges::all_of(array.words,
                                [](std::string_view word) { return word.ends_with('.'); }))
            std::erase(moves, '.');
        return readMoves(moves, options);
    }
    CellBoard board{Form::FLAT, cellsOfArray(array), mover};
    if (const std::optional<Cells> cells = fromPiles(array, board.cells, rules)) {
        Reading reading = readCellBoard({Form::KAGGLE, *cells, mover}, options);
        reading.notes.emplace_back("Lists of discs are read as columns, each from the bottom.");
        return reading;
    }
    if (!array.unevenness.empty()) throw BadInput(array.unevenness);
    const std::vector<int>& shape = array.shape;
    const int rows = rules.rows();
    const int columns = rules.columns();
    std::size_t entries = 1;
    for (const int length : shape) entries *= std::max(length, 0);
    if (entries != board.cells.size()) throw BadInput("it mixes squares with lists");

    if (shape == std::vector{rows, columns}) {
        board.form = Form::ROWS;
    } else if (shape == std::vector{columns, rows}) {
        board.form = Form::COLUMNS;
    } else if (shape == std::vector{rows, columns, 2} || shape == std::vector{2, rows, columns}) {
        board = fromPlanes(board.cells, shape.back() == 2);
    } else if (shape.size() > 2 && shape.back() == columns && shape[shape.size() - 2] == rows) {
        throw BadInput(
            fmt::format("it holds {} boards or planes; give each board as an array of its own, of "
                        "one or two planes",
                        entries / rules.squares()));
    } else if (shape != std::vector{rules.squares()}) {
        throw BadInput(fmt::format("its shape is ({}), but the board's is ({}, {})",
                                   fmt::join(shape, ", "), rows, columns),
                       Remedy::COLUMNS);
    }
    Reading reading = readCellBoard(board, options);
    if (shape.size() == 3)
        reading.notes.emplace_back("Of two planes, the first is taken for the side to move.");
    reading.claim = claimIn(array.rest, reading.board, options);
    return reading;
}

}  // namespace connect4
