#include "board/text/reading/passage_reader.hpp"

#include <algorithm>

#include "board/text/reading/arrays.hpp"
#include "board/text/reading/game_text.hpp"
#include "board/text/reading/position_line.hpp"
#include "board/text/words.hpp"

namespace connect4 {
namespace {

using namespace std::chrono_literals;
using Kind = Passage::Kind;
using Role = PictureLine::Role;

/// For a line that may or may not follow, and for one that should.
constexpr auto A_MOMENT = 40ms;
constexpr auto A_WHILE = 2000ms;
constexpr std::size_t MOST_TITLE_LINES = 12;
constexpr std::size_t MOST_PICTURE_LINES = 64;
constexpr std::size_t MOST_LINES_IN_A_CELL = 200;
constexpr std::size_t MOST_GAME_LINES = 120;

/// The commonest line of all, which needs no further look: a long run of columns, and a score.
bool isPlainlyMoves(std::string_view text) {
    const std::size_t digits = std::ranges::find_if_not(text, isDigit) - text.begin();
    const auto high =
        std::count_if(text.begin(), text.begin() + digits, [](char c) { return c > '2'; });
    return digits > 1 && high > 0 && !text.starts_with("1234") && !text.starts_with("0123") &&
           text.find_first_not_of("0123456789 -", digits) == std::string_view::npos;
}

bool isOwnFile(std::string_view text) {
    return text.size() > 10 && lowerCase(trimmed(text, "\"").substr(0, 8)) == "connect4" &&
           std::ranges::any_of(text.substr(8), isDigit) && split(text, " \t,;:=\"").size() == 3;
}

/// `[Event "Club night"]`, as a chess program heads a game.
bool isTagLine(std::string_view text) {
    return text.size() > 4 && text[0] == '[' && isUpper(text[1]) && isLetter(text[2]) &&
           text.ends_with("\"]");
}

/// How many more brackets the line opens than it closes, outside quotes.
int bracketsOpened(std::string_view text) {
    int opened = 0;
    bool quoted = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '\\') ++at;
        if (at >= text.size()) break;
        const char c = text[at];
        quoted = quoted != (c == '"');
        if (!quoted)
            opened += static_cast<int>(c == '[' || c == '{' || c == '(') -
                      static_cast<int>(c == ']' || c == '}' || c == ')');
    }
    return opened;
}

/// What has been seen of a picture so far.
struct PictureTally {
    int rows = 0;
    /// Lines that may be a frame or an empty row.
    int rules = 0;
    bool isSure = false;

    void add(const PictureLine& line) {
        rules += line.role == Role::RULE_OR_ROW ? 1 : 0;
        rows += line.isRow() ? 1 : 0;
        isSure = isSure || line.role == Role::ROW || line.role == Role::WEAK_ROW;
    }

    bool isShortOf(int height) const { return rows + rules < height; }

    std::chrono::milliseconds patience(int height) const {
        return isSure && isShortOf(height) ? A_WHILE : A_MOMENT;
    }

    /// The rows below a spoilt one must not pass for a board of their own.
    bool takesSpoiltRow(const PictureLine& line, std::string_view text, int height) {
        const bool takes = isSure && rows < height && line.role == Role::OTHER && isSpoiltRow(text);
        rows += takes ? 1 : 0;
        return takes;
    }

    /// Whether the line, once added, is the last row or the labels or a caption below that.
    bool mayEndWith(const PictureLine& line, int height) const {
        if (line.isRow()) return rows == height;
        return rows >= height && line.role != Role::DECORATION && line.role != Role::RULE_OR_ROW;
    }
};

}  // namespace

PassageReader::Line* PassageReader::peek(std::size_t index, Patience patience) {
    while (ahead_.size() <= index) {
        if (patience && source_ == Source::CONVERSATION && !reader_.awaitLine(*patience))
            return nullptr;
        std::optional<TextLine> line = reader_.next();
        if (!line) return nullptr;
        if (source_ == Source::SMALL_FILE) size_.add(*line);
        // A # in JSON is inside a string.
        const bool isJson = line->text.starts_with('{') || line->text.starts_with("[{") ||
                            line->text.find("\":") != std::string::npos;
        const bool hasNoComment = (isJson && !line->text.starts_with('#')) ||
                                  isRowWithHashes(line->text, options_.rules().columns());
        std::string text(hasNoComment ? line->text : withoutComment(line->text));
        ahead_.push_back({std::move(*line), std::move(text)});
    }
    return &ahead_[index];
}

