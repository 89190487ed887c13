// The parts of the reader. forEachEntry() cuts an input into entries, and readEntry() reads each
// with the function for its form. The rule throughout is that what an input states is used or
// refused. These functions throw BadInput, and several threads may call them at once.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <istream>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "features/formats/reading.hpp"
#include "textui/storage/line_reader.hpp"
#include "textui/text.hpp"

namespace connect4 {

/// The lines of an input, with a view of those to come.
class Lines {
public:
    /// `beforeWaiting` is called whenever the next line has yet to arrive.
    Lines(std::istream& in, ReadingOptions how, std::function<void()> beforeWaiting = {})
        : options(std::move(how)),
          source(in, MAX_FILE_BYTES),
          beforeWaiting_(std::move(beforeWaiting)) {}

    /// A line that has not been taken yet, or null past the end. It lasts until it is taken.
    const TextLine* peek(std::size_t index = 0);
    TextLine take();

    /// False if the sender may be waiting for an answer before it sends the next line.
    bool mayLookAhead() const { return !beforeWaiting_; }

    const ReadingOptions options;
    LineReader source;
    std::size_t bytesRead = 0;

private:
    std::function<void()> beforeWaiting_;
    std::deque<TextLine> ahead_;
};

/// The most lines of words, such as a title or a comment, that are looked through at once.
inline constexpr std::size_t MAX_LINES_OF_WORDS = 50;
inline constexpr const char* TOO_LARGE =
    "it is larger than 4 MB, the most for one position or game";

// facts.cpp: what stands beside a position.

/// What a name says of its value.
enum class Role : std::uint8_t {
    NOTE,
    ID,
    RED_NAME,
    BLACK_NAME,
    POSITION,
    START,
    MOVER,
    COLUMNS,
    ROWS,
    CONNECT,
    DIAGONALS,
    SCORE,
    COLUMN_SCORE,
    /// A score only if nothing is named more plainly so.
    MAYBE_SCORE,
    MAYBE_MOVER,
    MAYBE_RULE,
    MAYBE_START
};

/// In small letters and without punctuation, so that `to_move` and `toMove` are the same.
std::string plainName(std::string_view name);
Role roleOf(std::string_view name);

/// A JSON member, a table's cell, a PGN tag, or a line such as `X to move`.
struct Fact {
    std::string name;
    std::string value;
    Role role = roleOf(name);
};
using Facts = std::vector<Fact>;

inline void append(Facts& facts, const Facts& more) {
    facts.insert(facts.end(), more.begin(), more.end());
}

inline bool statesMover(const Facts& facts) {
    return std::ranges::count(facts, Role::MOVER, &Fact::role) > 0;
}

/// Whether a line is words, and cannot be meant as moves. A lone word in small letters is taken for
/// bad moves, so that a program which sends one is answered at once.
bool isProse(std::string_view text);
/// What a line of words states. A mere title states nothing.
Facts factsInText(std::string_view text);

/// The options, with all that the facts have added to them.
struct FormOptions : ReadingOptions {
    /// Each statement of whose move it is.
    std::vector<std::string> movers{};
    /// The name of something that may be another such statement.
    std::string unclear{};
    std::optional<Reading> start{};
    /// Whether the text is a cell or a member, so that all its numbers are moves.
    bool scoresStandApart = false;
};

/// One position or game as it was cut from the input, not yet read.
struct Entry {
    /// Enough for the longest game.
    static constexpr std::size_t MAX_TEXT_BYTES = 120;

    /// Where it begins.
    std::size_t line = 0;
    /// Stands for it if it is refused.
    std::string text{};
    Facts facts{};
    /// Reads the position, unless that is only among the facts.
    std::function<Reading(const FormOptions&)> read{};
    /// For a refusal, such as "a picture".
    const char* form = nullptr;
    std::string note{};

