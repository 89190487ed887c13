#include <string>
#include <vector>

#include "player/search/verdicts.hpp"
#include "support/boards.hpp"
#include "support/catch.hpp"
#include "support/json.hpp"
#include "support/program.hpp"
#include "textui/storage/game_file.hpp"

TEST_CASE("analyze names the winner, the reasons and the line") {
    const std::string text = run({"analyze", "41414"}).out;
    CHECK_THAT(text, has("column 1: Red wins in 1 move; leaves Red a win in column 4"));
    CHECK_THAT(text, has("blocks Red's line") && has("Best line: 4 "));
    const auto object = objectsIn(run({"analyze", "4455", "--json"}).out).at(0);
    CHECK(object["score"] == 18);
    CHECK(object["best_line"] == "326");
    CHECK(object["reason"]["squares"] == nlohmann::json{"b1", "f1"});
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
    const auto moves = objectsIn(run({"review", "4453", "--json"}).out);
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
        const auto analysis = objectsIn(run({"analyze", "2377752", "--json", "--no-book",
                                             "--threads", "1", "--hash", "8", "--movetime", time})
                                            .out)
                                  .at(0);
        CHECK(analysis["score"] == (analysis["estimate"] ? nlohmann::json() : nlohmann::json(2)));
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
               has("no time to solve 2 moves") && !has("No move changed"));
}

TEST_CASE("analyze gives one line, and an estimate has a chance but no evaluation") {
    const std::string text = run({"analyze", "44444432655555"}).out;
    CHECK(countOf(text, "Best line: 3 ") == 1);
    CHECK_THAT(text, has("Best: column 3, which ") && !has("toughest"));
    const auto pairing = objectsIn(run({"analyze", "62243332326221535555443", "--json"}).out).at(0);
    CHECK(pairing["reason"]["marks"]["a4"] == "*");

    const auto estimate = objectsIn(
        run({"analyze", "--columns", "12", "--rows", "9", "--movetime", "30", "--json", "ff"}).out);
    CHECK(estimate.at(0).contains("chance"));
    CHECK_FALSE(estimate.at(0).contains("evaluation"));
}

TEST_CASE("Every move of analyze's best line keeps the score") {
    for (const std::string position : {"44444432655555", "344444255672565566263124", "4455"}) {
        const auto analysis = objectsIn(run({"analyze", position, "--json"}).out).at(0);
        const Engine engine({.hashMegabytes = 8});
        Board board = boardAfter(position);
        int score = analysis["score"];
        for (const char column : analysis["best_line"].get<std::string>()) {
            REQUIRE(engine.solve(board) == score);
            board.drop(column - '1');
            score = -score;
        }
        CHECK(scoreIfFinished(board) == -score);
    }
}

TEST_CASE("review blames nobody for given moves, in its table or its JSON") {
    const Sandbox sandbox;
    sandbox.write("game.c4", textOfGame({.moves = boardAfter("4455663").moves(), .given = 6}));
    for (const auto& move : objectsIn(run({"review", "game.c4", "--json"}).out)) {
        const std::string expected = move["move"] <= 6 ? "given" : "best";
        CHECK(move["grade"] == expected);
        CHECK(move["judgement"] == expected);
        CHECK(move["key_moment"] == false);
    }
    CHECK_THAT(run({"review", "game.c4"}).out,
               has("No move after the given opening") && !has("blunder") && !has("best was"));
}

TEST_CASE("review sums up games given one a line or as PGN, and --game picks one") {
    const Sandbox sandbox;
    sandbox.write("my games.txt", "1212121\n4455663\n12121272\n");
    sandbox.write("games.pgn",
                  "[Result \"1-0\"]\n\n1. a1 b1 2. a2 b2 3. a3 b3 4. a4 1-0\n\n"
                  "[Result \"1-0\"]\n\n1. d1 d2 2. e1 e2 3. f1 f2 4. c1 1-0\n\n"
                  "[Result \"0-1\"]\n\n1. a1 b1 2. a2 b2 3. a3 b3 4. g1 b4 0-1\n");
    for (const std::string file : {"my games.txt", "games.pgn"}) {
        INFO(file);
        const auto both = objectsIn(run({"review", file, "--json"}).out);
        REQUIRE(both.size() == 2);
        CHECK(both[0]["name"] == "Red");
        CHECK(both[0]["wins"] == 2);
        CHECK(both[0]["kinds"]["missed_win"] == 1);
        CHECK(both[1]["kinds"]["missed_block"] == 2);
        CHECK(run({"review", file, "--game", "2"}).out == run({"review", "4455663"}).out);
        CHECK_THAT(run({"review", file, "--game", "4"}).err, has("no game 4"));
    }
    CHECK_THAT(run({"review", "my games.txt", "--player", "red"}).out,
               has("Game 3, move 7: as Red it played 7, and missed a win in one.") &&
                   has("|(R)|   |") && has("Better: column 1, which wins now.") &&
                   has("connect4 review 'my games.txt' --game 3"));
    CHECK_THAT(run({"review", "my games.txt", "--player", "Ann"}).err,
               has("not one of the players:\n  Red\n  Black"));
}
