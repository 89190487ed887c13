#include <string>
#include <vector>

#include "support/catch.hpp"
#include "support/json.hpp"
#include "support/program.hpp"

namespace {

Output gradeOnSmallBoard(const std::string& player, const std::vector<std::string>& flags) {
    std::vector<std::string> arguments{"grade",  player, "--columns", "5",
                                       "--rows", "4",    "--count",   "45"};
    arguments.insert(arguments.end(), flags.begin(), flags.end());
    return run(arguments);
}

bool mentions(const std::string& text, const std::string& part) {
    return countOf(text, part) > 0;
}

/// It answers once, as soon as its first turn begins.
std::string codinGameBotThatSays(const std::string& answer) {
    return "codingame:read ids; read turn; echo " + answer + "; while read rest; do :; done";
}

/// Red wins at once in column 1, and otherwise must stop Black in column 2.
const std::string RACE = "121212\n";

}  // namespace

TEST_CASE("grade finds a level nearest itself, on any number of threads") {
    const Output alone = gradeOnSmallBoard("level:2", {"--json", "--threads", "1"});
    CHECK(alone.status == 0);
    CHECK(gradeOnSmallBoard("level:2", {"--json", "--threads", "4"}).out == alone.out);
    CHECK(gradeOnSmallBoard("level:2", {"--json", "--seed", "2"}).out != alone.out);

    const Json report = objectsIn(alone.out).back();
    CHECK(report["positions"] == 45);
    for (const Json& phase : report["phases"]) CHECK(phase["positions"] == 15);
    CHECK(report["phases"] == report["levels"][2]["phases"]);
    CHECK(report["nearest_levels"] == Json::array({2}));
    CHECK(report["best"] < 45);
}

TEST_CASE("grade gives perfect play full marks") {
    const Json report = objectsIn(gradeOnSmallBoard("perfect", {"--json"}).out).back();
    CHECK(report["best"] == 45);
    CHECK(report["kept_result"] == 45);
    CHECK(report["worst"].empty());
}

TEST_CASE("grade shows a bad move with the right one, and goes on past a bad line") {
    const Output output =
        run({"grade", "exec:while read p; do echo 7; done", "--file", "-"}, "48\n" + RACE + RACE);
    CHECK(output.status == 1);
    CHECK(mentions(output.err, "line 1: read as moves: move 2: column 8 is off the board"));
    CHECK(mentions(output.out, "on 2 positions"));
    CHECK(countOf(output.out, "|(R)|   |") == 1);
    CHECK(mentions(output.out, "Red played column 7, a blunder, which threw away a win."));
    CHECK(mentions(output.out, "Better: column 1, which wins now."));
}

TEST_CASE("grade counts a forfeit as a wrong move, and a steal as nothing") {
    const Output output = run({"grade", codinGameBotThatSays("STEAL"), "--reads-board", "--columns",
                               "7", "--file", "-", "--json"},
                              "4\n" + RACE);
    CHECK(output.status == 0);
    const Json report = objectsIn(output.out).back();
    CHECK(report["steals"] == 1);
    CHECK(report["forfeits"] == 1);
    CHECK(report["positions"] == 1);
    CHECK(report["levels"][5]["positions"] == 1);
    CHECK(report["kept_result"] == 0);
    CHECK(report["nearest_levels"].empty());
    CHECK(mentions(report["first_forfeits"][0]["error"], "it answered \"STEAL\""));
}

TEST_CASE("grade and move say that they cannot give a CodinGame bot a whole game") {
    const std::string bot = codinGameBotThatSays("8");
    const Output graded = run({"grade", bot, "--json"});
    CHECK(graded.status == 2);
    CHECK(graded.out.empty());
    CHECK_THAT(graded.err, has("cannot give a CodinGame bot a whole game"));

    const Output moved = run({"move", "--player", bot, "55"});
    CHECK(moved.status == 2);
    CHECK(moved.out.empty());
    CHECK(run({"move", "--player", bot, "--reads-board", "55"}).out == "55 9\n");
    CHECK_THAT(moved.err, has("cannot give a CodinGame bot a whole game"));
}

TEST_CASE("grade stops early for a bot that never moves") {
    std::string list;
    for (int i = 0; i < 200; ++i) list += "712557637731335257312613646221\n";
    for (const Output& output : {gradeOnSmallBoard("exec:exit 3", {}),
                                 run({"grade", "exec:exit 3", "--file", "-"}, list)}) {
        CHECK(output.status == 1);
        CHECK(mentions(output.err, "stopped early"));
        CHECK(mentions(output.out, "on 20 positions"));
        CHECK(mentions(output.out, "it exited with status 3"));
    }
}

TEST_CASE("grade leaves out a position that it cannot solve, whatever the player's own time") {
    const Output output =
        run({"grade", "random@0ms", "--columns", "9", "--rows", "7", "--file", "-", "--json"},
            "start\n9788282272922416575739343375188665699673111713328681996\n");
    CHECK(mentions(output.err, "line 1: left out"));
    CHECK(objectsIn(output.out).back()["unsolved"] == 1);
}

TEST_CASE("grade refuses a call that it cannot answer") {
    CHECK(run({"grade", "human"}).status == 2);
    CHECK(run({"grade", "random", "--file", "-", "--count", "3"}).status == 2);
    CHECK(run({"grade", "random", "--file", ""}).status == 2);
    const Output empty = run({"grade", "random", "--file", "-"}, "# nothing\n");
    CHECK(empty.status == 1);
    CHECK(mentions(empty.err, "no positions to grade"));
}
