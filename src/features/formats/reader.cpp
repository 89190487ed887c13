// Cuts an input into entries. The text alone decides where each ends, so it does not matter how
// fast the lines come.
#include "features/formats/forms.hpp"
#include "textui/registry.hpp"
#include "textui/storage/game_file.hpp"

namespace connect4 {
namespace {

constexpr std::size_t MAX_LINES_OF_WORDS = 50;
constexpr std::size_t MAX_BYTES_BEHIND = 100000;
constexpr int MAX_NESTING = 32;

/// Most lines of a long list are like `4453 -2`. No other form is, so they skip all the tests.
bool isPlainlyMoves(std::string_view text) {
    const std::string_view run(text.begin(), std::ranges::find_if_not(text, isDigit));
    const auto isOfScores = [](char c) { return isDigit(c) || c == ' ' || c == '-' || c == ','; };
    // A picture's rows have only 0, 1 and 2 between their labels, and its columns are 1234567.
    return run.size() > 2 && text.size() <= LineReader::MAX_LINE_BYTES &&
           std::any_of(run.begin() + 1, run.end() - 1, [](char c) { return c > '2'; }) &&
           run.find("1234") > 1 && std::ranges::all_of(text, isOfScores);
}

/// "game" for `connect4 game 4`. Empty unless the line begins a file that this program wrote.
std::string kindOfOwnFile(const TextLine& line) {
    const std::vector<std::string_view> words = split(withoutComment(line.text), " \t,;:=\"");
    const bool isOwn =
        words.size() == 3 && lowerCase(words[0]) == "connect4" && allDigits(words[2]);
    return isOwn ? lowerCase(words[1]) : "";
}

Reading readSavedGame(const GameRecord& game, std::optional<int> number,
                      const FormOptions& options) {
    Reading reading{.board = game.board(), .saved = game, .number = number};
    if (statedMover(options, 0, 0) == opponentOf(reading.board.sideToMove()))
        throw BadInput("in this saved game it is not the turn of the side that is said to move");
    return reading;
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
        for (; lines_.peek() != nullptr; lines_.bytesOfEntry = 0) takeNext();
        settleWords();
        if (last_) use_(std::move(*last_));
    }

private:
    /// Takes at least one line. The first form that fits it wins.
    void takeNext() {
        const std::string_view text = withoutComment(lines_.peek()->text);
        const bool maySpanLines = options_.format != Format::MOVES;
        if (options_.format != Format::PICTURE && isPlainlyMoves(text)) {
            Entry entry{lines_.peek()->number, std::string(text), {}, "read as moves"};
            entry.read = std::bind_front(readMoves, entry.text);
            lines_.take();
            add(std::move(entry));
        } else if (auto picture = takePicture(lines_, hasRole(factsOfTitles(), Role::MOVER))) {
            if (mayBeInPicture_)
                picture->refuse("the line above may be a part of it; if so, use --format picture");
            add(std::move(*picture), true);
        } else if (isBlank(text) || isFrame(text) || text.starts_with("sep=")) {
            if (text.empty()) mayBeInPicture_ = false;
            lines_.take();
        } else if (!kindOfOwnFile(*lines_.peek()).empty()) {
            takeOwnFile();
        } else if (maySpanLines && startsPgn(text)) {
            add(takePgn(lines_));
        } else if (maySpanLines && !arrayIn(text).empty()) {
            takeBrackets();
        } else if (!maySpanLines || isDigit(text[0]) || !takeTableWithTitles()) {
            takeLine();
        }
    }

    Facts factsOfTitles() const {
        Facts facts;
        for (const Entry& title : titles_) append(facts, title.facts);
        return facts;
    }

    /// In a list an entry is handed over at once. Otherwise it waits for any words that follow it.
    void add(Entry entry, bool mayHaveTitle = false) {
        append(entry.facts, factsOfTitles());
        std::erase_if(titles_,
                      [&](const Entry& title) { return mayHaveTitle || !title.facts.empty(); });
        lines_.bytesOfEntry = 0;
        mayBeInPicture_ = false;
        if (last_) use_(std::move(*last_));
        if (options_.isList) {
            settleWords();
            use_(std::move(entry));
        } else {
            last_ = std::move(entry);
            settleWords();
        }
    }

    /// Deals with the lines of words that no board follows.
    void settleWords() {
        for (Entry& title : std::exchange(titles_, {})) {
            const std::string words = inQuotes(title.text);
            if (last_) {
                append(last_->facts, title.facts);
                if (title.facts.empty()) last_->note = "Skipped the text " + words + '.';
                continue;
            }
            title.refuse(words + (title.facts.empty()
                                      ? " is text, not a position; start a title or comment with #"
                                      : " belongs to no position; put it before its own"));
            use_(std::move(title));
        }
    }

    /// What a table's titles state holds for every row.
    bool takeTableWithTitles() {
        const Facts stated = factsOfTitles();
        const bool isTable = takeTable(lines_, [&](Entry entry) {
            titles_.clear();
            append(entry.facts, stated);
            add(std::move(entry));
        });
        if (isTable && stated.empty()) titles_.clear();
        return isTable;
    }

