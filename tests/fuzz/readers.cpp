#include "fuzz/readers.hpp"

#include <nlohmann/json.hpp>

#include "board/text/words.hpp"
#include "features/learn/lessons/lesson_check.hpp"
#include "features/online/party.hpp"
#include "support/program.hpp"
#include "features/learn/course_progress.hpp"
#include "features/online/friend_file.hpp"
#include "textui/storage/game_file.hpp"
#include "features/formats/game_input.hpp"
#include "features/arena/tournament/games_file.hpp"
#include "features/learn/lessons/lesson_file.hpp"
#include "features/learn/puzzles/puzzle_progress.hpp"
#include "features/learn/record/review_cache.hpp"
#include "features/arena/tournament/roster.hpp"
#include "textui/terminal/plain/pictures.hpp"

using namespace connect4;

namespace {

void promise(bool holds, const std::string& what) {
    if (!holds) throw std::logic_error("broken promise: " + what);
}

void promiseSafeToShow(const std::string& text) {
    for (const std::string_view line : split(text, "\n")) {
        promise(printable(line, line.size()) == line, "no control codes");
    }
}

std::vector<TextLine> contentLinesOf(const std::string& bytes) {
    std::istringstream in(bytes);
    return readContentLines(in);
}

/// A reader may refuse, with a message. What it accepts must be written and read back the same.
template <class Read, class Write>
void checkRoundTrip(const std::string& bytes, Read read, Write write) {
    std::string written;
    try {
        written = write(read(contentLinesOf(bytes)));
    } catch (const BadInput& refusal) {
        promiseSafeToShow(refusal.what());
        return;
    }
    promise(write(read(contentLinesOf(written))) == written, "a round trip");
}

/// Parsing flags would take a hundred times as long as reading the input.
Output runCommand(int (*command)(const Options&, const Console&), Options options,
                  const std::string& input) {
    options.threads = 1;
    options.moveTime = 1;
    options.hash = 1;
    WholeInput text(input);
    std::istream in(&text);
    std::ostringstream out;
    std::ostringstream err;
    const int status = command(options, {in, out, err});
    return {status, out.str(), err.str()};
}

void checkPositions(const std::string& bytes) {
    Options options;
    options.player = "random:1";
    options.columns = bytes.size() % 3 == 0 ? 12 : 7;
    options.solve.check = bytes.size() % 5 == 0;
    options.json = bytes.size() % 2 == 0;
    const Output output = runCommand(moveCommand, options, bytes);
    promise(output.status <= 1, "an exit status of 0 or 1");
    promiseSafeToShow(output.out + output.err);
    for (const std::string_view line : split(output.out, "\n")) {
        promise(!options.json || nlohmann::json::accept(line), "valid JSON");
    }
}

/// Whatever is read as one position reads back the same from its name, and from its picture.
void checkOnePosition(const std::string& bytes) {
    ReadingOptions options{analysisBoard(bytes.size() % 7 == 0 ? Rules(10, 4) : Rules{})};
    std::optional<Board> board;
    try {
        const GameInput input = readOneGame(bytes, options);
        for (const std::string& note : input.notes()) promiseSafeToShow(note);
        board = input.reading.board;
    } catch (const BadInput& refusal) {
        promiseSafeToShow(refusal.what());
        return;
    }
    options.empty = analysisBoard(board->rules());
    const Board named = readOneGame(nameOfPosition(*board, false), options).reading.board;
    promise(nameOfPosition(named, false) == nameOfPosition(*board, false),
            "a name that reads back");
    const std::string picture =
        drawGrid(*board, Notation(board->rules())) + nameOf(board->sideToMove()) + " to move\n";
    promise(readOneGame(picture, options).reading.board.grid() == board->grid(),
            "a picture that reads back");
}

std::string gamesRewritten(const std::string& bytes) {
    std::istringstream in(bytes);
    std::string games;
    const GamesHeader header = readGames(in, [&](const ScheduledGame& game) {
        promise(game.record.isOver() && game.record.given <= game.record.moves.size(),
                "a whole game");
        promiseSafeToShow(game.record.forfeit);
        games += lineOfGame(game);
    });
    for (const PlayerSpec& player : header.players) {
        promise(player.needsConsent == player.isOutside(), "no command runs unasked");
        promiseSafeToShow(player.toString());
    }
    return textOfHeader(header) + games;
}

/// The players of a roster must come back from the file of their games, or it could not resume.
std::string rosterAsHeader(const std::string& bytes) {
    std::istringstream in(bytes);
    GamesHeader header{.players = readRoster(in, {})};
    header.players.push_back(header.players.front());
    header.players.resize(std::min(header.players.size(), MOST_ENTRANTS));
    return textOfHeader(header);
}

void checkAsGames(const std::string& bytes, std::string (*rewrite)(const std::string&)) {
    std::string written;
    try {
        written = rewrite(bytes);
    } catch (const BadInput& refusal) {
        promiseSafeToShow(refusal.what());
        return;
    }
    promise(gamesRewritten(written) == written, "a round trip");
}

/// Whatever is accepted can be shown, and its claims are proven or refused.
void checkLessons(const std::string& bytes) {
    static const Engine ENGINE({.hashMegabytes = 1});
    try {
        for (const CourseLesson& lesson : parseLessons(contentLinesOf(bytes))) {
            promiseSafeToShow(lesson.name + lesson.title);
            for (const LessonPosition& step : lesson.steps) promiseSafeToShow(step.words);
            for (const LessonPosition& exercise : lesson.exercises) {
                promise(exercise.task && !exercise.task->board().isOver(), "a position to play");
                promiseSafeToShow(exercise.words + exercise.afterwards);
            }
            checkLesson(lesson, ENGINE, {std::chrono::milliseconds(1)});
        }
    } catch (const BadInput& refusal) {
        promiseSafeToShow(refusal.what());
    }
}

void checkParty(friends::Party& party, friends::Time now) {
    using friends::Entry;
    for (const friends::Notice& notice : party.takeNotices()) promiseSafeToShow(notice.text);
    promiseSafeToShow(party.takeOutput() + party.standing().friendName);
    promise(party.offers().size() <= 4 && party.standing().wishes.size() <= 6, "bounded memory");
    if (!party.standing().hasMet()) return;
    const std::string stored = textOfMeeting({"127.0.0.1:1", "code", party.standing()});
    promise(parseMeeting(contentLinesOf(stored)).standing.ledger.entries() ==
                party.standing().ledger.entries(),
            "a meeting that reads back");
    const GameRecord game = party.standing().record();
    const GameRecord read = parseGame(contentLinesOf(textOfGame(game)));
    promise(read.result() == game.result() && read.hasFriend() && read.onlyPerson(),
            "a game between two people");

    // An obliging person leads the lines deeper.
    if (!party.offers().empty()) party.wish(Entry(party.offers().front()), now);
    const std::vector<int> columns = party.standing().ledger.board().legalColumns();
    if (!columns.empty())
        party.wish({Entry::Kind::MOVE, party.standing().role, columns.front()}, now);
}

/// The bytes come from a friend: from a guest if they begin as one does, and else from a host.
void checkFriend(const std::string& bytes) {
    using namespace friends;
    const std::vector<std::string> lines = LineCutter().feed(bytes);
    Refusal refusal{};
    const std::optional<Hello> hello = readHello(lines.empty() ? "" : lines.front(), refusal);
    const Terms terms{7, Rules(5, 4, 3), Side::RED, {Millis(9000), Millis(100)}};
    Party party(hello ? Standing{Role::HOST, "Me", "", Ledger(terms)}
                      : Standing{Role::GUEST, "Me"});
    Time now{std::chrono::hours(1)};
    hello ? party.admit(*hello, now) : party.knock("code", now);
    for (const std::string& line : lines) {
        now += Millis(10 * line.size());
        try {
            party.receive(line, now);
        } catch (const BadInput& breach) {
            promiseSafeToShow(breach.what());
            hello ? party.admit(*hello, now) : party.knock("code", now);
        } catch (const Refused&) {
            party.knock("code", now);
        }
        party.tick(now);
        checkParty(party, now);
    }
}

void checkAnswers(const std::string& bytes) {
    // `save` and `load` must stay in the sandbox, and no socket may be opened.
    std::istringstream in(bytes);
    LineReader reader(in);
    while (const std::optional<TextLine> line = reader.next()) {
        const std::string lower = lowerCase(line->text);
        if (lower.find_first_of("/@j") != std::string::npos || countOf(lower, "host") > 0) return;
    }
    const Output output = runCommand(menuCommand, {}, bytes);
    promise(output.status == 0, "a clean exit, not " + output.err);
    promiseSafeToShow(output.out + output.err);
    for (const auto& entry : fs::directory_iterator(".")) fs::remove_all(entry);
}

}  // namespace

