#include "features/learn/lesson.hpp"

#include <set>

#include "features/learn/learner.hpp"
#include "player/search/threats.hpp"
#include "support/naive_game.hpp"
#include "textui/phrases.hpp"

namespace {

std::vector<Lesson> lessonsIn(const std::string& text) {
    std::istringstream in(text);
    return parseLessons(readContentLines(in));
}

/// The lines given start at line 4.
std::string lessonWith(const std::string& lines) {
    return "connect4 lessons 1\nlesson: a\ntitle: A\n" + lines +
           "\nshow: 4\nsay: Look.\ntry: 414141\ngoal: win\n";
}

}  // namespace

TEST_CASE("The solver proves every position and claim of the built-in lessons") {
    const Engine engine({.hashMegabytes = 8});
    REQUIRE(builtInLessons().size() == 17);
    std::set<std::vector<int>> set;
    for (const Lesson& lesson : builtInLessons()) {
        INFO(lesson.name);
        CHECK_NOTHROW(checkLesson(lesson, engine));
        CHECK(std::ssize(lesson.exercises) == 3 * lesson.toSolve());
        for (const LessonPosition& exercise : lesson.exercises) {
            INFO("line " << exercise.line.number);
            CHECK(set.insert(exercise.moves).second);
            CHECK(!exercise.claims.empty());
        }
    }
}

TEST_CASE("A naive search agrees with the right columns of the lessons' endings") {
    constexpr int MAX_EMPTY_SQUARES = 11;
    int endings = 0;
    for (const Lesson& lesson : builtInLessons()) {
        for (const LessonPosition& exercise : lesson.exercises) {
            if (exercise.diagram || exercise.board().emptySquares() > MAX_EMPTY_SQUARES) continue;
            NaiveGame::Memo memo;
            std::vector<int> right = exercise.board().legalColumns();
            std::erase_if(right, [&](int column) {
                NaiveGame game(Rules{}, exercise.moves);
                game.drop(column);
                return -game.score(memo) < exercise.task.value().scoreNeeded();
            });
            CHECK(exercise.claims.front().value == describeLine(right, Notation()));
            ++endings;
        }
    }
    CHECK(endings >= 10);
}

TEST_CASE("In the lesson on building, a quiet move is followed by an odd threat") {
    const Engine engine({.hashMegabytes = 8});
    for (const LessonPosition& exercise : lessonCalled("build-odd").exercises) {
        INFO("line " << exercise.line.number);
        const Puzzle& task = exercise.task.value();
        Board board = task.board().after(Notation().readColumn(exercise.claims.front().value));
        CHECK(threatsOf(board, Side::RED).empty());
        board.drop(stubbornMoves(board, task.scoreNeeded(), 0, engine).front());
        for (const int column : board.legalColumns()) {
            if (!keepsGoal(task, board, column, engine, {})) continue;
            CHECK(std::ranges::any_of(threatsOf(board.after(column), Side::RED), [](Square threat) {
                return threat.row == 2 || threat.row == 4;
            }));
        }
    }
}

TEST_CASE("Each idea that the coach names has a lesson") {
    for (int idea = 0; idea < static_cast<int>(Idea::NONE); ++idea) {
        CHECK(std::ranges::any_of(builtInLessons(), [&](const Lesson& lesson) {
            return std::ranges::count(lesson.teaches, static_cast<Idea>(idea)) > 0;
        }));
    }
}

TEST_CASE("A false claim is refused with its line and the truth") {
    const Engine engine({.hashMegabytes = 1});
    const auto refusalOf = [&](const std::string& lines) -> std::string {
        try {
            checkLesson(lessonsIn(lessonWith(lines)).front(), engine);
            return "none";
        } catch (const BadInput& error) {
            return error.what();
        }
    };
    const auto ofStep = [&](const std::string& moves, const std::string& claimed) {
        return refusalOf("show: " + moves + "\nsay: Look.\n" + claimed);
    };
    CHECK(ofStep("4455", "result: red wins in 2") == "none");
    CHECK(ofStep("4455", "result: draw") == "line 6: with best play Red wins");
    CHECK(ofStep("4455", "result: red wins in 3") == "line 6: with best play Red wins in 2");
    CHECK(ofStep("3", "result: black wins") == "line 6: with best play it is a draw");
    CHECK(ofStep("4141414", "result: black wins") == "line 6: with best play Red wins");
    CHECK(ofStep("start", "right: 3 4") == "line 6: the right columns are 4, not 3 4");
    CHECK(ofStep("445653554445247522222177", "diagram: 1g4") == "none");
    CHECK_THAT(ofStep("445653554445247522222177", "diagram: none"),
               has("line 6: the diagram does not win the game 4456535544452475222221773"));
    CHECK(ofStep("44553", "threats: red b1") == "line 6: Red's threats are b1 f1, not b1");
    CHECK(ofStep("44553", "threats: black b1") == "line 6: Black's threats are none, not b1");
    CHECK(ofStep("4214565547426332254452353332177", "safe: a3 g4 g5 g6") ==
          "line 6: the safe squares are g4 g5 g6, not a3 g4 g5 g6");
    CHECK(ofStep("4455", "idea: 3 stack") ==
          "line 6: in column 3 the coach sees double, not stack");
    CHECK_THAT(ofStep("4455", "idea: 3 on-top"), has("not on-top"));
    // Release 1 accepted this, where quiet moves are needed before the threat wins.
    CHECK(ofStep("574632555444646663323", "idea: 4 parity") == "none");
    CHECK_THAT(ofStep("4455", "idea: 1 parity"), has("not parity"));
    CHECK_THAT(ofStep("444444", "idea: 4 block"), has("line 6: column 4 is full"));
    CHECK(ofStep("4455", "forced: 3 7 2") ==
          "line 6: move 2 of the line, in column 7, is not a forced block");
    CHECK_THAT(refusalOf("try: 4455\ngoal: win in 1"), has("line 4: no move reaches"));
    CHECK_THAT(refusalOf("try: 4\ngoal: draw"), has("line 4: no move reaches"));
    CHECK(refusalOf("try: 4455\ngoal: win in 2\nright: 3 4 5 6") ==
          "line 6: the right columns are 3 6, not 3 4 5 6");
}

