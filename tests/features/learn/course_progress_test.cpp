#include "features/learn/course_progress.hpp"

#include "support/catch.hpp"
#include "support/program.hpp"

using namespace connect4;

TEST_CASE("The course's progress of version 1 is read, and written back the same") {
    const Sandbox sandbox;
    const std::string sample = contentsOf(DATA / "formats/course-progress-1");
    sandbox.write("connect4/course-progress", sample);
    const CourseProgress expected{
        {"block", "own/pairs"}, 4, {{"", {0, 20812}}, {"42", {2, 20815}}}, {{"block", 3}}};
    CHECK(CourseProgress::storedIn(sandbox.state()) == expected);
    CHECK(expected.toText() == sample);

    const CourseProgress changed = CourseProgress::update(sandbox.state(), [](CourseProgress& all) {
        all.lessons.insert(" odd # name,");
        all.nextPosition["two words"] = 7;
    });
    CHECK(CourseProgress::storedIn(sandbox.state()) == changed);
    CHECK(changed.cards == expected.cards);
}

TEST_CASE("The course's progress is never written over if it is damaged or newer") {
    const Sandbox sandbox;
    const auto [text, cause] = GENERATE(table<std::string, std::string>({
        {"", "the file is empty"},
        {"connect4 course 2\nrungs: 1\n", "line 1: the file is from a newer version"},
        {"connect4 progress 1\n", "line 1: expected \"connect4 course 1\""},
        {"connect4 course 1\nrungs: -1\n", "line 2: rungs must be"},
        {"connect4 course 1\nlesson:\n", "line 2: the name of a lesson is missing"},
        {"connect4 course 1\nnext: block\n", "line 2: next must be"},
        {"connect4 course 1\ncard: 1\n", "line 2: card must be"},
        {"connect4 course 1\ncard: 1 2 48\n", "line 2: "},
        {"connect4 course 1\n\nstars: 3\n", "line 3: \"stars\" is not part"},
    }));
    sandbox.write("connect4/course-progress", text);
    CHECK_THROWS_WITH(
        CourseProgress::update(sandbox.state(), [](CourseProgress& all) { ++all.rungs; }),
        has("course-progress: ") && has(cause));
    CHECK(contentsOf("connect4/course-progress") == text);
}

TEST_CASE("Copies of the program that finish lessons at the same time add up") {
    const Sandbox sandbox;
    const Output all = shell(R"(
        for n in 1 2 3 4 5 6; do
            sed "s/lesson: pairs/lesson: pairs$n/" ')" +
                             (DATA / "formats/lessons-1").string() + R"(' >$n.txt
            printf 'next\n2\n5\n' | connect4 learn --hash 1 --file $n.txt &
        done
        wait)");
    CHECK_THAT(all.out, !has("Warning"));
    const CourseProgress progress = CourseProgress::storedIn(sandbox.state());
    CHECK(progress.lessons.size() == 6);
    CHECK(progress.nextPosition.size() == 6);
}