const PictureLine& PassageReader::pictureLineAt(std::size_t index) {
    Line& line = ahead_[index];
    if (!line.seen) line.seen = pictureLineOf(line.text, options_.rules().columns());
    return *line.seen;
}

Passage PassageReader::take(Kind kind, std::size_t count) {
    Passage passage{kind, {ahead_.front().raw.number}};
    for (std::size_t i = 0; i < count; ++i, ahead_.pop_front()) {
        Line& line = ahead_.front();
        if (kind == Kind::PICTURE || kind == Kind::OWN_FILE)
            passage.lines.push_back({line.raw.number, line.text});
        passage.whole.text =
            i == 0 ? std::move(line.text) : std::move(passage.whole.text) + '\n' + line.text;
    }
    return passage;
}

bool PassageReader::skipsFirstLine() {
    const Line& line = ahead_.front();
    if (line.raw.tooLong) return false;
    if (table_ && table_->picksCells())
        return isBlank(line.raw.text) || table_->isNoRow(line.raw.text);
    return (isBlank(line.text) && (line.text.empty() || !pictureLineAt(0).isRow())) ||
           isTagLine(line.text);
}

bool PassageReader::hasMore() {
    for (; peek(0, 0ms) != nullptr; ahead_.pop_front()) {
        if (!skipsFirstLine()) return true;
    }
    return false;
}

std::optional<Passage> PassageReader::next() {
    for (; peek(0, std::nullopt) != nullptr; ahead_.pop_front()) {
        if (!skipsFirstLine()) return takePassage();
    }
    return std::nullopt;
}

Passage PassageReader::takePassage() {
    const Rules& rules = options_.rules();
    Line& first = ahead_.front();
    const auto fault = [&](const std::string& cause) {
        Passage passage = take(Kind::FAULT, 1);
        passage.fault = cause;
        return passage;
    };
    if (first.raw.tooLong) return fault(LineReader::tooLongMessage());
    const bool inTable = table_ && table_->picksCells();
    if (table_ && !inTable) first.text = std::string(table_->withoutIndex(first.text));
    if (!inTable && isPlainlyMoves(first.text)) return take(Kind::MOVES, 1);
    if (isOwnFile(first.text)) return takeOwnFile();

    const std::optional<Table> table = Table::under(first.text, rules);
    if (inTable && (!table || !table->picksCells()))
        return table_->isLog() ? takeLoggedGame() : takeTableRow();
    if (table_ && table_->lacksPosition(first.text)) return fault("the position is empty");
    if (!table || !table->picksCells()) {
        if (std::optional<Passage> board = takeBoardUnderTitle()) return *board;
    }
    if (table) table_ = table;
    if (table) return take(Kind::HEADER, 1);
    const Kind kind = kindOfText(first.text, rules);
    return take(kind, kind == Kind::MOVES ? endOfGame() : 1);
}

Passage PassageReader::takeOwnFile() {
    std::size_t count = 1;
    for (std::size_t bytes = 0; const Line* line = peek(count, A_WHILE); ++count) {
        bytes += line->text.size() + 1;
        if (line->raw.tooLong || isOwnFile(line->text) || bytes > MOST_FILE_BYTES ||
            count == MOST_FILE_LINES)
            break;
    }
    Passage passage = take(Kind::OWN_FILE, count);
    std::erase_if(passage.lines, [](const TextLine& line) { return line.text.empty(); });
    return passage;
}

Passage PassageReader::takeTableRow() {
    std::string row = ahead_.front().raw.text;
    std::size_t count = 1;
    for (; count < MOST_LINES_IN_A_CELL && table_->isCutOff(row) && peek(count, A_WHILE) != nullptr;
         ++count) {
        row += '\n' + ahead_[count].raw.text;
    }
    if (table_->isCutOff(row))
        row = ahead_.front().raw.text;  // so that the other rows are still read
    Passage passage = take(Kind::FAULT, row.find('\n') == std::string::npos ? 1 : count);
    try {
        Table::Row cells = table_->read(row);
        passage.whole.text = std::move(cells.position);
        // In a cell of its own, `4 2` is two moves, and not a move and a score.
        if (std::string& text = passage.whole.text;
            text.size() <= 4 && split(text, " ,").size() == 2)
            text = '"' + text + '"';
        passage.score = std::move(cells.score);
        passage.kind = kindOfText(passage.whole.text, options_.rules());
        if (passage.kind == Kind::MOVES && passage.score.empty() && options_.expectScore)
            throw BadInput("there is no score to check");
        for (const std::string_view line : split(passage.whole.text, "\n"))
            passage.lines.push_back({passage.whole.number, std::string(line)});
        if (passage.lines.size() > 1 && passage.kind != Kind::ARRAY && passage.kind != Kind::JSON &&
            pictureLineOf(passage.lines.back().text, options_.rules().columns()).role !=
                Role::OTHER) {
            passage.kind = Kind::PICTURE;
        }
    } catch (const BadInput& error) {
        passage.kind = Kind::FAULT;
        passage.fault = error.what();
    }
    return passage;
}

