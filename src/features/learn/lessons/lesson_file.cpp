#include "features/learn/lessons/lesson_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <sstream>

#include "board/text/notation.hpp"
#include "textui/storage/fields.hpp"
#include "textui/text.hpp"

namespace connect4::embedded {
std::string_view lessons();
}  // namespace connect4::embedded

namespace connect4::learn {
namespace {

constexpr int LESSONS_VERSION = 1;
/// In characters: what fits into the menu, and beside the board of a window of 80 by 24.
constexpr std::size_t LONGEST_LESSON_NAME = 20;
constexpr std::size_t LONGEST_LESSON_TITLE = 40;
constexpr std::size_t LONGEST_LESSON_TEXT = 300;

constexpr std::string_view BETWEEN_WORDS = " \t,;";
constexpr int MAX_MOVES_OF_A_SIDE = (NUM_COLUMNS * NUM_ROWS + 1) / 2;

/// In lower case, with one space between the words.
std::string tidied(std::string_view text) {
    std::string words;
    for (const std::string_view word : split(text, BETWEEN_WORDS)) {
        words += (words.empty() ? "" : " ") + lowerCase(word);
    }
    return words;
}

std::pair<std::string, std::string> firstAndRest(std::string_view text) {
    const std::string words = tidied(text);
    const std::size_t space = std::min(words.find(' '), words.size());
    return {words.substr(0, space), std::string(trimmed(words.substr(space)))};
}

/// The number in a text that is `start` and a number.
std::optional<int> movesAfterWords(const std::string& text, std::string_view start) {
    if (!text.starts_with(start)) return std::nullopt;
    return readInteger(text.substr(start.size()), 1, MAX_MOVES_OF_A_SIDE, "the number of moves");
}

template <class Read>
auto sortedList(std::string_view text, Read read) {
    std::vector<decltype(read(text))> items;
    const std::string words = tidied(text);
    if (words == "none") return items;
    if (words.empty()) throw BadInput("the list is missing; for an empty one write \"none\"");
    for (const std::string_view word : split(words, " ")) items.push_back(read(word));
    std::ranges::sort(items);
    items.erase(std::unique(items.begin(), items.end()), items.end());
    return items;
}

std::optional<Side> sideNamed(const std::string& word) {
    if (word == "red") return Side::RED;
    if (word == "black") return Side::BLACK;
    return std::nullopt;
}

/// A method counts as a winning plan.
Idea ideaNamed(std::string_view word) {
    if (const std::optional<Idea> idea = ideaCalled(word)) return *idea;
    if (std::ranges::count(METHOD_WORDS, word, &MethodWord::word) > 0) return Idea::WINNING_PLAN;
    const auto wordOf = [](const auto& entry) { return std::string(entry.word); };
    throw BadInput(inQuotes(word) + " is not an idea: use one of " + listed(IDEAS, wordOf, ", ") +
                   ", " + listed(METHOD_WORDS, wordOf, ", "));
}

/// The moves of `text`, which must be legal after `before`.
std::vector<int> readMovesAfter(const std::vector<int>& before, std::string_view text) {
    if (trimmed(text).empty()) throw BadInput("the moves are missing");
    const std::vector<int> all = Notation().play(analysisBoard(Rules{}, before), text).moves();
    return {all.begin() + std::ssize(before), all.end()};
}

/// `3 6`, or `none`.
std::vector<int> readColumns(std::string_view text) {
    return sortedList(text, [](std::string_view word) { return Notation().readColumn(word); });
}

/// `c1 f1`, or `none`.
std::vector<Square> readSquares(std::string_view text) {
    return sortedList(text, [](std::string_view word) {
        const Square square{word.front() - 'a', word.back() - '1'};
        if (word.size() == 2 && Rules{}.contains(square)) return square;
        throw BadInput(inQuotes(word) + " is not a square: they go from a1 to g6");
    });
}

/// `double stack`.
std::vector<Idea> readIdeas(std::string_view text) {
    return sortedList(text, ideaNamed);
}

/// `red wins`, `black wins in 3` or `draw`.
claim::Result readResult(std::string_view text) {
    const auto [first, rest] = firstAndRest(text);
    if (first == "draw" && rest.empty()) return {};
    if (const std::optional<Side> winner = sideNamed(first)) {
        const std::optional<int> moves = movesAfterWords(rest, "wins in ");
        if (moves || rest == "wins") return {winner, moves};
    }
    throw BadInput(inQuotes(text) + " is not a result such as red wins, black wins in 3 or draw");
}

/// `red c1 f1`.
claim::Threats readThreats(std::string_view text) {
    const auto [first, rest] = firstAndRest(text);
    const std::optional<Side> side = sideNamed(first);
    if (!side) throw BadInput("say whose threats they are, as in \"threats: red c1 f1\"");
    return {*side, readSquares(rest)};
}

/// `3 double`.
claim::MoveIdea readMoveIdea(std::string_view text) {
    const auto [first, rest] = firstAndRest(text);
    if (rest.empty()) throw BadInput("give a column and its idea, as in \"idea: 3 double\"");
    ideaNamed(rest);  // refuses an unknown word
    return {Notation().readColumn(first), rest};
}

/// `win in 3`, `win`, `draw`, `hold for 2` or `keep the win for 2`. The puzzle has no moves yet.
Puzzle readGoal(std::string_view text) {
    using enum Puzzle::Goal;
    const std::string words = tidied(text);
    if (words == "win") return {.goal = KEEP_WIN, .playFor = Puzzle::TO_THE_END};
    if (words == "draw") return {.goal = HOLD, .playFor = Puzzle::TO_THE_END};
    if (const auto moves = movesAfterWords(words, "win in ")) return {.goal = WIN, .winIn = *moves};
    if (const auto moves = movesAfterWords(words, "hold for ")) {
        return {.goal = HOLD, .playFor = *moves};
    }
    if (const auto moves = movesAfterWords(words, "keep the win for ")) {
        return {.goal = KEEP_WIN, .playFor = *moves};
    }
    throw BadInput(inQuotes(text) +
                   " is not a goal: use win, win in N, keep the win for N, draw or hold for N");
}

/// Text that is shown as it stands.
std::string lessonText(const std::string& text, std::size_t most, const std::string& advice) {
    if (text.empty()) throw BadInput("the text is missing");
    std::string spaced = text;
    std::ranges::replace(spaced, '\t', ' ');
    std::string safe = printable(spaced, spaced.size());
    std::size_t characters = 0;
    for (std::string_view rest = safe; !rest.empty(); takeCharacter(rest)) ++characters;
    if (characters <= most) return safe;
    throw BadInput(fmt::format("the text is longer than {} characters; {}", most, advice));
}

/// A sentence keeps the quotation marks and the last comma that any other value would lose.
std::string proseOf(const Field& field) {
    const std::string& text = field.line.text;
    const bool isPadded = text.ends_with(",,") || text.ends_with(";;");
    if (isPadded || !lowerCase(text).starts_with(field.key + ':')) return field.value;
    return std::string(trimmed(std::string_view(text).substr(field.key.size() + 1)));
}

void appendText(std::string& said, const std::string& more) {
    said = lessonText(said.empty() || more.empty() ? more : said + ' ' + more, LONGEST_LESSON_TEXT,
                      "shorten it, or spread it over two steps");
}

class LessonParser {
public:
    std::vector<Lesson> parse(const std::vector<TextLine>& lines) {
        for (const Field& field : readFields(lines, "lessons", LESSONS_VERSION)) {
            const std::string& key = field.key;
            if (key == "lesson" || key == "show" || key == "play" || key == "try") endPosition();
            if (key == "lesson") endLesson();
            line_ = field.line.number;
            const bool isProse = key == "say" || key == "then" || key == "title";
            field.readWith(
                [&](const std::string& value) { read(key, isProse ? proseOf(field) : value); });
        }
        endPosition();
        endLesson();
        if (lessons_.empty()) throw BadInput("the file has no \"lesson:\" line");
        return std::move(lessons_);
    }

