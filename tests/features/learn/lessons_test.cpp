#include "features/learn/course.hpp"

#include <set>

#include "features/coach/hints.hpp"
#include "features/coach/reasons/reason_phrases.hpp"
#include "features/learn/learner.hpp"
#include "features/learn/lesson.hpp"

namespace {

const std::string PAIRS_FILE = DATA / "formats/lessons-1";
/// Skips the steps, and solves the first position.
const std::string PAIRS_ANSWERS = "next\n2\n5\n";

Output runLearn(std::vector<std::string> arguments, const std::string& input = "") {
    arguments.insert(arguments.begin(), {"learn", "--hash", "8", "--threads", "1"});
    return run(arguments, input);
}

/// Presses Enter, and in a position asks for two hints and plays the move that they draw.
Request obey(const Scene& scene) {
    REQUIRE(scene.panel.headline != "Not that one");
    if (scene.controls.onEnter) return {*scene.controls.onEnter};
    if (scene.annotation.ghosts.empty()) return {actions::coach::HINT};
    return dropIn(scene.annotation.ghosts.front().square.column);
}

void checkEnding(const Puzzle& task, const Board& ending) {
    const Side learner = task.board().sideToMove();
    std::vector<int> start = ending.moves();
    start.resize(task.moves.size());
    CHECK(start == task.moves);
    CHECK(ending.winner() != opponentOf(learner));
    const bool toTheEnd = task.length == Puzzle::TO_THE_END;
    if (task.goal == Puzzle::Goal::WIN || (toTheEnd && task.goal == Puzzle::Goal::KEEP_WIN)) {
        CHECK(ending.winner() == learner);
    } else if (toTheEnd) {
        CHECK(ending.isOver());
    } else {
        CHECK(ending.moves().size() == task.moves.size() + 2 * task.length - 1);
    }
}

}  // namespace

TEST_CASE("Three visits to each lesson play out all its positions, by following the hints",
          "[long]") {
    const Sandbox sandbox;
    const Context context = contextIn(sandbox);
    for (const Lesson& lesson : builtInLessons()) {
        INFO(lesson.name);
        Learner learner;
        std::vector<Board> endings;
        learner.act = [&](const Scene& scene) {
            if (scene.panel.tone == Tone::GOOD) endings.push_back(scene.board);
            const bool isDiagram = lesson.name == "diagrams" && scene.offers(actions::DROP);
            return isDiagram ? dropIn(columnByTheRules(scene)) : obey(scene);
        };
        for (int visit = 0; visit < 3; ++visit)
            CHECK(takeLesson(lesson, learner, context).goesBack());
        CHECK(countOf(learner.seen, "Lesson done") == 3);
        REQUIRE(endings.size() == lesson.exercises.size());
        for (std::size_t i = 0; i < endings.size(); ++i) {
            checkEnding(lesson.exercises[i].task.value(), endings[i]);
        }
    }
    CHECK(progressIn(context).lessonsDone() == std::ssize(builtInLessons()));
}

TEST_CASE("A newcomer reaches the first lesson with Enter, and finishes it by what it says") {
    const Sandbox sandbox;
    CHECK_THAT(run({"--hash", "8"}, "6\n" + std::string(6, '\n') + "7\n\n5\n\n3\n\n").out,
               has("Lesson done: Four in a row.") && has("1 of 17 done") && !has("Sorry"));
}

TEST_CASE("A long line of a lesson is shown three moves at a time, to its end") {
    const Sandbox sandbox;
    Learner learner;
    std::vector<int> line;
    learner.act = [&](const Scene& scene) -> Request {
        if (scene.offers(actions::DROP)) return {actions::CLOSE};
        CHECK(scene.annotation.ghosts.size() <= 3);
        if (scene.panel.score == "Step 5 of 5") {
            for (const auto& ghost : scene.annotation.ghosts)
                line.push_back(ghost.square.column + 1);
        }
        return obey(scene);
    };
    takeLesson(builtInLessons().at(5), learner, contextIn(sandbox));
    CHECK(line == std::vector{1, 2, 2, 1, 3, 3, 4});
}

TEST_CASE("A lesson shows its steps, refutes a wrong try, and is ticked off when solved") {
    const Sandbox sandbox;
    const std::string shown = runLearn({"--file", PAIRS_FILE}, "\nback\n\n\n7\n\n2\n5\n").out;
    CHECK(countOf(shown, "with room at both ends") == 2);
    CHECK_THAT(shown, has("Column 7 loses; Black answers") && has("Solved!") &&
                          has("An open pair must be stopped at once. The lesson is done."));
    CHECK(Json::parse(runLearn({"--list", "--json", "--file", PAIRS_FILE}).out) ==
          Json{{"number", 1},
               {"name", "pairs"},
               {"title", "An open pair"},
               {"done", true},
               {"built_in", false}});

    const std::string again = runLearn({"--file", PAIRS_FILE}, "next\n4\n\n3\n\n").out;
    CHECK_THAT(again, has("Black to move and not lose") && has("makes two threats at once") &&
                          has("Lesson done") && has("An open pair (done)"));
}

