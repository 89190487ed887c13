#include <string>
#include <vector>

#include "support/catch.hpp"
#include "support/json.hpp"
#include "support/program.hpp"

TEST_CASE("analyze names the winner, the reasons and the line") {
    const std::string text = run({"analyze", "41414"}).out;
    CHECK_THAT(text, has("column 1: Red wins in 1 move; leaves Red a win in column 4"));
    CHECK_THAT(text, has("must block") && has("Best line: 4 "));
    const Json object = objectsIn(run({"analyze", "4455", "--json"}).out).at(0);
    CHECK(object["score"] == 18);
    CHECK(object["best_line"] == "326");
    CHECK(object["reason"]["squares"] == Json{"b1", "f1"});
}

TEST_CASE("analyze reads a board drawn as text") {
    const std::string expected = run({"analyze", "44536"}).out;
    const std::string grid = run({"play", "--moves", "44536"}).out;
    for (const std::string& picture : std::vector<std::string>{
             grid, ".......\n.......\n.......\n.......\n...B...\n..BRRR.\n",
             ". . . O . . .\r\n. . O X X X .\r\n1 2 3 4 5 6 7", "⚪⚪⚪🟡⚪⚪⚪\n⚪⚪🟡🔴🔴🔴⚪\n",
             ",,,B,,,\n,,B,R,R,R,\n", "\t\t\tB\t\t\t\n\t\tB\tR\tR\tR\t\n"}) {
        INFO(picture);
        CHECK(run({"analyze"}, picture).out == expected);
    }
}

TEST_CASE("analyze reads the empty grid") {
    CHECK(run({"analyze"}, run({"play"}).out).out == run({"analyze", "start"}).out);
}

TEST_CASE("analyze refuses a picture that is unclear or impossible") {
    CHECK_THAT(run({"analyze"}, "...O...\n..OXX..\n").err, has("--to-move"));
    CHECK(run({"analyze", "--to-move", "x"}, "...O...\n..OXX..\n").out ==
          run({"analyze", "4453"}).out);
    CHECK_THAT(run({"analyze"}, "R......\n...B...\n").err, has("floating"));
    CHECK_THAT(run({"analyze"}, "RRR...B\n").err, has("impossible counts"));
    CHECK_THAT(run({"analyze"}, "BBBB...\nRRRR...\n").err, has("two winners"));
    CHECK_THAT(run({"analyze"}, "...R....\n").err, has("--columns"));
    CHECK_THAT(run({"analyze"}, ".......\n.......\n.......\n.......\n...R...\n").err,
               has("--rows"));
    CHECK_THAT(run({"analyze"}, "...Q...\n...R...\n").err, has("line 1"));
}

TEST_CASE("review --json scores each move as solve does") {
    const std::vector<Json> moves = objectsIn(run({"review", "4453", "--json"}).out);
    REQUIRE(moves.size() == 4);
    CHECK(moves[0]["grade"] == "best");
    CHECK(moves[2]["move"] == 3);
    CHECK(moves[2]["column"] == 5);
    CHECK(moves[2]["best_score"] == 1);
    CHECK(moves[2]["score"] == -2);
    CHECK(moves[2]["grade"] == "threw_win");
}

TEST_CASE("An analysis that runs out of time never calls a won position a draw") {
    for (const std::string time : {"5", "20", "35", "50", "80"}) {
        const Json analysis = objectsIn(run({"analyze", "2377752", "--json", "--no-book",
                                             "--threads", "1", "--hash", "8", "--movetime", time})
                                            .out)
                                  .at(0);
        CHECK(analysis["score"] == (analysis["estimate"] ? Json() : Json(2)));
    }
}

TEST_CASE("On a board too big to solve, analyze and review give estimates and never scores") {
    const auto onBigBoard = [](std::vector<std::string> arguments) {
        arguments.insert(arguments.end(),
                         {"--columns", "12", "--rows", "9", "--movetime", "30", "ff"});
        return run(arguments);
    };
    CHECK_THAT(onBigBoard({"analyze"}).out, has("estimate") && !has("wins"));
    CHECK(objectsIn(onBigBoard({"review", "--json"}).out).at(0)["score"].is_null());
    CHECK_THAT(onBigBoard({"review"}).out,
               has("Moves 1 to 2 are unsolved") && !has("No move changed"));
}
