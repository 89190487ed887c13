// Moves: a line of them with the scores that may follow, and PGN with its tags and comments.
#include "features/formats/forms.hpp"

namespace connect4 {
namespace {

constexpr std::string_view WORD_SEPARATORS = " \t,;|";

bool isSquareName(std::string_view word) {
    return word.size() == 2 && isLetter(word[0]) && isDigit(word[1]);
}

/// Without the quotes or the `.0` that a spreadsheet or an array of floats gives a number.
std::string_view unwrappedNumber(std::string_view word) {
    word = trimmed(word, "=\"'");
    const std::size_t point = word.find('.');
    const bool isWhole = point != std::string_view::npos && point > 0 && isDigit(word[point - 1]) &&
                         trimmed(word.substr(point + 1), "0").empty();
    return isWhole ? word.substr(0, point) : word;
}

bool isColumnNumber(std::string_view word, const Notation& notation) {
    const bool isPlain = allDigits(word) && (word.size() == 1 || word[0] != '0');
    const int column = (isPlain ? numberIn(word).value_or(-1) : -1) - notation.numberOf(0);
    return column >= 0 && column < notation.rules().columns();
}

/// Whether the word holds all the moves, rather than being the first of a list.
bool holdsAllMoves(std::string_view word, const Notation& notation) {
    if (word.find('=') != std::string_view::npos) return true;
    word = unwrappedNumber(word);
    return word.size() > 1 && !isColumnNumber(word, notation) &&
           (allLetters(word) || std::ranges::none_of(word, isLetter));
}

bool isNoMove(std::string_view word) {
    word = trimmed(word, "\"");
    return word.find_first_of("+-?") == 0 || isListed(lowerCase(word), "win draw loss") ||
           (word.size() > 2 && allDigits(word));
}

/// How many of a line's words are moves. The rest are scores.
std::size_t countMoveWords(const std::vector<std::string_view>& words, const FormOptions& options) {
    const std::size_t all = words.size();
    if (all == 1 || options.scoresStandApart) return all;
    if (holdsAllMoves(words[0], options.notation())) return 1;
    if (words[0].starts_with('"')) {
        const auto closes = [](std::string_view word) { return word.ends_with('"'); };
        return std::min<std::size_t>(std::ranges::find_if(words, closes) - words.begin() + 1, all);
    }
    // After a single move come a score for each column, or a score with nodes and a time.
    if (std::any_of(words.begin() + 1, words.end() - 1, isNoMove)) return 1;
    if (options.expectScore || isNoMove(words.back())) return all - 1;
    if (!numberIn(words.back())) return all;
    if (!numberIn(words[all - 2])) return all - 1;
    const auto separatorBefore = [&](std::size_t i) {
        return trimmed({&words[i - 1].back() + 1, &words[i].front()}, " ");
    };
    if (all > 2) return separatorBefore(all - 1) == separatorBefore(1) ? all : all - 1;
    if (!isColumnNumber(words[1], options.notation())) return 1;
    throw BadInput(fmt::format(
        "this could be two moves ({0}{1}), or the move {0} with a score of {1}, or a board's size; "
        "write moves together, use --check for a score, and give a size with --columns and --rows",
        printable(words[0]), words[1]));
}

/// Plays moves that Notation reads, from the stated start, and checks who is said to move next.
Reading playText(std::string_view text, const FormOptions& options,
                 std::array<char32_t, 2> owners = {}) {
    Reading reading = options.start ? *options.start : Reading{analysisBoard(options.rules)};
    reading.given = reading.board.moves().size();
    try {
        reading.board = options.notation().play(std::move(reading.board), text);
    } catch (const BadInput& error) {
        const Notation fromZero(options.rules, true);
        if (!tryToRead([&] { return fromZero.play(analysisBoard(options.rules), text); }) ||
            text.find('0') == std::string_view::npos)
            throw;
        throw BadInput(fmt::format("{}; --zero-based counts them from 0", error.what()));
    }
    if (reading.asDrawn) reading.asDrawn = options.notation().play(*reading.asDrawn, text);
    const Board& board = reading.inOwnColours();
    if (statedMover(options, owners[0], owners[1]) != opponentOf(board.sideToMove()) ||
        board.isOver())
        return reading;
    throw BadInput(fmt::format("{} is said to move, but after these moves it is {}'s turn",
                               inQuotes(options.movers.front()), nameOf(board.sideToMove())));
}

/// Takes the owner off a move such as `D_Red` or `c1(X)`. Returns 0 if it names none.
char32_t takeOwner(std::string_view& move) {
    const std::size_t mark = move.find_first_of("_(");
    if (mark == 0 || mark > 2 || !namesASide(move.substr(mark + 1))) return 0;
    const std::string owner = lowerCase(move.substr(mark + 1));
    move = move.substr(0, mark);
    return cellOfWord(owner).value_or(0);
}

bool isResult(std::string_view word) {
    return isListed(word, "1-0 0-1 1/2-1/2 ½-½ *");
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

/// Takes the tags off the front of a line. One that holds a position says where the game starts.
void takeTags(std::string_view& text, Facts& facts) {
    for (; isTag(text); text = trimmed(text)) {
        const std::size_t gap = text.find(" \"");
        const std::size_t end = std::min(text.find("\"]", gap + 2), text.size());
        Fact tag{std::string(text.substr(1, gap - 1)),
                 std::string(text.substr(gap + 2, end - gap - 2))};
        if (tag.role == Role::POSITION) tag.role = tag.name == "Board" ? Role::NOTE : Role::START;
        facts.push_back(std::move(tag));
        text.remove_prefix(std::min(end + 2, text.size()));
    }
}

/// Whether the line can only be the rest of a game, and not a position of its own.
bool goesOnWithGame(std::string_view line) {
    std::string_view word = line.substr(0, line.find_first_of(" \t"));
    if (takeMoveNumber(word) || isResult(line.substr(line.find_last_of(' ') + 1))) return true;
    if (line.find_first_of("{($") == 0) return !isJson(line);
    word = trimmed(word, "?!+#");
    return isSquareName(word) && word[1] != '1';
}

/// The words of PGN's moves, without comments and variations.
struct Movetext {
    std::vector<std::string> words{};
    bool inComment = false;
    int variations = 0;

    bool isOpen() const { return inComment || variations > 0; }
    bool hasResult() const { return !words.empty() && isResult(words.back()); }

    void add(std::string_view line) {
        std::string kept;
        for (const char c : line) {
            if (c == ';' && !inComment) break;
            const bool wasOpen = isOpen();
            inComment = c == '{' || (inComment && c != '}');
            if (!inComment && c == '(') ++variations;
            if (!inComment && c == ')' && variations > 0) --variations;
            kept += wasOpen || isOpen() ? ' ' : c;
        }
        for (const std::string_view word : split(kept, " \t,")) {
            if (!word.starts_with('$')) words.emplace_back(word);
        }
    }
};

int readScore(std::string_view word, const Rules& rules) {
    const std::optional<int> score = numberIn(word);
    if (score && std::abs(*score) <= (rules.squares() + 1) / 2) return *score;
    const char* const advice = "; the moves must come first, and stand together";
    throw BadInput(inQuotes(word) + " is not a score" + (allDigits(word) ? advice : ""));
}

}  // namespace

std::optional<int> numberIn(std::string_view word) {
    return parseInteger<std::int16_t>(unwrappedNumber(word));
}

Claim readClaim(std::string_view text, const Board& board) {
    const std::string lower = lowerCase(text);
    std::vector<std::string_view> words = split(lower, " \t,;|[]\"'=");
    // Pascal Pons's solver adds its nodes and its time.
    if (words.size() == 3 && allDigits(words[1]) && allDigits(words[2])) words.resize(1);
    const bool isOne = words.size() == 1;
    if (words.empty() || (isOne && words[0] == "?")) return {};
    // As in the UCI data set, these are for the side that began.
    const int win = board.discCount() % 2 == 0 ? 1 : -1;
    for (const auto& [result, score] : {std::pair{"win", win}, {"draw", 0}, {"loss", -win}}) {
        if (isOne && words[0] == result) return {score, true};
    }
    if (!isOne && std::ssize(words) != board.rules().columns()) {
        throw BadInput(
            "expected at most a score, or one for each column, after the position, not " +
            inQuotes(trimmed(text, WORD_SEPARATORS)));
    }
    Claim claim;
    for (const std::string_view word : words) {
        // Kaggle has -99 for a full column.
        const bool isFull = !isOne && isListed(unwrappedNumber(word), "- nan null -99");
        const auto score = isFull ? std::nullopt : std::optional(readScore(word, board.rules()));
        // A position is worth as much as its best column.
        claim.score = std::max(claim.score, score);
        if (!isOne) claim.columns.push_back(score);
    }
    if (!claim.score) throw BadInput("every column is marked as full");
    return claim;
}

Reading playMoves(const std::vector<std::string>& moves, const FormOptions& options) {
    const Notation notation = options.notation();
    std::array<char32_t, 2> owners{};
    std::string text;
    for (std::size_t i = 0; i < moves.size(); ++i) {
        const auto refuse = [&](const char* why) {
            throw BadInput(fmt::format("move {}: {} {}", i + 1, inQuotes(moves[i]), why));
        };
        // A move may have marks of praise or blame after it, or the `P@` of a drop before it.
        std::string_view move = trimmed(unwrappedNumber(moves[i]), "?!+#.");
        if (move.find('@') == 1) move.remove_prefix(2);
        const char32_t owner = takeOwner(move);
        if (i < 2) owners.at(i) = owner;
        if (owner != owners.at(i % 2) || (owner != 0 && owners[0] == owners[1]))
            refuse("is out of turn");
        if (move.size() != 1 && !isSquareName(move) && !isColumnNumber(move, notation))
            refuse("is not a single move");
        if (toLower(move[0]) >= 'a' + Rules::MAX_COLUMNS) refuse("is not a column or a square");
        if (i > 0 && isDigit(move[0]) != isDigit(text[0]))
            refuse(
                "is not written like the first move; a numbered game needs 1. at its start, and no "
                "empty line");
        text += std::string(move) + ' ';
    }
    // Alone, 10 would be a run of two moves.
    if (moves.size() == 1 && isColumnNumber(trimmed(text), notation))
        text = notation.column(notation.readColumn(trimmed(text)));
    return playText(moves.empty() ? Notation::START : std::string_view(text), options, owners);
}

Reading readMoves(std::string_view text, const FormOptions& options) {
    const std::vector<std::string_view> words = split(text, WORD_SEPARATORS);
    if (words.empty()) throw BadInput("there are no moves; the empty board is written \"start\"");
    const auto scores = words.begin() + static_cast<int>(countMoveWords(words, options));
    const bool isOneRun =
        scores == words.begin() + 1 && words[0].find('_') != 1 && !words[0].ends_with(')');
    Reading reading =
        isOneRun ? playText(words[0], options) : playMoves({words.begin(), scores}, options);
    if (scores == words.end()) return reading;

    reading.claim = readClaim(text.substr(scores->data() - text.data()), reading.board);
    if (options.expectScore || !reading.claim.score) return reading;
    const bool couldBeMoves = std::all_of(scores, words.end(), [&](std::string_view word) {
        return isColumnNumber(word, options.notation());
    });
    if (couldBeMoves && !options.isList)
        throw BadInput("the end could be a score or more moves; write only moves, and together");
    if (couldBeMoves) reading.notes.emplace_back("A number after the moves is read as a score.");
    return reading;
}

bool startsPgn(std::string_view line) {
    if (isTag(line)) return true;
    // Not a number with decimals, such as 1.0 or the first of `1. 0. 2.`.
    if (line.starts_with("1..") || takeMoveNumber(line) != 1) return false;
    const std::vector<std::string_view> words = split(line, " \t");
    return !words.empty() && !isDigit(line[0]) && !words[0].ends_with('.') &&
           std::ranges::count_if(words[0], isLetter) <= 2;
}

Entry takePgn(Lines& lines) {
    Entry entry{.line = lines.peek()->number, .context = "read as PGN"};
    Movetext game;
    std::string movetext;
    const auto goesOn = [&](std::string_view text) {
        if (entry.text.empty()) return true;
        if (isTag(text) || (!game.isOpen() && startsPgn(text))) return false;
        if (!entry.facts.empty() || !lines.options.isList) return true;
        return !text.empty() && goesOnWithGame(text);
    };
    while (!game.hasResult() && lines.peek() != nullptr && goesOn(lines.peek()->text)) {
        const TextLine line = lines.take();
        std::string_view text = line.text;
        takeTags(text, entry.facts);
        if (!game.isOpen() && text.find('{') == std::string_view::npos) text = withoutComment(text);
        if (entry.text.empty()) entry.text = text;
        game.add(text);
        movetext += std::string(text) + '\n';
    }
    entry.read = std::bind_front(readMovetext, movetext);
    return entry;
}

Reading readMovetext(std::string_view text, const FormOptions& options) {
    Movetext game;
    for (const std::string_view line : split(text, "\n")) game.add(line);
    if (game.isOpen()) throw BadInput("a comment's { or a variation's ( is never closed");
    std::vector<std::string> moves;
    std::string_view ending;
    // Numbers count pairs of moves, or single ones. After a FEN they may start anywhere.
    std::optional<int> first = options.start ? std::nullopt : std::optional(1);
    for (std::string_view word : game.words) {
        if (!ending.empty()) throw BadInput(inQuotes(word) + " comes after the end of the game");
        const std::optional<int> number = takeMoveNumber(word);
        if (!first) first = number;
        const int step = number.value_or(0) - first.value_or(0);
        const auto played = std::ssize(moves);
        if (number && step != played / 2 && step != played &&
            (!options.start || step != (played + 1) / 2))
            throw BadInput("the move numbers do not fit the moves; is one missing?");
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

void checkResult(std::string_view result, Reading& reading) {
    if (!isResult(result) || result == "*") return;
    const Board& board = reading.inOwnColours();
    if (!board.isOver()) {
        reading.remark = fmt::format("the result, {}, was not reached on the board", result);
    } else if ((result == "1-0") != (board.winner() == Side::RED) ||
               (result == "0-1") != (board.winner() == Side::BLACK)) {
        throw BadInput(fmt::format("the result is given as {}, but {}", result, howItEnded(board)));
    }
}

}  // namespace connect4
