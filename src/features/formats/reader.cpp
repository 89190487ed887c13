#include "features/formats/reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "textui/storage/fields.hpp"
#include "textui/storage/game_file.hpp"
#include "textui/text.hpp"

namespace connect4 {
namespace {

/// "Moves: 4453", as the program prints a game.
std::string_view withoutLabel(std::string_view text) {
    const std::size_t colon = text.find(':');
    const std::string label = colon > 8 ? "" : lowerCase(text.substr(0, colon));
    const bool isLabel = label == "moves" || label == "position" || label == "fen";
    return isLabel && colon + 1 < text.size() ? trimmed(text.substr(colon + 1)) : text;
}

bool isOwnFile(std::string_view text) {
    if (text.empty() || toLower(text[0]) != 'c' || !hasHeader({{0, std::string(text)}}))
        return false;
    const std::string kind = lowerCase(fieldOf({0, std::string(text)}).value);
    return !kind.empty() && isDigit(kind.back()) && split(kind, " \t,;").size() == 2;
}

/// A line of an array, without a comment as C or Python writes it.
std::string_view withoutCodeComment(std::string_view text) {
    const std::size_t comment = std::min({text.find("//"), text.find(" #"), text.find("\t#")});
    const bool isInString = comment < text.size() &&
                            text.find_first_of("\"'", comment) < text.size() &&
                            text.find_first_of("\"'") < comment;
    return isInString ? text : text.substr(0, text.starts_with('#') ? 0 : comment);
}

bool isSingleMove(std::string_view text) {
    return text.size() == 1 || (text.size() == 2 && isLetter(text[0]) && isDigit(text[1]));
}

/// Where one game is expected, each of its moves may have a line.
void takeSingleMoves(Lines& lines, std::vector<std::string>& moves) {
    while (lines.peek() != nullptr && std::ssize(moves) <= lines.options.rules.squares()) {
        const std::string_view next = withoutComment(lines.peek()->text);
        if (lines.peek()->tooLong || (!next.empty() && !isSingleMove(next))) break;
        if (!next.empty()) moves.emplace_back(next);
        lines.take();
    }
}

}  // namespace

Lines::Lines(std::istream& in, ReadingOptions how, std::function<void()> beforeWaiting)
    : options(std::move(how)),
      source_(in, MAX_FILE_BYTES),
      beforeWaiting_(std::move(beforeWaiting)) {}

const TextLine* Lines::peek(std::size_t index) {
    while (ahead_.size() <= index) {
        if (beforeWaiting_ && !source_.hasLine()) beforeWaiting_();
        std::optional<TextLine> line = source_.next();
        if (!line) return nullptr;
        bytesRead_ += line->text.size();
        ahead_.push_back(std::move(*line));
    }
    return &ahead_[index];
}

TextLine Lines::take() {
    TextLine line = std::move(ahead_.front());
    ahead_.pop_front();
    return line;
}

std::optional<TextLine> Reader::takeHeaderOfGames() {
    while (lines_.peek() != nullptr && !lines_.peek()->tooLong &&
           withoutComment(lines_.peek()->text).empty() &&
           !couldBeRow(*lines_.peek(), options().rules.columns()))
        lines_.take();
    if (lines_.peek() == nullptr || !isOwnFile(withoutComment(lines_.peek()->text)))
        return std::nullopt;
    if (!lowerCase(fieldOf(*lines_.peek()).value).starts_with("games")) return std::nullopt;
    return lines_.take();
}

std::optional<Entry> Reader::next() {
    // Outside a list, the last entry is held back for any words that follow it.
    const std::size_t wanted = options().isList ? 1 : 2;
    while (ready_.size() < wanted && lines_.peek() != nullptr) step();
    if (ready_.size() < wanted) settleTitles();
    if (ready_.empty()) return std::nullopt;
    Entry entry = std::move(ready_.front());
    ready_.pop_front();
    return entry;
}

/// Takes at least one line. The first form that fits it wins.
void Reader::step() {
    const TextLine& line = *lines_.peek();
    const std::string_view text = withoutComment(line.text);
    const bool hasMover = std::ranges::any_of(titles_, statesMover, &Entry::facts);
    if (line.tooLong) {
        add(refusedEntry(lines_.take().number, "", TOO_LARGE));
    } else if (table_) {
        std::optional<Entry> entry = table_->takeEntry(lines_);
        if (entry) append(entry->facts, tableFacts_);
        if (entry) add(std::move(*entry));
    } else if (auto picture =
                   allows(Format::PICTURE) ? takePicture(lines_, hasMover) : std::nullopt) {
        const char* const cause =
            "the line above this picture was read as moves; if those are labels, use --format "
            "picture";
        add(afterLabels_ ? refusedEntry(picture->line, "", cause) : std::move(*picture), true);
        afterPicture_ = true;
    } else if (isBlank(text) || isFrame(text) || text.starts_with("sep=") ||
               text.starts_with("//")) {
        afterLabels_ = afterLabels_ && !text.empty();
        lines_.take();
    } else if (isOwnFile(text)) {
        takeSavedGame();
    } else if (options().format == Format::PGN || (!options().format && startsPgn(text))) {
        add(takePgn(lines_));
    } else if (options().format != Format::MOVES && options().format != Format::FEN &&
               !arrayIn(text).empty()) {
        takeBrackets();
    } else if (!allows(Format::TABLE) || isDigit(text[0]) || !takeHeader()) {
        takeLine();
    }
}

void Reader::add(Entry entry, bool mayHaveTitle) {
    for (const Entry& title : std::exchange(titles_, {})) {
        append(entry.facts, title.facts);
        if (!title.facts.empty() || mayHaveTitle) continue;
        if (!options().isList) entry.note = "Skipped the text " + inQuotes(title.text) + '.';
        if (options().isList) titles_.push_back(title);
    }
    settleTitles();
    afterLabels_ = afterPicture_ = isFirst_ = false;
    ready_.push_back(std::move(entry));
}

/// Deals with the words that no board follows.
void Reader::settleTitles() {
    for (const Entry& title : std::exchange(titles_, {})) {
        const Facts& facts = title.facts;
        if (!options().isList && !ready_.empty()) {
            append(ready_.back().facts, facts);
            if (facts.empty())
                ready_.back().note = "Skipped the text " + inQuotes(title.text) + '.';
            continue;
        }
        const char* const cause =
            facts.empty() ? " is text, not moves, a board or a table's header; start a title or "
                            "comment with #"
                          : " belongs to no position; put it before the one that it is about";
        ready_.push_back(refusedEntry(title.line, title.text, inQuotes(title.text) + cause));
    }
}

void Reader::takeSavedGame() {
    std::vector<TextLine> lines;
    FileSize size;
    while (lines_.peek() != nullptr &&
           (lines.empty() || !isOwnFile(withoutComment(lines_.peek()->text)))) {
        TextLine line = lines_.take();
        size.add(line);
        line.text = std::string(withoutComment(line.text));
        if (!isBlank(line.text)) lines.push_back(std::move(line));
    }
    const auto read = [lines](const FormOptions& options) {
        if (lowerCase(fieldOf(lines[0]).value).starts_with("games"))
            throw BadInput("this is a tournament's file, which `review` and `play --load` open");
        const GameRecord game = parseGame(lines);
        checkMover(game.board(), options);
        return Reading{.board = game.board(), .saved = game};
    };
    add({.line = lines[0].number, .read = read, .form = "a saved game"});
}

void Reader::takeBrackets() {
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
    } else if (options().format == Format::JSON || (!options().format && isJson(text))) {
        for (Entry& entry : entriesOfJson(first.number, text)) add(std::move(entry));
    } else {
        const bool isNested = brackets.deepest > 1;
        const auto read = [text](const FormOptions& options) { return readArray(text, options); };
        add({.line = first.number, .text = text, .read = read}, isNested);
    }
}