    void takeOwnFile() {
        std::vector<TextLine> own{lines_.take()};
        const Registry* const registry = options_.isList ? nullptr : options_.registry;
        if (kindOfOwnFile(own[0]) == "games" && registry != nullptr && registry->readGamesFile) {
            for (const auto& [number, game] : registry->readGamesFile(own[0], lines_.source))
                add({own[0].number, "", std::bind_front(readSavedGame, game, number)});
            return;
        }
        while (lines_.peek() != nullptr && kindOfOwnFile(*lines_.peek()).empty())
            own.push_back(lines_.take());
        for (TextLine& line : own) line.text = std::string(withoutComment(line.text));
        const auto read = [own](const FormOptions& options) {
            if (kindOfOwnFile(own[0]) == "games")
                throw BadInput("this is a tournament's file, which `review` and `play` open");
            return readSavedGame(parseGame(own), {}, options);
        };
        add({own[0].number, "", read, "read as a saved game"});
    }

    void takeBrackets() {
        const TextLine first = lines_.take();
        Entry entry{first.number, std::string(arrayIn(withoutCodeComment(first.text)))};
        Brackets brackets;
        brackets.add(entry.text);
        while (brackets.depth > 0 && lines_.peek() != nullptr) {
            // Where each line is an object, one that was cut off must not swallow the rest.
            if (entry.text.starts_with("{\"") && lines_.peek()->text.starts_with("{\"") &&
                lines_.peek()->spacesBefore == 0)
                break;
            const std::string more(withoutCodeComment(lines_.take().text));
            brackets.add(more);
            entry.text += '\n' + more;
        }
        if (brackets.deepest > MAX_NESTING) {
            entry.refuse(fmt::format("it is nested more than {} deep", MAX_NESTING));
        } else if (isJson(entry.text)) {
            cutJson(entry, [this](Entry item) { add(std::move(item)); });
            return;
        } else {
            entry.read = std::bind_front(readLine, entry.text);
        }
        add(std::move(entry), brackets.deepest > 1);
    }

    /// Where one game is expected, each of its moves may have a line.
    std::vector<std::string> takeSingleMoves(const std::string& first) {
        std::vector<std::string> moves{first};
        for (; lines_.peek() != nullptr; lines_.take()) {
            const std::string_view next = withoutComment(lines_.peek()->text);
            if (!next.empty() && !isSingleMove(next)) break;
            if (!next.empty()) moves.emplace_back(next);
        }
        return moves;
    }

    void takeLine() {
        const TextLine line = lines_.take();
        Entry entry{line.number, std::string(withoutComment(line.text))};
        const std::string& text = entry.text;
        // The program prints the moves of a game like this, under its picture.
        const bool hasLabel = text.starts_with("Moves: ");
        if (hasLabel) entry.text.erase(0, text.find(' ') + 1);
        if (hasLabel && last_ && last_->text.empty()) {
            last_->facts.push_back({"moves", text});
            return;
        }
        if (text.size() > LineReader::MAX_LINE_BYTES) {
            entry = {line.number};
            entry.refuse(LineReader::tooLongMessage());
        } else if (options_.format != Format::MOVES && isProse(text)) {
            if (titles_.size() == MAX_LINES_OF_WORDS) settleWords();
            entry.facts = factsInText(text);
            titles_.push_back(std::move(entry));
            return;
        } else if (!options_.isList && !last_ && isSingleMove(text)) {
            entry.read = std::bind_front(playMoves, takeSingleMoves(text));
        } else {
            entry.read = std::bind_front(readLine, text);
        }
        add(std::move(entry));
        // A list cannot wait to see whether rows follow, since a program may be waiting too.
        mayBeInPicture_ = !options_.format && couldBeInPicture(line, options_.rules);
    }

    Lines& lines_;
    const ReadingOptions& options_;
    const UseEntry& use_;
    std::optional<Entry> last_;
    /// Lines of words, which wait to see whether a board or a table follows them.
    std::vector<Entry> titles_;
    /// Whether the line before was taken for moves, but could be a picture's labels or row.
    bool mayBeInPicture_ = false;
};

}  // namespace

const TextLine* Lines::peek(std::size_t index) {
    while (ahead_.size() <= index) {
        if (catchUp_ && (bytesBehind_ > MAX_BYTES_BEHIND || !source.hasLine())) {
            catchUp_();
            bytesBehind_ = 0;
        }
        std::optional<TextLine> line = source.next();
        if (!line) return nullptr;
        bytesBehind_ += line->text.size() + 1;
        ahead_.push_back(std::move(*line));
    }
    return &ahead_[index];
}

TextLine Lines::take() {
    TextLine line = std::move(ahead_.front());
    ahead_.pop_front();
    bytesOfEntry += line.text.size() + 1;
    if (line.tooLong || bytesOfEntry > MAX_FILE_BYTES)
        throw line.error("it is larger than 4 MB, the most for one position or game");
    return line;
}

void forEachEntry(Lines& lines, const UseEntry& use) {
    Reader(lines, use).readAll();
}

}  // namespace connect4
