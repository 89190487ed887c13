#include "features/formats/board_finder.hpp"

#include "features/formats/arrays.hpp"
#include "features/formats/game_text.hpp"
#include "features/formats/position_line.hpp"
#include "textui/text.hpp"

namespace connect4 {
namespace {

using Kind = Passage::Kind;
using Role = PictureLine::Role;

constexpr std::size_t MAX_TITLE_LINES = 12;
constexpr std::size_t MAX_PICTURE_LINES = 64;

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

class BoardFinder {
public:
    explicit BoardFinder(LinesAhead& lines) : ahead_(lines) {}

    std::optional<Passage> takeBoardUnderTitle();

private:
    std::size_t endOfBrackets(std::size_t start);
    std::size_t endOfPicture(std::size_t start);
    std::size_t withoutNextTitle(std::size_t start, std::size_t end);
    std::size_t endOfWeakRows(std::size_t start);
    bool isDoubleSpaced(std::size_t start);
    bool isCaption(std::size_t index);
    bool isMoves(std::size_t index);

    LinesAhead& ahead_;
};

/// A line that is no position of its own, and may stand above or below a board.
bool BoardFinder::isCaption(std::size_t index) {
    const LinesAhead::Line& line = ahead_[index];
    const Role role = ahead_.pictureLineAt(index).role;
    if (line.raw.tooLong || isOwnFile(line.text)) return false;
    return role == Role::DECORATION || role == Role::LABELS || role == Role::RULE_OR_ROW ||
           line.text.find(" to move") != std::string::npos ||
           (role == Role::OTHER && kindOfText(line.text, ahead_.options().rules) == Kind::TEXT);
}

/// Of a game that goes on.
bool BoardFinder::isMoves(std::size_t index) {
    const ReadingOptions& options = ahead_.options();
    try {
        return !readMoves(ahead_[index].text, {options.rules, false, options.zeroBased})
                    .board.isOver();
    } catch (const BadInput&) {
        return false;
    }
}

std::optional<Passage> BoardFinder::takeBoardUnderTitle() {
    for (std::size_t start = 0; start < MAX_TITLE_LINES && ahead_.peek(start, A_MOMENT) != nullptr;
         ++start) {
        if (const std::size_t end = endOfBrackets(start); end > start) {
            std::vector<TextLine> title;
            for (; title.size() < start; ahead_.dropFirst()) title.push_back(ahead_.front().raw);
            Passage passage = ahead_.take(Kind::ARRAY, end - start);
            passage.kind = kindOfText(passage.whole.text, ahead_.options().rules);
            passage.lines = std::move(title);
            return passage;
        }
        if (const std::size_t end = endOfPicture(start); end > start)
            return ahead_.take(Kind::PICTURE, end);
        if (!ahead_[start].text.empty() && !isCaption(start)) break;
    }
    return std::nullopt;
}

/// `start` itself if no array or JSON begins there.
std::size_t BoardFinder::endOfBrackets(std::size_t start) {
    const std::string_view text = fromOpeningBracket(ahead_[start].text);
    int open = bracketsOpened(text);
    if (open <= 0) {
        const Kind kind =
            text.empty() ? Kind::MOVES : kindOfText(ahead_[start].text, ahead_.options().rules);
        return start +
               (kind == Kind::JSON || (kind == Kind::ARRAY && !ahead_.pictureLineAt(start).isRow())
                    ? 1
                    : 0);
    }
    if (text.size() > 2 && isPlainlyMoves(text.substr(1))) return start;
    std::size_t bytes = 0;
    for (std::size_t end = start + 1;
         end < MAX_FILE_LINES && bytes < MAX_FILE_BYTES && ahead_.peek(end, A_WHILE) != nullptr;
         ++end) {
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
std::size_t BoardFinder::endOfWeakRows(std::size_t start) {
    const Rules& rules = ahead_.options().rules;
    const std::size_t width = ahead_.pictureLineAt(start).cells.size();
    std::size_t end = start;
    int rows = 0;
    bool allMoves = true;
    for (; rows < rules.rows() && end < start + MAX_PICTURE_LINES &&
           ahead_.peek(end, A_MOMENT) != nullptr;
         ++end) {
        const PictureLine& line = ahead_.pictureLineAt(end);
        if (line.role == Role::DECORATION || line.role == Role::RULE_OR_ROW ||
            (ahead_[end].text.empty() && end == start + 2 * rows - 1))
            continue;
        if (!line.isRow() || line.cells.size() != width) break;
        if (line.role != Role::WEAK_ROW) return end + 1;
        allMoves = allMoves && isMoves(end);
        ++rows;
    }
    return !allMoves && rows >= Rules::MIN_ROWS ? end : start;
}

bool BoardFinder::isDoubleSpaced(std::size_t start) {
    for (std::size_t i = 1; i + 1 < 2 * static_cast<std::size_t>(ahead_.options().rules.rows());
         ++i) {
        const LinesAhead::Line* line = ahead_.peek(start + i, A_MOMENT);
        if (line == nullptr ||
            (i % 2 == 1 ? !line->text.empty()
                        : ahead_.pictureLineAt(start + i).role < Role::RULE_OR_ROW))
            return false;
    }
    return true;
}

/// Where a board has a title, the words between it and the next are the next one's title.
std::size_t BoardFinder::withoutNextTitle(std::size_t start, std::size_t end) {
    if (start == 0 || ahead_.pictureLineAt(0).role != Role::OTHER) return end;
    while (ahead_.pictureLineAt(end - 1).role == Role::OTHER) --end;
    return end;
}

/// `start` itself if no picture's first row is there.
std::size_t BoardFinder::endOfPicture(std::size_t start) {
    const Role role = ahead_.pictureLineAt(start).role;
    if (role < Role::RULE_OR_ROW || (role == Role::WEAK_ROW && endOfWeakRows(start) == start))
        return start;

    // On a wide board the columns are letters, and a program that sends some must not wait.
    if (role == Role::STRANGE_ROW && allLetters(ahead_[start].text) && isMoves(start)) return start;

    const int height = ahead_.options().rules.rows();
    const bool spaced = isDoubleSpaced(start);
    PictureTally seen;
    std::size_t end = start;
    std::size_t endOfBoard = 0;
    for (; end < start + MAX_PICTURE_LINES && ahead_.peek(end, seen.patience(height)) != nullptr;
         ++end) {
        const PictureLine& line = ahead_.pictureLineAt(end);
        if (seen.takesSpoiltRow(line, ahead_[end].text, height)) continue;
        const bool isGap = ahead_[end].text.empty() &&
                           (!ahead_[end].raw.text.empty() || (spaced && seen.isShortOf(height)));
        if (!line.isRow() && !isGap && !isCaption(end)) break;
        // The next board begins after labels or a caption, or else shows by there being too many
        // rows.
        if (line.isRow() && endOfBoard > 0 && !ahead_[endOfBoard - 1].text.empty() &&
            !ahead_.pictureLineAt(endOfBoard - 1).isRow())
            return withoutNextTitle(start, endOfBoard);
        seen.add(line);
        if (seen.mayEndWith(line, height)) endOfBoard = end + 1;
        if (seen.rows == 2 * height && seen.rows > Rules::MAX_ROWS) return endOfBoard;
    }
    return seen.isSure || !seen.isShortOf(height) ? end : start;
}

}  // namespace

std::optional<Passage> takeBoard(LinesAhead& lines) {
    return BoardFinder(lines).takeBoardUnderTitle();
}

}  // namespace connect4