bool Reader::takeHeader() {
    const std::optional<Table> table =
        Table::under(withoutComment(lines_.peek()->text), options().rules);
    if (!table) return false;
    lines_.take();
    if (table->isPlainList() && !options().format) {
        std::erase_if(titles_, [](const Entry& title) { return title.facts.empty(); });
        return true;
    }
    table_ = table;
    for (const Entry& title : std::exchange(titles_, {})) append(tableFacts_, title.facts);
    return true;
}

void Reader::takeLine() {
    const TextLine line = lines_.take();
    std::string text(withoutLabel(withoutComment(line.text)));
    const bool mayHaveTitle = options().format != Format::MOVES && options().format != Format::FEN;
    if (mayHaveTitle && isProse(text)) {
        if (titles_.size() == MAX_LINES_OF_WORDS) settleTitles();
        titles_.push_back({line.number, text, factsInText(text)});
        return;
    }
    if (mayHaveTitle && !allows(Format::ARRAY)) {
        add(refusedEntry(line.number, text,
                         inQuotes(text) + " is not in the form that --format names"));
        return;
    }
    // `play` ends with a picture, and then the moves that reach it.
    if (!options().isList && afterPicture_ && line.text.starts_with("Moves: ")) {
        ready_.back().facts.push_back({"Moves", text});
        afterPicture_ = false;
        return;
    }
    std::vector<std::string> moves{text};
    if (!options().isList && isFirst_ && isSingleMove(text)) takeSingleMoves(lines_, moves);
    const auto read = [moves](const FormOptions& options) {
        if (moves[0].size() > LineReader::MAX_LINE_BYTES)
            throw BadInput(LineReader::tooLongMessage());
        return moves.size() > 1 ? playMoves(moves, options) : readLine(moves[0], options);
    };
    Entry entry{.line = line.number,
                .text = text.size() > LineReader::MAX_LINE_BYTES ? "" : text,
                .read = read};
    const int columns = options().rules.columns();
    if (!options().format && couldBeRow(line, columns))
        entry.note = "A line that is legal as moves is read so; --format picture makes it a row.";
    add(std::move(entry));
    afterLabels_ = isColumnLabels(text, columns);
}

}  // namespace connect4