    std::optional<std::string> id() const;
};

using UseEntry = std::function<void(Entry)>;

Entry refusedEntry(std::size_t line, std::string text, const std::string& cause);
Reading readEntry(const Entry& entry, const ReadingOptions& options);

/// Returns `read()`, and says in a refusal what the text was taken for.
template <class Read>
auto readAs(const char* form, Read read) {
    try {
        return read();
    } catch (const BadInput& error) {
        throw error.within(std::string("read as ") + form);
    }
}

// reader.cpp

/// In a list, each entry is handed over as soon as no line could add to it.
void forEachEntry(Lines& lines, const UseEntry& use);
/// Whether the line begins a tournament's file.
bool startsFileOfGames(const TextLine& line);

// cells.cpp: from the symbols of a board to a position.

/// One symbol for each square.
using Cells = std::u32string;

inline constexpr char32_t BLANK_CELL = ' ';
inline constexpr char32_t MINUS_ONE = U'−';

inline bool isOneOf(std::u32string_view symbols, char32_t symbol) {
    return symbols.find(symbol) != std::u32string_view::npos;
}

inline bool hasOnly(std::u32string_view cells, std::u32string_view symbols) {
    return cells.find_first_not_of(symbols) == std::u32string_view::npos;
}

/// A word that stands for one square: `x`, `'X'`, `-1.0`, `None`, `:red_circle:`, or nothing.
std::optional<char32_t> cellOfWord(std::string_view word);
/// The same, but it refuses any other word.
char32_t squareIn(std::string_view word);
/// A square for each character, or for each `:shortcode:`.
Cells cellsOfRun(std::string_view run);
bool hasUsualSymbols(const Cells& cells);
/// Whether there are few kinds of symbol, and they could be a board's.
bool looksLikeSquares(std::u32string_view cells);

/// Returns the row, if it has a square for each column.
Cells checkedRow(const Cells& row, const Rules& rules);
BadInput wrongRowCount(std::size_t rows, const Rules& rules);

/// Whether the word can name a side, by its colour or its symbol.
bool namesASide(std::string_view word);
/// The side that every statement names, if there is one. The symbols are 0 where unknown.
std::optional<Side> statedMover(const FormOptions& options, char32_t red, char32_t black);

/// How the squares follow each other. With the first three, gravity shows which way is up.
enum class Order : std::uint8_t { ROWS, COLUMNS, ANY, ROWS_FROM_TOP };

/// With ROWS_FROM_TOP there may be fewer rows than the board has, and they are its lowest.
Reading readCells(Cells cells, Order order, const FormOptions& options);

// moves.cpp: columns, scores and PGN.

/// A small whole number, also as a spreadsheet may write it: `-2.0` or `="-2"`.
std::optional<int> numberIn(std::string_view word);
/// Columns, perhaps followed by scores.
Reading readMoves(std::string_view text, const FormOptions& options);
/// A word for each move.
Reading playMoves(const std::vector<std::string>& moves, const FormOptions& options);
/// Refuses a statement of whose move it is that the moves contradict.
void checkMover(const Board& board, const FormOptions& options, char32_t red = 0,
                char32_t black = 0);
/// A score, one for each column, or `win`, `draw` or `loss`. Without any, the claim is empty.
Claim readClaim(std::string_view text, const Board& board);

/// Whether the line begins with a tag, or with move number 1.
bool startsPgn(std::string_view line);
Entry takePgn(Lines& lines);
Reading readMovetext(std::string_view text, const FormOptions& options);
/// Refuses a result such as `1-0` that the board contradicts. Any other word is passed over.
void checkResult(std::string_view result, Reading& reading);

// picture.cpp

/// Whether the line is only a rule or a border, such as `+---+---+`.
bool isFrame(std::string_view line);
/// Whether it counts the columns, from 0, 1 or a.
bool isColumnLabels(std::string_view line, int columns);
/// Whether it has a square for each column, and their symbols could be a board's.
bool couldBeRow(const TextLine* line, int columns);
bool isRowWithEmptySquare(const TextLine& line, int columns);
/// Takes a picture with its frame, labels and captions, if one starts at the next line.
std::optional<Entry> takePicture(Lines& lines, bool titleStatesMover);

// arrays.cpp

inline constexpr int MAX_NESTING = 32;

/// Follows the brackets of an array or of JSON, a line at a time.
struct Brackets {
    int depth = 0;
    int deepest = 0;

    void add(std::string_view line);
};

/// The line from where its array begins, past any `board =`. Empty if it holds none.
std::string_view arrayIn(std::string_view line);
Reading readArray(std::string_view text, const FormOptions& options);

/// Any form that fits on one line, but for JSON.
Reading readLine(std::string_view text, const FormOptions& options);

// table.cpp

/// If the next line is a header, takes it and the rows under it.
bool takeTable(Lines& lines, const UseEntry& use);

// json.cpp

bool isJson(std::string_view text);
/// One entry, or one for each item of a list of objects.
std::vector<Entry> entriesOfJson(std::size_t line, const std::string& text);

}  // namespace connect4