TEST_CASE("Skipping positions, or being shown their solutions, does not finish a lesson") {
    const Sandbox sandbox;
    CHECK_THAT(runLearn({"--file", PAIRS_FILE}, "next\nsolution\nnext\nnext\n").out,
               has("You solved 0 positions") && has("0 of 1 done"));
}

TEST_CASE("A lesson tells a slow win from a quick one, and draws a long refutation") {
    const Sandbox sandbox;
    sandbox.write("connect4/course-progress", "connect4 course 1\nnext: 2 defend\n");
    CHECK_THAT(
        runLearn({"defend"}, "next\n7\n").out,
        has("starts a run of threats") && has("Black in column 1 row 4, Red in column 1 row 5"));
    CHECK_THAT(runLearn({"forcing"}, "next\n1\n").out,
               has("Column 1 wins too slowly: in 4 moves, not 3."));
}

TEST_CASE("A wrong try that loses at once is told what it did") {
    const Sandbox sandbox;
    CHECK_THAT(runLearn({"block"}, "next\n1\n").out,
               has("Column 1 leaves a threat unblocked. Black wins in column 3."));
    const Board board = boardAfter("11223477");
    CHECK(describeRefutation(board, 4, "loses", {.column = 4, .reason = {Idea::WINS_NOW}},
                             Notation{}) ==
          "Column 5 opens the square above it. Black wins in column 5.");
}

TEST_CASE("The course's menu preselects the next lesson, and a part is named or numbered") {
    const Sandbox sandbox;
    sandbox.write("connect4/course-progress", "connect4 course 1\nlesson: four\nlesson: block\n");
    CHECK_THAT(runLearn({}, "1\n\n").out, has("2 of 17 done") && has("Block a threat (done)") &&
                                              has("Lesson: Never play under a threat\n"));
    CHECK_THAT(runLearn({}, "4\n").out, has("Rung 1"));
    CHECK_THAT(runLearn({}, "2\n").out, has("A complete way to win as Red"));
    CHECK_THAT(runLearn({"12"}).out, has("Lesson: The opening"));
    CHECK_THAT(runLearn({"Stack"}, "done\n").out,
               has("Lesson: One threat") && has("Learn and progress"));
    CHECK_THAT(runLearn({"double", "--zero-based"}, "next\n").out, has("Column (1-7"));
    CHECK_THAT(runLearn({"--list"}).out,
               has(" 2  block        done  Block a threat\n 3  under        -  "));

    for (const std::vector<std::string>& call :
         std::vector<std::vector<std::string>>{{"99"}, {"--json"}, {"four", "--list"}}) {
        CHECK(runLearn(call).status == 2);
    }
}

TEST_CASE("A damaged database or an unwritable folder does not stop a lesson") {
    const Sandbox sandbox;
    const std::string file = GENERATE("connect4/connect4.sqlite", "connect4");
    sandbox.write(file, "rubbish\n");
    const Output output = runLearn({"--file", PAIRS_FILE}, PAIRS_ANSWERS + "\n");
    CHECK_THAT(output.out,
               has("not being saved") && has("1 of 1 done") && has("The lesson is done."));
    CHECK(contentsOf(file) == "rubbish\n");
    CHECK(runLearn({"--list"}).status == 0);
}

TEST_CASE("A teacher's lessons are listed after the built-in ones, and checked before use") {
    const Sandbox sandbox;
    const std::string pairs = contentsOf(PAIRS_FILE);
    const auto named = [&](const std::string& name) {
        return std::string(pairs).replace(pairs.find("pairs"), 5, name);
    };
    sandbox.write("connect4/lessons/a.txt", pairs);
    sandbox.write("connect4/lessons/b.txt", named("wrong") + "result: red wins\n");
    sandbox.write("connect4/lessons/c.txt", named("block"));
    sandbox.write("connect4/lessons/d.txt", "notes\n");
    sandbox.write("connect4/lessons/e.txt", named("third"));
    sandbox.write("connect4/lessons/a.txt~", "backup\n");

    const Output list = runLearn({"--list"});
    CHECK_THAT(list.out, has("18  pairs") && has("19  wrong") && has("20  third"));
    CHECK_THAT(list.err,
               has("c.txt: the name \"block\" is taken") && has("d.txt: line 1") && !has("a.txt"));
    CHECK_THAT(runLearn({"pairs"}, PAIRS_ANSWERS).out, has("Solved!"));
    CHECK_THAT(runLearn({}, "1\n20\n").out, has("Lesson: An open pair"));
    CHECK_THAT(runLearn({"--list", "--file", "connect4/lessons/c.txt"}).err,
               has("\"block\" has the name of a built-in one"));
    CHECK(runLearn({"--list", "--file", PAIRS_FILE}).err.empty());
    sandbox.write("greedy", pairs + "solve: 5\n");
    CHECK_THAT(runLearn({"--list", "--file", "greedy"}).err,
               has("has more positions to solve than to try"));

    const std::string falsehood = "b.txt: line 28: with best play Black wins";
    CHECK_THAT(runLearn({"wrong"}).out,
               has(falsehood) && !has("Step 1") && has("Learn and progress"));
    const Output refused = runLearn({"--file", "connect4/lessons/b.txt"});
    CHECK(refused.status == 1);
    CHECK_THAT(refused.err, has(falsehood));
}