void checkReader(const std::string& reader, const std::string& bytes) {
    if (reader == "positions" || reader == "tables") {
        checkPositions(bytes);
    } else if (reader == "drawn-board" || reader == "arrays" || reader == "json" ||
               reader == "scores") {
        checkOnePosition(bytes);
    } else if (reader == "saved-game") {
        checkRoundTrip(bytes, parseGame, textOfGame);
    } else if (reader == "reviews") {
        checkRoundTrip(bytes, parseReviews, textOfReviews);
    } else if (reader == "games") {
        checkAsGames(bytes, gamesRewritten);
    } else if (reader == "roster") {
        checkAsGames(bytes, rosterAsHeader);
    } else if (reader == "puzzle-progress") {
        checkRoundTrip(bytes, PuzzleProgress::parse, std::mem_fn(&PuzzleProgress::toText));
    } else if (reader == "course-progress") {
        checkRoundTrip(bytes, CourseProgress::parse, std::mem_fn(&CourseProgress::toText));
    } else if (reader == "friend") {
        checkFriend(bytes);
    } else if (reader == "meeting") {
        checkRoundTrip(bytes, parseMeeting, textOfMeeting);
    } else if (reader == "lessons") {
        checkLessons(bytes);
    } else {
        promise(reader == "answers", "a known reader");
        checkAnswers(bytes);
    }
}
