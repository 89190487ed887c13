// Cuts an input into entries. The text alone decides where each ends, so it does not matter how
// fast the lines come.
#include <algorithm>
#include <utility>

#include "features/formats/forms.hpp"
#include "textui/storage/fields.hpp"
#include "textui/storage/game_file.hpp"

namespace connect4 {
namespace {

/// Whether the line is the first of a file that this program wrote, such as `connect4 game 4`.
bool isOwnFile(std::string_view text) {
    if (text.empty() || toLower(text[0]) != 'c' || !hasHeader({{0, std::string(text)}}))
        return false;
    const std::string kind = fieldOf({0, std::string(text)}).value;
    return !kind.empty() && isDigit(kind.back()) && split(kind, " \t,;").size() == 2;
}

Entry takeSavedGame(Lines& lines) {
    std::vector<TextLine> own;
    FileSize size;
    while (lines.peek() != nullptr &&
           (own.empty() || !isOwnFile(withoutComment(lines.peek()->text)))) {
        TextLine line = lines.take();
        size.add(line);
        line.text = std::string(withoutComment(line.text));
        if (!isBlank(line.text)) own.push_back(std::move(line));
    }
    const auto read = [own](const FormOptions& options) {
        if (startsFileOfGames(own[0]))
            throw BadInput("this is a tournament's file, which `review` and `play --load` open");
        const GameRecord game = parseGame(own);
        checkMover(game.board(), options);
        return Reading{.board = game.board(), .saved = game};
    };
    return {.line = own[0].number, .read = read, .form = "a saved game"};
}

/// A line of an array, without a comment as C or Python writes it. Strings may hold such marks.
std::string_view withoutCodeComment(std::string_view text) {
    const std::size_t comment = std::min(text.find("//"), text.find('#'));
    return text.find_first_of("\"'") < comment ? text : text.substr(0, comment);
}

bool isSingleMove(std::string_view text) {
    return text.size() == 1 || (text.size() == 2 && isLetter(text[0]) && isDigit(text[1]));
}

class Reader {
public:
    Reader(Lines& lines, const UseEntry& use) : lines_(lines), options_(lines.options), use_(use) {}

    void readAll() {
        while (lines_.peek() != nullptr) takeNext();
        settleTitles();
        if (last_) use_(std::move(*last_));
    }

private:
    bool allows(Format format) const { return options_.format.value_or(format) == format; }
    bool isEachLineAlone() const {
        return options_.format == Format::MOVES || options_.format == Format::FEN;
    }

    /// Takes at least one line. The first form that fits it wins.
    void takeNext() {
        const std::string_view text = withoutComment(lines_.peek()->text);
        const bool hasMover = std::ranges::any_of(titles_, statesMover, &Entry::facts);
        if (lines_.peek()->tooLong) {
            add(refusedEntry(lines_.take().number, "", TOO_LARGE));
        } else if (auto picture =
                       allows(Format::PICTURE) ? takePicture(lines_, hasMover) : std::nullopt) {
            const char* const cause =
                "the line above was not read as part of this picture; if it is, use --format "
                "picture";
            add(mayBeInPicture_ ? refusedEntry(picture->line, "", cause) : std::move(*picture),
                true);
        } else if (isBlank(text) || isFrame(text) || text.starts_with("sep=")) {
            if (text.empty()) mayBeInPicture_ = afterDoubtfulRow_ = false;
            lines_.take();
        } else if (isOwnFile(text)) {
            add(takeSavedGame(lines_));
        } else if (options_.format == Format::PGN || (!options_.format && startsPgn(text))) {
            add(takePgn(lines_));
        } else if (!isEachLineAlone() && !arrayIn(text).empty()) {
            takeBrackets();
        } else if (!allows(Format::TABLE) || isDigit(text[0]) || !takeTableWithTitles()) {
            takeLine();
        }
    }

    /// In a list an entry is handed over at once. Otherwise it waits for any words that follow it.
    void add(Entry entry, bool mayHaveTitle = false) {
        for (const Entry& title : titles_) append(entry.facts, title.facts);
        std::erase_if(titles_,
                      [&](const Entry& title) { return mayHaveTitle || !title.facts.empty(); });
        if (last_) use_(std::move(*last_));
        mayBeInPicture_ = afterDoubtfulRow_ = false;
        if (options_.isList) {
            settleTitles();
            use_(std::move(entry));
        } else {
            last_ = std::move(entry);
            settleTitles();
        }
    }

    /// Deals with the lines of words that no board follows.
    void settleTitles() {
        for (const Entry& title : std::exchange(titles_, {})) {
            if (last_) {
                append(last_->facts, title.facts);
                if (title.facts.empty())
                    last_->note = "Skipped the text " + inQuotes(title.text) + '.';
                continue;
            }
            const char* const cause =
                title.facts.empty()
                    ? " is text, not moves, a board or a table's header; start a title or comment "
                      "with #"
                    : " belongs to no position; put it before the one that it is about";
            use_(refusedEntry(title.line, title.text, inQuotes(title.text) + cause));
        }
    }

