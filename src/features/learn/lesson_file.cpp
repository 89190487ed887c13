// Reads a file of lessons, and proves what it claims.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <set>
#include <sstream>

#include "features/learn/lesson.hpp"
#include "player/board_shape.hpp"
#include "player/search/threats.hpp"
#include "textui/storage/files.hpp"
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

constexpr int MAX_MOVES_OF_A_SIDE = (NUM_COLUMNS * NUM_ROWS + 1) / 2;

/// A lesson can name two of the coach's methods, as well as its ideas.
std::optional<Plan::Kind> methodCalled(std::string_view word) {
    if (word == "wait") return Plan::Kind::WAIT;
    return word == "on-top" ? std::optional(Plan::Kind::PAIR) : std::nullopt;
}

/// In lower case, with one space between the words.
std::string tidied(std::string_view text) {
    return lowerCase(fmt::to_string(fmt::join(split(text, " \t,;"), " ")));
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

/// Reads each word of a list, which is `none` if it is empty. The result is sorted.
template <class Read>
auto readList(std::string_view text, Read read) {
    const std::string words = tidied(text);
    if (words.empty()) throw BadInput("the list is missing; for an empty one write \"none\"");
    std::set<decltype(read(text))> items;
    if (words != "none") {
        for (const std::string_view word : split(words, " ")) items.insert(read(word));
    }
    return std::vector(items.begin(), items.end());
}

std::optional<Side> sideNamed(const std::string& word) {
    if (word == "red") return Side::RED;
    if (word == "black") return Side::BLACK;
    return std::nullopt;
}

/// A method counts as a winning plan.
Idea readIdea(std::string_view word) {
    if (const std::optional<Idea> idea = ideaCalled(word)) return *idea;
    if (methodCalled(word)) return Idea::WINNING_PLAN;
    throw BadInput(fmt::format("{} is not an idea: use one of {}, wait or on-top", inQuotes(word),
                               listed(IDEAS, std::mem_fn(&IdeaNames::word), ", ")));
}

/// The moves of `text`, which must be legal after `before`.
std::vector<int> readMovesAfter(const std::vector<int>& before, std::string_view text) {
    if (trimmed(text).empty()) throw BadInput("the moves are missing");
    const std::vector<int> all = Notation().play(analysisBoard(Rules{}, before), text).moves();
    return {all.begin() + std::ssize(before), all.end()};
}

/// `c1 f1`, or `none`.
std::vector<Square> readSquares(std::string_view text) {
    return readList(text, [](std::string_view word) {
        const Square square{word.front() - 'a', word.back() - '1'};
        if (word.size() == 2 && Rules{}.contains(square)) return square;
        throw BadInput(inQuotes(word) + " is not a square: they go from a1 to g6");
    });
}

/// `red c1 f1`.
std::pair<Side, std::vector<Square>> readThreats(std::string_view text) {
    const auto [first, rest] = firstAndRest(text);
    const std::optional<Side> side = sideNamed(first);
    if (!side) throw BadInput("say whose threats they are, as in \"threats: red c1 f1\"");
    return {*side, readSquares(rest)};
}

/// `1c3 xd2 +g1`, or `none`.
Diagram readMarks(std::string_view text) {
    std::vector<std::string> rows = rowsOf({});
    for (const std::string& word : readList(text, [](auto each) { return std::string(each); })) {
        if (word.size() != 3 || Diagram::SYMBOLS.find(word.front()) >= Diagram::NO_MARK) {
            throw BadInput(inQuotes(word) + " is not a mark and a square, such as 1c3, +g1 or xd2");
        }
        const Square square = readSquares(word.substr(1)).front();
        rows[NUM_ROWS - 1 - square.row][square.column] = word.front();
    }
    return readDiagram(rows);
}

/// `win in 3`, `win`, `draw`, `hold for 2` or `keep the win for 2`. The puzzle has no moves yet.
Puzzle readGoal(std::string_view text) {
    using enum Puzzle::Goal;
    const std::string words = tidied(text);
    if (words == "win") return {.goal = KEEP_WIN, .length = Puzzle::TO_THE_END};
    if (words == "draw") return {.goal = HOLD, .length = Puzzle::TO_THE_END};
    for (const auto& [start, goal] :
         {std::pair("win in ", WIN), {"hold for ", HOLD}, {"keep the win for ", KEEP_WIN}}) {
        if (const auto moves = movesAfterWords(words, start))
            return {.goal = goal, .length = *moves};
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

void requireFreeName(const std::string& name, const std::vector<Lesson>& earlier) {
    const bool isWord =
        !name.empty() && name.size() <= LONGEST_LESSON_NAME && isLetter(name.front()) &&
        std::ranges::all_of(name, [](char c) { return isLetter(c) || isDigit(c) || c == '-'; });
    if (!isWord) {
        throw BadInput(fmt::format(
            "{} is not a name: use a letter and then letters, digits or hyphens, {} at most",
            inQuotes(name), LONGEST_LESSON_NAME));
    }
    if (name == CLIMB_PART || name == OPENINGS_PART ||
        std::ranges::count(earlier, name, &Lesson::name) > 0) {
        throw BadInput("the name " + inQuotes(name) + " is taken");
    }
}

/// Reads a line that follows a `show`, a `play` or a `try`.
void readPositionLine(const Field& field, bool isTry, LessonPosition& position) {
    const auto& [line, key, value] = field;
    static const std::set<std::string> CLAIMS{"result", "right", "threats", "safe",
                                              "forced", "idea",  "diagram"};
    if (CLAIMS.contains(key)) position.claims.push_back(field);
    if (key == "say") {
        appendText(position.words, proseOf(field));
    } else if (key == "then" && isTry) {
        appendText(position.afterwards, proseOf(field));
    } else if (key == "goal" && isTry) {
        if (position.task) throw BadInput("this position has a goal already");
        position.task = readGoal(value);
        position.task->moves = position.moves;
    } else if (key == "safe" || (key == "ring" && !isTry)) {
        std::ranges::copy(readSquares(value), std::back_inserter(position.marks.rings));
    } else if (key == "forced" || (key == "line" && !isTry)) {
        position.ghosts = readMovesAfter(position.moves, value);
    } else if (key == "diagram") {
        const Board board = position.board();
        if (board.isOver() || board.sideToMove() != Side::RED)
            throw BadInput("a diagram needs Red to move");
        position.diagram = readMarks(value);
        position.marks.marks = marksOf(*position.diagram, board);
    } else if (key == "threats") {
        const auto [side, squares] = readThreats(value);
        for (const Square square : squares) position.marks.threats.push_back({square, side});
    } else if (!CLAIMS.contains(key)) {
        throw BadInput(fmt::format("{} is not part of a {}", inQuotes(key),
                                   isTry ? "position to try" : "step"));
    }
}

/// Reads a line that follows a `lesson`. `isTry` says which list the latest position is in.
void readLessonLine(const Field& field, bool& isTry, Lesson& lesson) {
    const auto& [line, key, value] = field;
    if (key == "title") {
        lesson.title = lessonText(proseOf(field), LONGEST_LESSON_TITLE, "shorten it");
    } else if (key == "teaches") {
        lesson.teaches = readList(value, readIdea);
    } else if (key == "solve") {
        lesson.solve = readInteger(value, 1, 99, "the number to solve");
    } else if (key == "show" || key == "play" || key == "try") {
        if (key == "play" && (isTry || lesson.steps.empty())) {
            throw BadInput("\"play:\" goes on from a step, and none comes just before it");
        }
        LessonPosition position{line,
                                key == "play" ? lesson.steps.back().moves : std::vector<int>{}};
        for (const int move : readMovesAfter(position.moves, value)) position.moves.push_back(move);
        isTry = key == "try";
        if (isTry && position.board().isOver()) throw BadInput("this game is already over");
        (isTry ? lesson.exercises : lesson.steps).push_back(position);
    } else if (auto& positions = isTry ? lesson.exercises : lesson.steps; !positions.empty()) {
        readPositionLine(field, isTry, positions.back());
    } else {
        throw BadInput(inQuotes(key) +
                       " cannot stand here: expected title, teaches, solve, show or try");
    }
}

/// `start` is the line on which the lesson begins.
void requireAllParts(const Lesson& lesson, const TextLine& start) {
    for (const LessonPosition& step : lesson.steps) {
        if (step.words.empty()) throw step.line.error("this step needs a \"say:\"");
    }
    for (const LessonPosition& exercise : lesson.exercises) {
        if (!exercise.task) throw exercise.line.error("this position needs a \"goal:\"");
        if (exercise.diagram && exercise.task->length != Puzzle::TO_THE_END) {
            throw exercise.line.error("a diagram is played to the end, so it needs \"goal: win\"");
        }
    }
    if (lesson.title.empty()) throw start.error("this lesson needs a \"title:\"");
    if (lesson.steps.empty()) throw start.error("this lesson needs a step to \"show:\"");
    if (lesson.exercises.empty()) throw start.error("this lesson needs a position to \"try:\"");
}

/// Without an editor's hidden files and backups, and without a pipe that would never end.
std::vector<std::filesystem::path> lessonFilesIn(const std::filesystem::path& folder,
                                                 std::error_code& error) {
    std::vector<std::filesystem::path> paths;
    for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
        const std::string name = entry.path().filename().string();
        if (!name.starts_with('.') && !name.ends_with('~') && entry.is_regular_file(error)) {
            paths.push_back(entry.path());
        }
    }
    std::ranges::sort(paths);
    return paths;
}

/// Throws BadInput, with the truth, if the lists differ.
template <class Item, class Name>
void requireList(const std::string& what, const std::vector<Item>& truth,
                 const std::vector<Item>& claimed, Name name) {
    const auto text = [&](const std::vector<Item>& items) {
        std::string words;
        for (const Item& item : items) words += ' ' + name(item);
        return items.empty() ? " none" : words;
    };
    if (truth != claimed) throw BadInput(what + " are" + text(truth) + ", not" + text(claimed));
}

/// The empty squares that can be filled with nobody playing on or under a threat.
std::vector<Square> safeSquaresOf(const Board& board) {
    const auto isThreat = [&](Square square) {
        return board.rules().contains(square) &&
               (board.wouldWin(Side::RED, square) || board.wouldWin(Side::BLACK, square));
    };
    std::vector<Square> safe;
    for (const int column : board.legalColumns()) {
        for (int row = board.height(column); row < board.rules().rows(); ++row) {
            if (isThreat({column, row}) || isThreat({column, row + 1})) break;
            safe.push_back({column, row});
        }
    }
    return safe;
}

/// Every second move must block a win, and have no win of its own to take.
void checkForcedLine(Board board, const std::vector<int>& line) {
    for (std::size_t i = 0; i < line.size(); board.drop(line[i++])) {
        const bool canWin = !playableThreatsOf(board, board.sideToMove()).empty();
        if (i % 2 == 0 || (!canWin && firstBlockAmong(board, {line[i]}))) continue;
        throw BadInput(fmt::format("move {} of the line, in column {}, is not a forced block",
                                   i + 1, line[i] + 1));
    }
}

/// `red wins`, `black wins in 3` or `draw`.
void checkResult(const Board& board, const std::string& text, const Engine& engine,
                 const SearchLimits& limits) {
    const auto [first, rest] = firstAndRest(text);
    const std::optional<Side> claimed = sideNamed(first);
    const std::optional<int> moves = movesAfterWords(rest, "wins in ");
    if (claimed ? !moves && rest != "wins" : tidied(text) != "draw") {
        throw BadInput(inQuotes(text) +
                       " is not a result such as red wins, black wins in 3 or draw");
    }
    std::optional<Side> winner = board.winner();
    int length = 0;
    if (!board.isOver()) {
        const int score =
            provenOrThrow(moves ? engine.solve(board, limits) : engine.solveWeakly(board, limits));
        if (score != 0) winner = score > 0 ? board.sideToMove() : opponentOf(board.sideToMove());
        if (winner && moves) length = movesToWin(score, board.emptySquares());
    }
    if (winner == claimed && moves.value_or(0) == length) return;
    if (!winner) throw BadInput("with best play it is a draw");
    throw BadInput(fmt::format("with best play {} wins{}", nameOf(*winner),
                               moves ? fmt::format(" in {}", length) : ""));
}

/// Whether the idea is true of a move that has this outcome, though the coach may name another.
bool fitsIdea(const std::string& word, const Board& board, int column, Outcome outcome) {
    const Side mover = board.sideToMove();
    const Board next = board.after(column);
    const auto fallsToMover = [&](Square threat) { return rowFallsTo(board, mover, threat.row); };
    if (word == "plan") return outcome == Outcome::WIN;
    if (word == "hold") return outcome == Outcome::DRAW;
    if (word == "parity") {
        return outcome == Outcome::WIN && std::ranges::any_of(threatsOf(next, mover), fallsToMover);
    }
    if (word == "stop")
        return !threatenedLine(board).empty() && !next.isOver() && !hasForcingWin(next);
    const auto plan = outcome == Outcome::LOSS ? std::nullopt : findPlan(board, {column}, outcome);
    return plan && plan->kind == (word == "stack" ? Plan::Kind::FILL : methodCalled(word));
}

/// `3 double`.
void checkIdea(const Board& board, const std::string& text, const Engine& engine,
               const SearchLimits& limits) {
    const auto [first, word] = firstAndRest(text);
    if (word.empty()) throw BadInput("give a column and its idea, as in \"idea: 3 double\"");
    const Idea claimed = readIdea(word);
    const int column = Notation().readColumn(first);
    if (!board.isLegal(column)) throw BadInput(Notation().whyIllegal(board, column));
    if (immediateReason(board, column).idea == claimed) return;

    const Outcome outcome = outcomeOfMove(board, column, engine, limits);
    if (fitsIdea(word, board, column, outcome)) return;
    const Reason reason = explainMove(board, column, {static_cast<int>(outcome)}, engine, limits);
    if (namesOf(reason.idea).word == word) return;
    throw BadInput(fmt::format(
        "in column {} the coach sees {}, not {}", column + 1,
        reason.idea == Idea::NONE ? "no simple idea" : namesOf(reason.idea).word, word));
}

/// Red is to move. `seen` has the positions after its moves that need no second look.
void checkDiagram(const Diagram& diagram, const Board& board, std::set<std::string>& seen) {
    for (const int column : moveOf(diagram, board).columns) {
        const Board next = board.after(column);
        if (next.isOver() || !seen.insert(discsByColumn(next, false)).second) continue;
        for (const int reply : next.legalColumns()) {
            const Board answered = next.after(reply);
            if (answered.isOver()) {
                throw BadInput("the diagram does not win the game " +
                               Notation().moves(answered.moves()));
            }
            checkDiagram(diagram, answered, seen);
        }
    }
}

/// The columns that the position's diagram gives, or that reach its goal, or else keep its result.
std::vector<int> rightColumnsOf(const LessonPosition& position, const Engine& engine,
                                const SearchLimits& limits) {
    const Board board = position.board();
    if (board.isOver()) return {};
    if (position.diagram) return moveOf(*position.diagram, board).columns;
    const int result = position.task ? 0 : provenOrThrow(engine.solveWeakly(board, limits));
    std::vector<int> columns = board.legalColumns();
    std::erase_if(columns, [&](int column) {
        return position.task
                   ? !keepsGoal(*position.task, board, column, engine, limits)
                   : outcomeOfMove(board, column, engine, limits) < outcomeOfScore(result);
    });
    return columns;
}

void checkClaim(const Field& claim, const LessonPosition& position, const Engine& engine,
                const SearchLimits& limits) {
    const auto& [line, key, value] = claim;
    const Board board = position.board();
    if (key == "result") return checkResult(board, value, engine, limits);
    if (key == "idea") return checkIdea(board, value, engine, limits);
    if (std::set<std::string> seen; key == "diagram")
        return checkDiagram(readMarks(value), board, seen);
    if (key == "forced") return checkForcedLine(board, readMovesAfter(position.moves, value));
    if (key == "right") {
        const auto claimed = readList(value, [](auto word) { return Notation().readColumn(word); });
        requireList("the right columns", rightColumnsOf(position, engine, limits), claimed,
                    [](int column) { return Notation().column(column); });
    } else if (key == "safe") {
        requireList("the safe squares", safeSquaresOf(board), readSquares(value), Notation::square);
    } else {
        const auto [side, squares] = readThreats(value);
        requireList(nameOf(side) + "'s threats", threatsOf(board, side), squares, Notation::square);
    }
}

void checkPosition(const LessonPosition& position, const Engine& engine,
                   const SearchLimits& limits) {
    TextLine line = position.line;
    try {
        if (position.task && rightColumnsOf(position, engine, limits).empty()) {
            throw BadInput("no move reaches this position's goal against the best defence");
        }
        for (const Field& claim : position.claims) {
            line = claim.line;
            checkClaim(claim, position, engine, limits);
        }
    } catch (const BadInput& falsehood) {
        throw line.error(falsehood.what());
    } catch (const OutOfTime& error) {
        throw line.error(error.what());
    }
}

}  // namespace

std::vector<Lesson> parseLessons(const std::vector<TextLine>& lines) {
    std::vector<Lesson> lessons;
    TextLine start;
    bool isTry = false;
    for (const Field& field : readFields(lines, "lessons", LESSONS_VERSION)) {
        if (field.key == "lesson") {
            if (!lessons.empty()) requireAllParts(lessons.back(), start);
            field.readWith(
                [&](const std::string& name) { requireFreeName(lowerCase(name), lessons); });
            lessons.push_back({lowerCase(field.value)});
            start = field.line;
        } else if (lessons.empty()) {
            throw field.line.error("a lesson begins with \"lesson:\" and its name");
        } else {
            field.readWith(
                [&](const std::string&) { readLessonLine(field, isTry, lessons.back()); });
        }
    }
    if (lessons.empty()) throw BadInput("the file has no \"lesson:\" line");
    requireAllParts(lessons.back(), start);
    return lessons;
}

std::vector<Lesson> loadLessons(const std::filesystem::path& path) {
    std::vector<Lesson> lessons = readFile(path, parseLessons);
    for (Lesson& lesson : lessons) lesson.source = shown(path);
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
    const std::filesystem::path folder = stateFolder / "lessons";
    if (stateFolder.empty() || !fileExists(folder)) return lessons;
    std::error_code unreadable;
    for (const std::filesystem::path& path : lessonFilesIn(folder, unreadable)) {
        try {
            for (const Lesson& lesson : loadLessons(path)) {
                if (std::ranges::count(lessons, lesson.name, &Lesson::name) == 0) {
                    lessons.push_back(lesson);
                } else {
                    onDamage(lesson.source + ": the name " + inQuotes(lesson.name) + " is taken");
                }
            }
        } catch (const std::runtime_error& error) {
            onDamage(error.what());
        }
    }
    if (unreadable) onDamage(shown(folder) + ": " + unreadable.message());
    return lessons;
}

void checkLesson(const Lesson& lesson, const Engine& engine, const SearchLimits& limits) {
    try {
        for (const LessonPosition& step : lesson.steps) checkPosition(step, engine, limits);
        for (const LessonPosition& each : lesson.exercises) checkPosition(each, engine, limits);
    } catch (const BadInput& error) {
        throw lesson.source.empty() ? error : error.within(lesson.source);
    }
}

}  // namespace connect4::learn