    std::vector<std::string> warnings;

private:
    void read(const std::string& key, const std::string& value) {
        if (key == "lesson") return beginLesson(lowerCase(value));
        if (!lesson_) throw BadInput("a lesson begins with \"lesson:\" and its name");
        if (key == "title") {
            lesson_->title = lessonText(value, LONGEST_LESSON_TITLE, "shorten it");
        } else if (key == "teaches") {
            lesson_->teaches = readIdeas(value);
        } else if (key == "solve") {
            lesson_->toSolve = readInteger(value, 1, 99, "the number to solve");
            solveLine_ = line_;
        } else if (key == "show" || key == "play" || key == "try") {
            beginPosition(key, value);
        } else if (!position_) {
            throw BadInput(inQuotes(key) +
                           " cannot stand here: expected title, teaches, solve, show or try");
        } else if (!readClaim(key, value) && !readPresentation(key, value)) {
            throw BadInput(fmt::format("{} is not part of a {}", inQuotes(key),
                                       isExercise_ ? "position to try" : "step"));
        }
    }

    void beginLesson(const std::string& name) {
        const bool isWord =
            !name.empty() && name.size() <= LONGEST_LESSON_NAME && isLetter(name.front()) &&
            std::ranges::all_of(name, [](char c) { return isLetter(c) || isDigit(c) || c == '-'; });
        if (!isWord) {
            throw BadInput(fmt::format(
                "{} is not a name: use a letter and then letters, digits or hyphens, {} at most",
                inQuotes(name), LONGEST_LESSON_NAME));
        }
        if (name == CLIMB_PART || name == OPENINGS_PART ||
            std::ranges::count(lessons_, name, &Lesson::name) > 0) {
            throw BadInput("the name " + inQuotes(name) + " is taken");
        }
        lesson_ = Lesson{.name = name};
        lessonLine_ = line_;
        solveLine_.reset();
    }