    /// What a table's titles state holds for every row.
    bool takeTableWithTitles() {
        Facts stated;
        for (const Entry& title : titles_) append(stated, title.facts);
        const bool isTable = takeTable(lines_, [&](Entry entry) {
            titles_.clear();
            append(entry.facts, stated);
            add(std::move(entry));
        });
        if (isTable && stated.empty()) titles_.clear();
        return isTable;
    }

    void takeBrackets() {
        const TextLine first = lines_.take();
        std::string text(arrayIn(withoutCodeComment(first.text)));
        Brackets brackets;
        brackets.add(text);
        bool fits = true;
        while (brackets.depth > 0 && lines_.peek() != nullptr) {
            // Where each line is an object, one that was cut off must not swallow the rest.
            if (text.starts_with("{\"") && lines_.peek()->text.starts_with("{\"") &&
                lines_.peek()->spacesBefore == 0)
                break;
            const TextLine line = lines_.take();
            brackets.add(withoutCodeComment(line.text));
            fits = fits && !line.tooLong && text.size() + line.text.size() < MAX_FILE_BYTES;
            if (fits) (text += '\n') += withoutCodeComment(line.text);
        }
        if (!fits || brackets.deepest > MAX_NESTING) {
            const std::string tooDeep = fmt::format("it is nested more than {} deep", MAX_NESTING);
            add(refusedEntry(first.number, "", fits ? tooDeep : TOO_LARGE));
        } else if (options_.format == Format::JSON || (!options_.format && isJson(text))) {
            for (Entry& entry : entriesOfJson(first.number, text)) add(std::move(entry));
        } else {
            add({.line = first.number, .text = text, .read = std::bind_front(readArray, text)},
                brackets.deepest > 1);
        }
    }

    /// Where one game is expected, each of its moves may have a line.
    std::vector<std::string> takeSingleMoves(const std::string& first) {
        std::vector<std::string> moves{first};
        while (lines_.peek() != nullptr && std::ssize(moves) <= options_.rules.squares()) {
            const std::string_view next = withoutComment(lines_.peek()->text);
            if (lines_.peek()->tooLong || (!next.empty() && !isSingleMove(next))) break;
            if (!next.empty()) moves.emplace_back(next);
            lines_.take();
        }
        return moves;
    }

    void takeLine() {
        const TextLine line = lines_.take();
        std::string text(withoutComment(line.text));
        // The program prints this before the moves of a game, under its picture.
        const bool hasLabel = text.starts_with("Moves: ");
        if (hasLabel) text = text.substr(text.find(' ') + 1);
        if (hasLabel && last_ && last_->text.empty()) {
            last_->facts.push_back({"moves", text});
            return;
        }
        if (!isEachLineAlone() && isProse(text)) {
            if (titles_.size() == MAX_LINES_OF_WORDS) settleTitles();
            titles_.push_back({line.number, text, factsInText(text)});
            return;
        }
        // A list cannot wait to see whether more rows follow, since a program may be waiting too.
        const bool isRow = !options_.format && couldBeRow(&line, options_.rules.columns());
        const bool isDoubtful =
            isRow && !lines_.mayLookAhead() &&
            (afterDoubtfulRow_ || isRowWithEmptySquare(line, options_.rules.columns()));
        if (text.size() > LineReader::MAX_LINE_BYTES) {
            add(refusedEntry(line.number, "", LineReader::tooLongMessage()));
        } else if (!isEachLineAlone() && !allows(Format::ARRAY)) {
            add(refusedEntry(line.number, text, "it is not in the form that --format names"));
        } else if (isDoubtful) {
            add(refusedEntry(line.number, text,
                             "this could be moves or a row of a picture; say which with --format "
                             "moves or --format picture"));
        } else if (!options_.isList && !last_ && isSingleMove(text)) {
            add({.line = line.number,
                 .text = text,
                 .read = std::bind_front(playMoves, takeSingleMoves(text))});
        } else {
            add({.line = line.number, .text = text, .read = std::bind_front(readLine, text)});
        }
        afterDoubtfulRow_ = isDoubtful;
        mayBeInPicture_ =
            isRow || text.starts_with('|') || isColumnLabels(text, options_.rules.columns());
    }

    Lines& lines_;
    const ReadingOptions& options_;
    const UseEntry& use_;
    std::optional<Entry> last_;
    /// Lines of words, which wait to see whether a board or a table follows them.
    std::vector<Entry> titles_;
    /// Whether the line before was taken for moves, but could be a picture's labels or row.
    bool mayBeInPicture_ = false;
    bool afterDoubtfulRow_ = false;
};

}  // namespace

const TextLine* Lines::peek(std::size_t index) {
    while (ahead_.size() <= index) {
        if (beforeWaiting_ && !source.hasLine()) beforeWaiting_();
        std::optional<TextLine> line = source.next();
        if (!line) return nullptr;
        bytesRead += line->text.size();
        ahead_.push_back(std::move(*line));
    }
    return &ahead_[index];
}

TextLine Lines::take() {
    TextLine line = std::move(ahead_.front());
    ahead_.pop_front();
    return line;
}

bool startsFileOfGames(const TextLine& line) {
    return isOwnFile(withoutComment(line.text)) &&
           lowerCase(fieldOf(line).value).starts_with("games");
}

void forEachEntry(Lines& lines, const UseEntry& use) {
    Reader(lines, use).readAll();
}

}  // namespace connect4