/// The rows of a log, up to a blank line, another game's name, or a count that starts again.
Passage PassageReader::takeLoggedGame() {
    std::string moves;
    std::string fault;
    std::optional<Table::Row> last;
    std::size_t count = 0;
    for (; count < MOST_FILE_LINES && peek(count, A_MOMENT) != nullptr; ++count) {
        const std::string& text = ahead_[count].raw.text;
        if (count > 0 && (isBlank(text) || Table::under(text, options_.rules()))) break;
        if (table_->isNoRow(text)) continue;
        try {
            const Table::Row row = table_->read(text);
            // A cell with several moves is a position, whatever its column is called.
            const bool isPosition = row.position.size() > 2 && allDigits(row.position);
            if (last && (isPosition || row.game != last->game || row.count < last->count)) break;
            moves += (last ? ", " : "") + row.position;
            last = row;
        } catch (const BadInput& error) {
            if (fault.empty()) fault = ahead_[count].raw.error(error.what()).what();
        }
    }
    Passage passage = take(fault.empty() ? Kind::MOVES : Kind::FAULT, count);
    passage.whole.text = split(moves, ",").size() == 2 ? '"' + moves + '"' : moves;
    passage.fault = fault;
    return passage;
}

/// A line that is no position of its own, and may stand above or below a board.
bool PassageReader::isCaption(std::size_t index) {
    const Line& line = ahead_[index];
    const Role role = pictureLineAt(index).role;
    if (line.raw.tooLong || isOwnFile(line.text)) return false;
    return role == Role::DECORATION || role == Role::LABELS || role == Role::RULE_OR_ROW ||
           line.text.find(" to move") != std::string::npos ||
           (role == Role::OTHER && kindOfText(line.text, options_.rules()) == Kind::TEXT);
}

std::optional<Passage> PassageReader::takeBoardUnderTitle() {
    for (std::size_t start = 0; start < MOST_TITLE_LINES && peek(start, A_MOMENT) != nullptr;
         ++start) {
        if (const std::size_t end = endOfBrackets(start); end > start) {
            std::vector<TextLine> title;
            for (; title.size() < start; ahead_.pop_front()) title.push_back(ahead_.front().raw);
            Passage passage = take(Kind::ARRAY, end - start);
            passage.kind = kindOfText(passage.whole.text, options_.rules());
            passage.lines = std::move(title);
            return passage;
        }
        if (const std::size_t end = endOfPicture(start); end > start)
            return take(Kind::PICTURE, end);
        if (!ahead_[start].text.empty() && !isCaption(start)) break;
    }
    return std::nullopt;
}

/// `start` itself if no array or JSON begins there.
std::size_t PassageReader::endOfBrackets(std::size_t start) {
    const std::string_view text = fromOpeningBracket(ahead_[start].text);
    int open = bracketsOpened(text);
    if (open <= 0) {
        const Kind kind =
            text.empty() ? Kind::MOVES : kindOfText(ahead_[start].text, options_.rules());
        return start + (kind == Kind::JSON || (kind == Kind::ARRAY && !pictureLineAt(start).isRow())
                            ? 1
                            : 0);
    }
    if (text.size() > 2 && isPlainlyMoves(text.substr(1))) return start;
    std::size_t bytes = 0;
    for (std::size_t end = start + 1;
         end < MOST_FILE_LINES && bytes < MOST_FILE_BYTES && peek(end, A_WHILE) != nullptr; ++end) {
        const std::string& next = ahead_[end].text;
        // A line that was cut short must not swallow the whole lines that follow it.
        if (isPlainlyMoves(next) && text.size() > 1) break;
        if (text.size() > 20 && next.starts_with(text.substr(0, 4)) && bracketsOpened(next) >= 0 &&
            text.starts_with("{\""))
            break;
        bytes += next.size() + 1;
        open += bracketsOpened(next);
        if (open <= 0) return end + 1;
    }
    return start + 1;
}

