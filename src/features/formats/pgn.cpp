// PGN: tags, and numbered moves with comments, variations and a result.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "features/formats/forms.hpp"
#include "textui/text.hpp"

namespace connect4 {
namespace {

bool isResult(std::string_view word) {
    return word == "1-0" || word == "0-1" || word == "1/2-1/2" || word == "½-½" || word == "*";
}

/// Takes a number such as `12.`, `12...` or `12)` off the front of a word.
std::optional<int> takeMoveNumber(std::string_view& word) {
    const std::size_t digits = word.substr(0, 4).find_first_not_of("0123456789");
    if (digits == 0 || digits > 3 || (word[digits] != '.' && word[digits] != ')'))
        return std::nullopt;
    const std::optional<int> number = parseInteger<int>(word.substr(0, digits));
    word.remove_prefix(std::min(word.find_first_not_of(".)", digits), word.size()));
    return number;
}

bool isTag(std::string_view text) {
    const std::size_t gap = text.find(" \"");
    return text.starts_with('[') && gap != std::string_view::npos && isLetter(text[1]) &&
           text.substr(0, gap).find_first_of(",'") == std::string_view::npos;
}

void addTags(std::string_view text, Facts& facts) {
    for (text = trimmed(text); isTag(text); text = trimmed(text)) {
        const std::size_t gap = text.find(" \"");
        const std::size_t end = std::min(text.find("\"]", gap + 2), text.size());
        Fact tag{std::string(text.substr(1, gap - 1)),
                 std::string(text.substr(gap + 2, end - gap - 2))};
        if (tag.role == Role::POSITION && plainName(tag.name) != "board") tag.role = Role::START;
        facts.push_back(std::move(tag));
        text.remove_prefix(std::min(end + 2, text.size()));
    }
    if (!withoutComment(text).empty()) facts.push_back({"", std::string(text), Role::POSITION});
}

/// PGN's moves, taken a line at a time.
class Movetext {
public:
    void add(std::string_view line);
    bool inComment() const { return inComment_; }
    bool inVariation() const { return variations_ > 0; }
    bool hasResult() const;

