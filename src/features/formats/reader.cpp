#include "features/formats/reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "textui/storage/fields.hpp"
#include "textui/storage/game_file.hpp"
#include "textui/text.hpp"

namespace connect4 {
namespace {

constexpr std::size_t MAX_TITLES = 50;

std::string tooLarge() {
    return fmt::format("it is larger than {} MB, the most for one position or game",
                       MAX_FILE_BYTES >> 20);
}

/// Words that cannot be meant as moves. A lone word in small letters is taken for bad moves, so
/// that a program which sends one is answered at once.
bool isProse(std::string_view text) {
    text = trimmed(text, " \t\",;*");
    if (text.empty() || text.size() > LineReader::MAX_LINE_BYTES) return false;
    if (text.ends_with(':')) return true;
    if (std::ranges::none_of(text, isLetter) || text.find("pos=") != std::string_view::npos)
        return false;
    if (text.find(' ') != std::string_view::npos && !factsInText(text).empty()) return true;
    const std::vector<std::string_view> words = split(text, " \t,;|\"");
    const std::string first = words.empty() ? "" : lowerCase(words[0]);
    if (first.size() < 2 || first == Notation::START || first[1] == '_' || !isLetter(first[0]) ||
        first.find('/') != std::string::npos)
        return false;
    const bool isCapitalised = isUpper(words[0][0]) && !isUpper(words[0][1]) && !isDigit(first[1]);
    const bool hasOtherLetters =
        std::ranges::any_of(first, [](char c) { return c > 'l' || c == ':'; });
    return isCapitalised || (hasOtherLetters && words.size() > 1 && !isDigit(first[1]) &&
                             !looksLikeSquares(cellsOfRun(first)) && !cellOfWord(first));
}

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

bool isTag(std::string_view text) {
    const std::size_t gap = text.find(" \"");
    return text.starts_with('[') && gap != std::string_view::npos && isLetter(text[1]) &&
           text.find_first_of(",'") > gap;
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

bool statesMover(const Facts& facts) {
    return std::ranges::count(facts, Role::MOVER, &Fact::role) > 0;
}

void append(Facts& facts, const Facts& more) {
    facts.insert(facts.end(), more.begin(), more.end());
}

}  // namespace

Reader::Reader(std::istream& in, const ReadingOptions& options, std::function<void()> beforeWaiting)
    : lines_(in, MAX_FILE_BYTES), options_(options), beforeWaiting_(std::move(beforeWaiting)) {}

const TextLine* Reader::peek(std::size_t index) {
    while (ahead_.size() <= index) {
        if (beforeWaiting_ && !lines_.hasLine()) beforeWaiting_();
        std::optional<TextLine> line = lines_.next();
        if (!line) return nullptr;
        bytesRead_ += line->text.size();
        ahead_.push_back(std::move(*line));
    }
    return &ahead_[index];
}

TextLine Reader::take() {
    TextLine line = std::move(ahead_.front());
    ahead_.pop_front();
    return line;
}

std::optional<TextLine> Reader::takeHeaderOfGames() {
    while (peek() != nullptr && !peek()->tooLong && withoutComment(peek()->text).empty() &&
           !pictureRowIn(*peek(), options_.rules.columns()))
        take();
    if (peek() == nullptr || !isOwnFile(withoutComment(peek()->text))) return std::nullopt;
    if (!lowerCase(fieldOf(*peek()).value).starts_with("games")) return std::nullopt;
    return take();
}

std::optional<Entry> Reader::next() {
    // Outside a list, the last entry is held back for any words that follow it.
    const std::size_t wanted = options_.isList ? 1 : 2;
    while (ready_.size() < wanted && peek() != nullptr) step();
    if (ready_.size() < wanted) settleTitles();
    if (ready_.empty()) return std::nullopt;
    Entry entry = std::move(ready_.front());
    ready_.pop_front();
    return entry;
}

/// Takes at least one line. The first form that fits it wins.
void Reader::step() {
    const TextLine& line = *peek();
    const std::string_view text = withoutComment(line.text);
    if (line.tooLong) {
        add(refusedEntry(take().number, "", tooLarge()));
    } else if (table_) {
        takeRows();
    } else if (allows(Format::PICTURE) && takePicture()) {
        afterLabels_ = false;
    } else if (isBlank(text) || isFrame(text) || text.starts_with("sep=")) {
        afterLabels_ = afterLabels_ && !text.empty();
        take();
    } else if (isOwnFile(text)) {
        takeSavedGame();
    } else if (options_.format == Format::PGN ||
               (!options_.format && (isTag(text) || Movetext::startsIn(text)))) {
        takePgn();
    } else if (options_.format != Format::MOVES && options_.format != Format::FEN &&
               !arrayIn(text).empty()) {
        takeBrackets();
    } else if (!allows(Format::TABLE) || isDigit(text[0]) || !takeHeader()) {
        takeLine();
    }
}

void Reader::add(Entry entry, bool mayHaveTitle) {
    for (const TextLine& title : std::exchange(titles_, {})) {
        const Facts facts = factsInText(title.text);
        append(entry.facts, facts);
        if (!facts.empty() || mayHaveTitle) continue;
        if (!options_.isList) entry.note = "Skipped the text " + inQuotes(title.text) + '.';
        if (options_.isList) titles_.push_back(title);
    }
    settleTitles();
    afterLabels_ = isFirst_ = false;
    ready_.push_back(std::move(entry));
}

/// Deals with the words that no board follows.
void Reader::settleTitles() {
    for (const TextLine& title : std::exchange(titles_, {})) {
        const Facts facts = factsInText(title.text);
        if (!options_.isList && !ready_.empty()) {
            append(ready_.back().facts, facts);
            if (facts.empty())
                ready_.back().note = "Skipped the text " + inQuotes(title.text) + '.';
            continue;
        }
        const char* const cause =
            facts.empty() ? " is text, not moves, a board or a table's header; start a title or "
                            "comment with #"
                          : " belongs to no position; put it before the one that it is about";
        ready_.push_back(refusedEntry(title.number, title.text, inQuotes(title.text) + cause));
    }
}

/// Its first row may be full, or the columns may count from 0, so that the row reads as moves too.
bool Reader::isBoardOfDigits(std::size_t index) {
    const int columns = options_.rules.columns();
    bool hasZero = false;
    for (int i = 0; i < options_.rules.rows(); ++i) {
        const TextLine* const line = peek(index + i);
        const auto row = line != nullptr ? pictureRowIn(*line, columns) : std::nullopt;
        if (!row || !row->mayBeNext(columns) || std::ssize(row->cells) < columns) return false;
        hasZero = hasZero || row->cells.find('0') != Cells::npos;
    }
    return hasZero;
}

bool Reader::startsPicture(std::size_t index) {
    const int columns = options_.rules.columns();
    const TextLine* const line = peek(index);
    const std::optional<PictureRow> row =
        line != nullptr ? pictureRowIn(*line, columns) : std::nullopt;
    if (!row || !row->mayBeNext(columns)) return false;
    if (options_.format || (!options_.isList && isBoardOfDigits(index))) return true;
    if (!row->mayBeFirst(columns)) return false;
    if (row->isDrawn) return true;
    // What reads as moves is moves, so that it can be answered without waiting.
    try {
        readLine(withoutComment(line->text), FormOptions{options_});
        return false;
    } catch (const BadInput& error) {
        return error.remedy() != Remedy::CHECK;
    }
}

/// Returns how many lines the picture has, with its frame and labels.
std::size_t Reader::findRows(std::vector<Cells>& rows, Facts& facts) {
    const int columns = options_.rules.columns();
    const auto height = static_cast<std::size_t>(options_.rules.rows());
    std::size_t solidRows = 0;
    std::size_t linesOfOneBoard = 0;
    std::size_t rowsOfOneBoard = 0;
    std::size_t lines = 0;
    for (; lines < 6 * height && peek(lines) != nullptr; ++lines) {
        const TextLine& line = *peek(lines);
        if (line.text.empty() || (rows.size() >= height && solidRows > 0 && isBlank(line.text)))
            break;
        if (isColumnLabels(line.text, columns)) continue;
        const std::optional<PictureRow> row = pictureRowIn(line, columns);
        if (!row && isFrame(line.text)) continue;
        const bool fitsAbove =
            row && !rows.empty() && solidRows < height && row->cells.size() == rows.back().size();
        if (!row || !(rows.empty() || fitsAbove || row->mayBeNext(columns))) break;
        rows.push_back(row->cells);
        if (solidRows < height) append(facts, factsInText(row->beside));
        if (mayBeFrame(row->cells)) continue;
        if (++solidRows == height)
            std::tie(linesOfOneBoard, rowsOfOneBoard) = std::pair(lines + 1, rows.size());
        // Boards may follow each other with nothing between.
        if (solidRows == 2 * height) {
            rows.resize(rowsOfOneBoard);
            return linesOfOneBoard;
        }
    }
    return lines;
}

/// Takes the lines under a picture that say more about it, such as "O to move" or just "O".
void Reader::takeCaptions(const std::vector<Cells>& rows, Facts& facts) {
    const bool hasTitle = std::ranges::any_of(
        titles_, [](const TextLine& title) { return statesMover(factsInText(title.text)); });
    for (std::size_t count = 0;
         count < MAX_TITLES && !hasTitle && !statesMover(facts) && peek() != nullptr; ++count) {
        const std::string text(withoutComment(peek()->text));
        const char32_t symbol = cellOfWord(text).value_or(0);
        const auto hasSymbol = [&](const Cells& row) { return row.find(symbol) != Cells::npos; };
        const bool isDigitSide = (text == "1" || text == "2") && rows[0].find('0') != Cells::npos;
        Facts stated = isProse(text) ? factsInText(text) : Facts{};
        if (namesASide(text) &&
            (text.size() > 1 || isDigitSide || std::ranges::any_of(rows, hasSymbol)))
            stated = {{"to move", text}};
        if (stated.empty()) return;
        append(facts, stated);
        take();
    }
}

bool Reader::takePicture() {
    const int columns = options_.rules.columns();
    const std::string& text = peek()->text;
    // A list answers 1234567 at once, as it does any other moves.
    const bool mayWait =
        !options_.isList || options_.format ||
        (text.find_first_of(" \t|") != std::string::npos && !text.starts_with('[')) ||
        !(allDigits(text) || allLetters(text) || text.find(',') != std::string::npos);
    const bool hasLabels = mayWait && isColumnLabels(text, columns) && peek(1) != nullptr &&
                           (startsPicture(1) || (isFrame(peek(1)->text) && startsPicture(2)));
    if (!hasLabels && !startsPicture(0)) return false;

    Entry entry{.line = peek()->number, .form = "a picture of a board"};
    std::vector<Cells> rows;
    bool isDrawn = false;
    for (std::size_t lines = std::max<std::size_t>(findRows(rows, entry.facts), 1); lines > 0;
         --lines)
        isDrawn = take().text.find_first_not_of(",;\t") != std::string::npos || isDrawn;
    const bool isWhole = std::ssize(rows) == options_.rules.rows() &&
                         std::ranges::count(rows, rows[0].size(), &Cells::size) == std::ssize(rows);
    if (!isDrawn || (!isWhole && std::ranges::all_of(rows, mayBeFrame))) return true;
    if (!isWhole) rows = withoutFrame(std::move(rows));

    std::string fault;
    if (afterLabels_)
        fault = "the line above it was read as moves; if those are labels, use --format picture";
    takeCaptions(rows, entry.facts);
    // A row that cannot be read must not make the rows above it pass for a whole picture.
    for (auto count = std::ssize(rows); count < options_.rules.rows() && peek() != nullptr;
         ++count) {
        const std::string& next = peek()->text;
        if (statesMover(entry.facts) || withoutComment(next).empty() || isProse(next) ||
            next.size() < static_cast<std::size_t>(columns) || allDigits(next))
            break;
        if (fault.empty()) fault = fmt::format("line {} is not a row of squares", peek()->number);
        take();
    }
    entry.read = [rows, fault](const FormOptions& options) {
        if (!fault.empty()) throw BadInput(fault);
        return readPicture(rows, options);
    };
    add(std::move(entry), true);
    return true;
}

void Reader::takeSavedGame() {
    std::vector<TextLine> lines;
    FileSize size;
    while (peek() != nullptr && (lines.empty() || !isOwnFile(withoutComment(peek()->text)))) {
        TextLine line = take();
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

/// Whether a comment or a variation that is open ends in one of the lines to come.
bool Reader::isClosedLater(char open, char close) {
    for (std::size_t at = 0; at < MAX_TITLES && peek(at) != nullptr; ++at) {
        const std::string& text = peek(at)->text;
        if (text.find(close) != std::string::npos)
            return open == '(' || text.find(close) < text.find(open);
        if (open == '{' && text.find(open) != std::string::npos) break;
    }
    return false;
}

void Reader::takePgn() {
    Entry entry{.line = peek()->number, .text = peek()->text, .form = "PGN"};
    Movetext game;
    std::size_t bytes = 0;
    bool hasMoves = false;
    while (peek() != nullptr && isTag(peek()->text) && bytes <= MAX_FILE_BYTES) {
        bytes += peek()->text.size();
        addTags(take().text, entry.facts);
        if (entry.facts.back().name.empty()) game.add(entry.facts.back().value);
    }
    const bool hasTags = !entry.facts.empty();
    if (hasTags) entry.text.clear();
    // Without tags, only what cannot be a position of its own goes on with the game.
    while (!game.hasResult() && peek() != nullptr && bytes <= MAX_FILE_BYTES) {
        const std::string& raw = peek()->text;
        const bool isOpen = game.inComment() || game.inVariation();
        const std::string_view text =
            isOpen || raw.find('{') != std::string::npos ? raw : withoutComment(raw);
        const bool isSurelyPgn = hasTags || options_.format;
        if (isOpen && !hasTags) {
            if (!(game.inComment() ? isClosedLater('{', '}') : isClosedLater('(', ')'))) break;
        } else if (isTag(text) || (hasMoves && !isOpen && Movetext::startsIn(text))) {
            break;
        } else if (text.empty() ? options_.isList && !hasTags
                                : hasMoves && !isSurelyPgn && !Movetext::goesOnIn(text)) {
            break;
        }
        game.add(text);
        hasMoves = hasMoves || !text.empty();
        bytes += peek()->tooLong ? MAX_FILE_BYTES + 1 : raw.size() + 1;
        take();
    }
    entry.read = [game = std::move(game), bytes](const FormOptions& options) {
        if (bytes > MAX_FILE_BYTES) throw BadInput(tooLarge());
        return game.read(options);
    };
    add(std::move(entry));
}

void Reader::takeBrackets() {
    const TextLine first = take();
    std::string text(arrayIn(withoutCodeComment(first.text)));
    Brackets brackets;
    brackets.add(text);
    bool fits = true;
    while (brackets.depth > 0 && peek() != nullptr) {
        // Where each line is an object, one that was cut off must not swallow the rest.
        if (text.starts_with("{\"") && peek()->text.starts_with("{\"") && peek()->spacesBefore == 0)
            break;
        const TextLine line = take();
        brackets.add(withoutCodeComment(line.text));
        fits = fits && !line.tooLong && text.size() + line.text.size() < MAX_FILE_BYTES;
        if (fits) (text += '\n') += withoutCodeComment(line.text);
    }
    if (!fits || brackets.deepest > MAX_NESTING) {
        const std::string tooDeep = fmt::format("it is nested more than {} deep", MAX_NESTING);
        add(refusedEntry(first.number, "", fits ? tooDeep : tooLarge()));
    } else if (options_.format == Format::JSON || (!options_.format && isJson(text))) {
        for (Entry& entry : entriesOfJson(first.number, text)) add(std::move(entry));
    } else {
        const bool isNested = brackets.deepest > 1;
        const auto read = [text](const FormOptions& options) { return readArray(text, options); };
        add({.line = first.number, .text = text, .read = read}, isNested);
    }
}

bool Reader::takeHeader() {
    const std::optional<Table> table = Table::under(withoutComment(peek()->text), options_.rules);
    if (!table) return false;
    take();
    if (table->isPlainList() && !options_.format) {
        std::erase_if(titles_,
                      [](const TextLine& title) { return factsInText(title.text).empty(); });
        return true;
    }
    table_ = table;
    for (const TextLine& title : std::exchange(titles_, {}))
        append(tableFacts_, factsInText(title.text));
    return true;
}

/// The next row, and how many lines it has. Nothing if its quotes are wrong.
std::optional<CsvRow> Reader::peekRow(std::size_t& lines) {
    CsvRowParser row(table_->separator());
    std::size_t bytes = 0;
    try {
        for (lines = 1; !row.add(peek(lines - 1)->text); ++lines) {
            bytes += peek(lines - 1)->text.size() + 1;
            if (bytes > MAX_FILE_BYTES || peek(lines) == nullptr) return std::nullopt;
        }
    } catch (const BadInput&) {
        return std::nullopt;
    }
    return CsvRow{peek()->number, row.cells()};
}

/// Takes one row or, in a log, those of one game.
void Reader::takeRows() {
    std::vector<CsvRow> rows;
    std::string text;
    bool isSpoilt = false;
    while ((rows.empty() || table_->isLog()) && peek() != nullptr) {
        std::size_t lines = 1;
        std::optional<CsvRow> row = peekRow(lines);
        const bool isSound = row && !peek()->tooLong;
        if (!isSound) lines = 1;
        if (!isSound) row = CsvRow{peek()->number, {}};
        const std::string& line = peek()->text;
        if (peek()->tooLong || (!isBlank(line) && !table_->isFiller(line, *row))) {
            if (isSound && !rows.empty() && table_->startsNewGame(rows.back(), *row)) break;
            if (!table_->isLog()) text = line;
            isSpoilt = isSpoilt || !isSound;
            if (std::ssize(rows) > Rules::MAX_COLUMNS * Rules::MAX_ROWS) rows.pop_back();
            rows.push_back(std::move(*row));
        }
        while (lines-- > 0) take();
        if (rows.empty()) return;
    }
    Entry entry =
        isSpoilt ? refusedEntry(rows[0].line, text,
                                "a cell's quotation mark is never closed, or has text after it")
                 : table_->entryOf(rows, text);
    append(entry.facts, tableFacts_);
    add(std::move(entry));
}

void Reader::takeLine() {
    const TextLine line = take();
    std::string text(withoutLabel(withoutComment(line.text)));
    const bool mayHaveTitle = options_.format != Format::MOVES && options_.format != Format::FEN;
    if (mayHaveTitle && isProse(text)) {
        if (titles_.size() == MAX_TITLES) settleTitles();
        titles_.push_back({line.number, text});
        return;
    }
    if (mayHaveTitle && !allows(Format::ARRAY)) {
        add(refusedEntry(line.number, text,
                         inQuotes(text) + " is not in the form that --format names"));
        return;
    }
    // Where one game is expected, each of its moves may have a line.
    std::vector<std::string> moves{text};
    if (!options_.isList && isFirst_ && isSingleMove(text)) {
        while (peek() != nullptr && std::ssize(moves) <= options_.rules.squares()) {
            const std::string_view next = withoutComment(peek()->text);
            if (peek()->tooLong || (!next.empty() && !isSingleMove(next))) break;
            if (!next.empty()) moves.emplace_back(next);
            take();
        }
    }
    const auto read = [moves](const FormOptions& options) {
        if (moves[0].size() > LineReader::MAX_LINE_BYTES)
            throw BadInput(LineReader::tooLongMessage());
        return moves.size() > 1 ? playMoves(moves, options) : readLine(moves[0], options);
    };
    Entry entry{.line = line.number, .text = text, .read = read};
    const int columns = options_.rules.columns();
    const std::optional<PictureRow> row =
        options_.format ? std::nullopt : pictureRowIn(line, columns);
    if (row && std::ssize(row->cells) == columns && row->mayBeNext(columns))
        entry.note = "A line that is legal as moves is read so; --format picture makes it a row.";
    add(std::move(entry));
    afterLabels_ = isColumnLabels(text, columns);
}

}  // namespace connect4