TEST_CASE("A claim that cannot be proven in time is refused") {
    const auto lessons = lessonsIn(lessonWith("show: 4\nsay: Look.\nresult: red wins"));
    CHECK_THROWS_WITH(checkLesson(lessons.front(), Engine({.hashMegabytes = 1, .useBook = false}),
                                  {std::chrono::milliseconds(1)}),
                      "line 6: that could not be checked in time");
}

TEST_CASE("A file of lessons of version 1 is read") {
    const std::vector<Lesson> lessons = loadLessons(DATA / "formats/lessons-1");
    REQUIRE(lessons.size() == 1);
    const Lesson& lesson = lessons.front();
    CHECK(lesson.key() == "own/pairs");
    CHECK(lesson.teaches == std::vector{Idea::DOUBLE_THREAT});
    CHECK(lesson.toSolve() == 1);
    CHECK(lesson.steps.at(0).words == "Red has two discs side by side, with room at both ends.");
    CHECK(lesson.steps.at(0).marks.rings == std::vector<Square>{{2, 0}, {5, 0}});
    CHECK(lesson.steps.at(1).moves == std::vector{3, 3, 4, 4, 2});
    CHECK(lesson.steps.at(1).ghosts == std::vector{1, 5});
    CHECK(lesson.exercises.at(0).task ==
          Puzzle{.moves = {2, 2, 3, 3}, .goal = Puzzle::Goal::WIN, .length = 2});
}

TEST_CASE("A lesson that cannot be read is refused with its line and cause") {
    const auto [lines, cause] = GENERATE(table<std::string, std::string>({
        {"say: Hello.", "line 4: \"say\" cannot stand here"},
        {"play: 4", "line 4: \"play:\" goes on from a step"},
        {"show: 48", "line 4: "},
        {"show:", "line 4: the moves are missing"},
        {"show: 4", "line 4: this step needs a \"say:\""},
        {"show: 4\nsay: " + std::string(301, 'a'), "line 5: the text is longer than 300"},
        {"show: 4\nring: h1", "line 5: \"h1\" is not a square"},
        {"show: 444444\nline: 4", "line 5: "},
        {"show: 4\ngoal: win", "line 5: \"goal\" is not part of a step"},
        {"show: 4\nthreats: c1", "line 5: say whose threats"},
        {"show: 4\nsay: A.\nresult: won", "line 6: \"won\" is not a result"},
        {"show: 4\nsay: A.\nidea: 4 fork", "line 6: \"fork\" is not an idea"},
        {"show: 4\nsay: A.\nright:", "line 6: the list is missing"},
        {"try: 4", "line 4: this position needs a \"goal:\""},
        {"try: 4\ngoal: lose", "line 5: \"lose\" is not a goal"},
        {"try: 4\ngoal: win in 0", "line 5: the number of moves must be"},
        {"try: 4141414", "line 4: this game is already over"},
        {"lesson: b", "line 2: this lesson needs a step"},
        {"show: 4\nsay: A.\ntry: 4\ngoal: win\nlesson: a", "line 8: the name \"a\" is taken"},
        {"show: 4\nsay: A.\ntry: 4\ngoal: win\nlesson: climb", "line 8: the name \"climb\" is"},
        {"show: 4\nsay: A.\ntry: 4\ngoal: win\nlesson: 7", "line 8: \"7\" is not a name"},
    }));
    const Engine engine({.hashMegabytes = 1});
    CHECK_THROWS_WITH(checkLesson(lessonsIn(lessonWith(lines)).front(), engine), has(cause));
}

TEST_CASE("A lesson's text stays text, and a newer file is refused") {
    const auto lessons = lessonsIn(lessonWith("show: 4\nsay: \"Odd\" {} \x1b[2J"));
    CHECK(lessons.front().steps.front().words == "\"Odd\" {} ?[2J");
    CHECK_THROWS_WITH(lessonsIn("connect4 lessons 2\n"), has("newer version"));
    CHECK_THROWS_WITH(lessonsIn("connect4 lessons 1\n"), has("no \"lesson:\" line"));
}