    void beginPosition(const std::string& key, const std::string& value) {
        std::vector<int> moves;
        if (key == "play") {
            if (isExercise_ || lesson_->steps.empty()) {
                throw BadInput("\"play:\" goes on from a step, and none comes just before it");
            }
            moves = lesson_->steps.back().moves;
        }
        for (const int column : readMovesAfter(moves, value)) moves.push_back(column);
        position_ = LessonPosition{line_, std::move(moves)};
        isExercise_ = key == "try";
        if (isExercise_ && position_->board().isOver()) throw BadInput("this game is already over");
    }

    bool readClaim(const std::string& key, const std::string& value) {
        const auto add = [&](auto what) {
            position_->claims.push_back({line_, std::move(what)});
            return true;
        };
        if (key == "result") return add(readResult(value));
        if (key == "right") return add(claim::RightColumns{readColumns(value)});
        if (key == "threats") return add(readThreats(value));
        if (key == "safe") return add(claim::SafeSquares{readSquares(value)});
        if (key == "idea") return add(readMoveIdea(value));
        if (key != "forced") return false;
        position_->ghosts = readMovesAfter(position_->moves, value);
        return add(claim::ForcedLine{position_->ghosts});
    }

    bool readPresentation(const std::string& key, const std::string& value) {
        if (key == "say") {
            appendText(position_->words, value);
        } else if (key == "ring" && !isExercise_) {
            position_->rings = readSquares(value);
        } else if (key == "line" && !isExercise_) {
            position_->ghosts = readMovesAfter(position_->moves, value);
        } else if (key == "goal" && isExercise_) {
            if (position_->task) throw BadInput("this position has a goal already");
            position_->task = readGoal(value);
            position_->task->moves = position_->moves;
        } else if (key == "then" && isExercise_) {
            appendText(position_->afterwards, value);
        } else {
            return false;
        }
        return true;
    }

    void endPosition() {
        if (!position_) return;
        const TextLine line{position_->line};
        if (isExercise_ && !position_->task) throw line.error("this position needs a \"goal:\"");
        if (!isExercise_ && position_->words.empty())
            throw line.error("this step needs a \"say:\"");
        (isExercise_ ? lesson_->exercises : lesson_->steps).push_back(std::move(*position_));
        position_.reset();
    }