/// Rows of digits are a board only if there are enough of them and they cannot all be moves.
std::size_t PassageReader::endOfWeakRows(std::size_t start) {
    const Rules& rules = options_.rules();
    const auto isMoves = [&](const Line& line) {
        try {
            return !readMoves(line.text, {options_.empty, options_.zeroBased}).board.isOver();
        } catch (const BadInput&) {
            return false;
        }
    };
    const std::size_t width = pictureLineAt(start).cells.size();
    std::size_t end = start;
    int rows = 0;
    bool allMoves = true;
    for (;
         rows < rules.rows() && end < start + MOST_PICTURE_LINES && peek(end, A_MOMENT) != nullptr;
         ++end) {
        const PictureLine& line = pictureLineAt(end);
        if (line.role == Role::DECORATION || line.role == Role::RULE_OR_ROW ||
            (ahead_[end].text.empty() && end == start + 2 * rows - 1))
            continue;
        if (!line.isRow() || line.cells.size() != width) break;
        if (line.role != Role::WEAK_ROW) return end + 1;
        allMoves = allMoves && isMoves(ahead_[end]);
        ++rows;
    }
    return !allMoves && rows >= Rules::MIN_ROWS ? end : start;
}

bool PassageReader::isDoubleSpaced(std::size_t start) {
    for (std::size_t i = 1; i + 1 < 2 * static_cast<std::size_t>(options_.rules().rows()); ++i) {
        const Line* line = peek(start + i, A_MOMENT);
        if (line == nullptr ||
            (i % 2 == 1 ? !line->text.empty() : pictureLineAt(start + i).role < Role::RULE_OR_ROW))
            return false;
    }
    return true;
}

/// Where a board has a title, the words between it and the next are the next one's title.
std::size_t PassageReader::withoutNextTitle(std::size_t start, std::size_t end) {
    if (start == 0 || pictureLineAt(0).role != Role::OTHER) return end;
    while (pictureLineAt(end - 1).role == Role::OTHER) --end;
    return end;
}

/// `start` itself if no picture's first row is there.
std::size_t PassageReader::endOfPicture(std::size_t start) {
    const Role role = pictureLineAt(start).role;
    if (role < Role::RULE_OR_ROW || (role == Role::WEAK_ROW && endOfWeakRows(start) == start))
        return start;

    const int height = options_.rules().rows();
    const bool spaced = isDoubleSpaced(start);
    PictureTally seen;
    std::size_t end = start;
    std::size_t endOfBoard = 0;
    for (; end < start + MOST_PICTURE_LINES && peek(end, seen.patience(height)) != nullptr; ++end) {
        const PictureLine& line = pictureLineAt(end);
        if (seen.takesSpoiltRow(line, ahead_[end].text, height)) continue;
        const bool isGap = ahead_[end].text.empty() &&
                           (!ahead_[end].raw.text.empty() || (spaced && seen.isShortOf(height)));
        if (!line.isRow() && !isGap && !isCaption(end)) break;
        // The next board begins after labels or a caption, or else shows by there being too many
        // rows.
        if (line.isRow() && endOfBoard > 0 && !ahead_[endOfBoard - 1].text.empty() &&
            !pictureLineAt(endOfBoard - 1).isRow())
            return withoutNextTitle(start, endOfBoard);
        seen.add(line);
        if (seen.mayEndWith(line, height)) endOfBoard = end + 1;
        if (seen.rows == 2 * height && seen.rows > Rules::MAX_ROWS) return endOfBoard;
    }
    return seen.isSure || !seen.isShortOf(height) ? end : start;
}

std::size_t PassageReader::endOfGame() {
    std::string game = ahead_.front().text;
    if (!startsNumberedGame(game)) return 1;
    std::size_t end = 1;
    for (std::size_t next = 1; next < MOST_GAME_LINES && peek(next, A_MOMENT) != nullptr; ++next) {
        if (ahead_[next].text.empty()) continue;
        if (!continuesGame(game, ahead_[next].text)) break;
        game += '\n' + ahead_[next].text;
        end = next + 1;
    }
    return end;
}

}  // namespace connect4