    Reading read(const FormOptions& options) const;

private:
    std::vector<std::string> words_;
    bool inComment_ = false;
    int variations_ = 0;
};

/// Whether the line can only be the rest of a game, and not a position of its own.
bool goesOnWithGame(std::string_view line) {
    std::string_view word = line.substr(0, line.find_first_of(" \t"));
    if (const std::optional<int> number = takeMoveNumber(word))
        return number != 1 || line.starts_with("1..");
    if (isResult(word) || isResult(line.substr(line.find_last_of(' ') + 1))) return true;
    word = trimmed(word, "?!+#");
    return line.find_first_of("{($") == 0
               ? line.find("\":") == std::string_view::npos
               : word.size() == 2 && isLetter(word[0]) && isDigit(word[1]) && word[1] != '1';
}

void Movetext::add(std::string_view line) {
    std::string kept;
    for (const char c : line) {
        if (inComment_ || c == '{') {
            inComment_ = c != '}';
        } else if (c == ';') {
            break;
        } else if (c == '(' || (c == ')' && variations_ > 0)) {
            variations_ += c == '(' ? 1 : -1;
        } else if (variations_ == 0) {
            kept += c;
            continue;
        }
        kept += ' ';
    }
    for (const std::string_view word : split(kept, " \t,")) {
        if (!word.starts_with('$')) words_.emplace_back(word);
    }
}

bool Movetext::hasResult() const {
    return !words_.empty() && isResult(words_.back());
}

Reading Movetext::read(const FormOptions& options) const {
    if (inComment_) throw BadInput("a comment's { is never closed");
    if (inVariation()) throw BadInput("a variation's ( is never closed");
    std::vector<std::string> moves;
    std::string_view ending;
    // Numbers count pairs of moves, or single ones. After a FEN they may start anywhere.
    std::optional<int> first = options.start ? std::nullopt : std::optional(1);
    for (std::string_view word : words_) {
        if (!ending.empty()) throw BadInput(inQuotes(word) + " comes after the end of the game");
        if (const std::optional<int> number = takeMoveNumber(word)) {
            const int played = static_cast<int>(moves.size());
            if (!first) first = number;
            const int step = *number - first.value_or(1);
            const bool fits =
                step == played / 2 || step == played || (options.start && step == (played + 1) / 2);
            if (!fits) throw BadInput("the move numbers do not fit the moves; is one missing?");
        }
        const bool isScore = parseInteger<int>(word) && !moves.empty() &&
                             (word.starts_with('-') || !isDigit(moves.back()[0]));
        if (isResult(word) || isScore) {
            ending = word;
        } else if (!trimmed(word, "?!.").empty()) {
            moves.emplace_back(word);
        }
    }
    Reading reading = playMoves(moves, options);
    checkResult(ending, reading);
    if (!isResult(ending)) reading.claim = readClaim(ending, reading.board);
    return reading;
}

/// Whether a comment or a variation that is open ends in one of the lines to come.
bool isClosedLater(Lines& lines, bool isComment) {
    const char open = isComment ? '{' : '(';
    const char close = isComment ? '}' : ')';
    for (std::size_t at = 0; at < MAX_LINES_OF_WORDS && lines.peek(at) != nullptr; ++at) {
        const std::string& text = lines.peek(at)->text;
        if (text.find(close) != std::string::npos)
            return !isComment || text.find(close) < text.find(open);
        if (isComment && text.find(open) != std::string::npos) break;
    }
    return false;
}

/// Returns how many bytes they have. Moves may follow the last tag on its line.
std::size_t takeTags(Lines& lines, Facts& facts, Movetext& game) {
    std::size_t bytes = 0;
    while (lines.peek() != nullptr && isTag(lines.peek()->text) && bytes <= MAX_FILE_BYTES) {
        bytes += lines.peek()->text.size();
        addTags(lines.take().text, facts);
        if (facts.back().name.empty()) game.add(facts.back().value);
    }
    return bytes;
}

}  // namespace

bool startsPgn(std::string_view line) {
    if (isTag(line)) return true;
    // Not a number with decimals, such as 1.0 or the first of `1. 0. 2.`.
    if (line.starts_with("1..") || takeMoveNumber(line) != 1) return false;
    if (line.empty() || isDigit(line[0])) return false;
    const std::vector<std::string_view> words = split(line, " \t");
    return !words.empty() && !words[0].ends_with('.') &&
           std::ranges::count_if(words[0], isLetter) <= 2;
}

Entry takePgn(Lines& lines) {
    Entry entry{.line = lines.peek()->number, .text = lines.peek()->text, .form = "PGN"};
    Movetext game;
    std::size_t bytes = takeTags(lines, entry.facts, game);
    bool hasMoves = false;
    const bool hasTags = !entry.facts.empty();
    if (hasTags) entry.text.clear();
    // Without tags, only what cannot be a position of its own goes on with the game.
    const auto goesOn = [&](std::string_view text, bool isOpen) {
        if (isOpen && !hasTags) return isClosedLater(lines, game.inComment());
        if (isTag(text) || (hasMoves && !isOpen && startsPgn(text))) return false;
        if (text.empty()) return hasTags || !lines.options.isList;
        return !hasMoves || hasTags || lines.options.format || goesOnWithGame(text);
    };
    while (!game.hasResult() && lines.peek() != nullptr && bytes <= MAX_FILE_BYTES) {
        const std::string& raw = lines.peek()->text;
        const bool isOpen = game.inComment() || game.inVariation();
        const std::string_view text =
            isOpen || raw.find('{') != std::string::npos ? raw : withoutComment(raw);
        if (!goesOn(text, isOpen)) break;
        game.add(text);
        hasMoves = hasMoves || !text.empty();
        bytes += lines.peek()->tooLong ? MAX_FILE_BYTES + 1 : raw.size() + 1;
        lines.take();
    }
    entry.read = [game = std::move(game), bytes](const FormOptions& options) {
        if (bytes > MAX_FILE_BYTES) throw BadInput(TOO_LARGE);
        return game.read(options);
    };
    return entry;
}

Reading readMovetext(std::string_view text, const FormOptions& options) {
    Movetext game;
    game.add(text);
    return game.read(options);
}

void checkResult(std::string_view result, Reading& reading) {
    if (!isResult(result) || result == "*") return;
    const Board& board = reading.asDrawn ? *reading.asDrawn : reading.board;
    std::optional<Side> winner;
    if (result == "1-0") winner = Side::RED;
    if (result == "0-1") winner = Side::BLACK;
    if (!board.isOver()) {
        reading.remark = fmt::format("the result, {}, was not reached on the board", result);
    } else if (winner != board.winner()) {
        throw BadInput(fmt::format("the result is given as {}, but {}", result, howItEnded(board)));
    }
}

}  // namespace connect4
