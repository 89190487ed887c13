// The parts of the reader. forEachEntry() cuts an input into entries, and readEntry() reads each
// with the function for its form. The rule throughout is that what an input states is used or
// refused. These functions throw BadInput, and several threads may call them at once.
#pragma once

#include <algorithm>
#include <deque>
#include <functional>
#include <string_view>
#include <utility>

#include "features/formats/reading.hpp"
#include "textui/storage/line_reader.hpp"
#include "textui/text.hpp"

namespace connect4 {

inline constexpr const char* COLOURS_SWAPPED =
    "Black began, and Red begins every game, so the colours are swapped.";

/// Returns `read()`, and puts the context in front of a refusal.
template <class Read>
auto readWithin(std::string_view context, Read read) {
    try {
        return read();
    } catch (const BadInput& error) {
        throw context.empty() ? error : error.within(std::string(context));
    }
}

/// Returns `read()`, or nothing for a refusal.
template <class Read>
auto tryToRead(Read read) -> std::optional<decltype(read())> {
    try {
        return read();
    } catch (const BadInput&) {
        return std::nullopt;
    }
}

// facts.cpp: what stands beside a position.

/// What a name says of its value. Those from START on may also be stated in a line of words.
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

/// Whether the word is in a list with spaces between.
bool isListed(std::string_view word, std::string_view list);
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

inline bool hasRole(const Facts& facts, Role role) {
    return std::ranges::count(facts, role, &Fact::role) > 0;
}

/// Whether a line is words, and cannot be meant as moves. A lone word in small letters is taken for
/// bad moves, so that a program which sends one is answered at once.
bool isProse(std::string_view text);
/// What a line of words states. A mere title states nothing.
Facts factsInText(std::string_view text);

/// The options, with all that the facts have added to them.
struct FormOptions : ReadingOptions {
    /// The name of something that may say whose move it is.
    std::string unclear{};
    const Reading* start = nullptr;
    /// Whether the text is a cell or a member, so that all its numbers are moves.
    bool scoresStandApart = false;
};

/// One position or game as it was cut from the input, not yet read.
struct Entry {
    /// Where it begins.
    std::size_t line = 0;
    /// Stands for it if it is refused.
    std::string text{};
    /// Reads the position, unless that is only among the facts.
    std::function<Reading(const FormOptions&)> read{};
    /// Goes in front of a refusal, such as "read as PGN".
    std::string_view context{};
    Facts facts{};
    std::string note{};

    void refuse(const std::string& cause);
    std::optional<std::string> id() const;
};
using UseEntry = std::function<void(Entry)>;

Reading readEntry(const Entry& entry, const ReadingOptions& options);

// reader.cpp

/// The lines of an input, with a view of those to come.
class Lines {
public:
    /// `catchUp` is called before each wait for a line, and now and then in a long input.
    Lines(std::istream& in, ReadingOptions how, std::function<void()> catchUp = {})
        : options(std::move(how)), source(in, MAX_FILE_BYTES), catchUp_(std::move(catchUp)) {}

    /// A line that has not been taken yet, or null past the end. It lasts until it is taken.
    const TextLine* peek(std::size_t index = 0);
    /// Throws once `bytesOfEntry` is too much for one position or game.
    TextLine take();
    /// False if the sender may be waiting for an answer before it sends the next line.
    bool mayLookAhead() const { return !catchUp_; }

    const ReadingOptions options;
    LineReader source;
    std::size_t bytesOfEntry = 0;

private:
    std::function<void()> catchUp_;
    std::size_t bytesBehind_ = 0;
    std::deque<TextLine> ahead_;
};

/// In a list, each entry is handed over as soon as no line could add to it.
void forEachEntry(Lines& lines, const UseEntry& use);

// cells.cpp: from the symbols of a board to a position.

/// One symbol for each square.
using Cells = std::u32string;

inline bool isOneOf(std::u32string_view symbols, char32_t symbol) {
    return symbols.find(symbol) != std::u32string_view::npos;
}

inline bool hasOnly(std::u32string_view cells, std::u32string_view symbols) {
    return cells.find_first_not_of(symbols) == std::u32string_view::npos;
}

/// A word that stands for one square: `x`, `'X'`, `-1.0`, `None`, `:red_circle:`, or nothing.
std::optional<char32_t> cellOfWord(std::string_view word);
/// A square for each character, or for each `:shortcode:`.
Cells cellsOfRun(std::string_view run);
bool hasUsualSymbols(const Cells& cells);
/// Whether there are few kinds of symbol, and they could be a board's.
bool looksLikeSquares(std::u32string_view cells);
/// Refuses rows that are not this many, or not as wide as the board.
Cells joinRows(const std::vector<Cells>& rows, std::ptrdiff_t wanted, const Rules& rules);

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
/// Whether a line that was taken for moves could have been a picture's labels or row.
bool couldBeInPicture(const TextLine& line, const Rules& rules);
/// Takes a picture with its frame, labels and captions, if one starts at the next line.
std::optional<Entry> takePicture(Lines& lines, bool titleStatesMover);

// arrays.cpp

/// Follows the brackets of an array or of JSON, a line at a time.
struct Brackets {
    int depth = 0;
    int deepest = 0;

    void add(std::string_view line);
};

/// The line from where its array begins, past any `board =`. Empty if it holds none.
std::string_view arrayIn(std::string_view line);
/// An array, or any other form that fits on one line, but for JSON.
Reading readLine(std::string_view text, const FormOptions& options);

// table.cpp

/// If the next line is a header, takes it and the rows under it.
bool takeTable(Lines& lines, const UseEntry& use);

// json.cpp

bool isJson(std::string_view text);
/// Hands over one entry, or one for each item of a list of objects.
void cutJson(const Entry& whole, const UseEntry& use);

}  // namespace connect4