    void endLesson() {
        if (!lesson_) return;
        const TextLine line{lessonLine_};
        if (lesson_->title.empty()) throw line.error("this lesson needs a \"title:\"");
        if (lesson_->steps.empty()) throw line.error("this lesson needs a step to \"show:\"");
        if (lesson_->exercises.empty())
            throw line.error("this lesson needs a position to \"try:\"");
        const auto tries = static_cast<int>(lesson_->exercises.size());
        if (solveLine_ && lesson_->toSolve > tries) {
            warnings.push_back(
                fmt::format("line {}: {} are to be solved, but the lesson has only {} to try",
                            *solveLine_, lesson_->toSolve, tries));
        }
        lesson_->toSolve = std::min(lesson_->toSolve, tries);
        lessons_.push_back(std::move(*lesson_));
        lesson_.reset();
    }

    std::vector<Lesson> lessons_;
    std::optional<Lesson> lesson_;
    std::optional<LessonPosition> position_;
    bool isExercise_ = false;
    std::size_t line_ = 0;
    std::size_t lessonLine_ = 0;
    std::optional<std::size_t> solveLine_;
};

/// Without an editor's hidden files and backups, and without a pipe that would never end.
std::vector<std::filesystem::path> lessonFilesIn(const std::filesystem::path& folder) {
    std::vector<std::filesystem::path> paths;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        const std::string name = entry.path().filename().string();
        std::error_code unknown;
        if (!name.starts_with('.') && !name.ends_with('~') && entry.is_regular_file(unknown)) {
            paths.push_back(entry.path());
        }
    }
    std::ranges::sort(paths);
    return paths;
}

}  // namespace

std::vector<Lesson> parseLessons(const std::vector<TextLine>& lines) {
    return LessonParser().parse(lines);
}

std::vector<Lesson> loadLessons(const std::filesystem::path& path,
                                const std::function<void(const std::string&)>& warn) {
    LessonParser parser;
    std::vector<Lesson> lessons =
        readFile(path, [&](const std::vector<TextLine>& lines) { return parser.parse(lines); });
    for (Lesson& lesson : lessons) lesson.source = shown(path);
    if (!warn) return lessons;
    for (const std::string& warning : parser.warnings) warn(shown(path) + ": " + warning);
    for (const Lesson& lesson : lessons) {
        if (std::ranges::count(builtInLessons(), lesson.name, &Lesson::name) == 0) continue;
        warn(fmt::format(
            "{}: the name {} is taken by a built-in lesson, so the course would skip this one",
            shown(path), inQuotes(lesson.name)));
    }
    return lessons;
}

const std::vector<Lesson>& builtInLessons() {
    static const std::vector<Lesson> LESSONS = [] {
        std::istringstream text{std::string(embedded::lessons())};
        return parseLessons(readContentLines(text));
    }();
    return LESSONS;
}

std::vector<Lesson> allLessons(const std::filesystem::path& stateFolder,
                               const std::function<void(const std::string&)>& onDamage) {
    std::vector<Lesson> lessons = builtInLessons();
    const auto orReport = [&](const auto& find) -> decltype(find()) {
        try {
            return find();
        } catch (const std::runtime_error& error) {
            onDamage(printable(error.what(), LONGEST_LESSON_TEXT * 2));
            return {};
        }
    };
    const std::filesystem::path folder = stateFolder / "lessons";
    std::error_code unknown;
    if (stateFolder.empty() || !std::filesystem::exists(folder, unknown)) return lessons;
    for (const std::filesystem::path& path : orReport([&] { return lessonFilesIn(folder); })) {
        for (Lesson& lesson : orReport([&] { return loadLessons(path); })) {
            if (std::ranges::count(lessons, lesson.name, &Lesson::name) > 0) {
                onDamage(
                    fmt::format("{}: the name {} is taken", shown(path), inQuotes(lesson.name)));
            } else {
                lessons.push_back(std::move(lesson));
            }
        }
    }
    return lessons;
}

}  // namespace connect4::learn
