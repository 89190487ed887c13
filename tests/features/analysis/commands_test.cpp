#include "support/boards.hpp"
#include "support/catch.hpp"
#include "support/json.hpp"
#include "support/program.hpp"

namespace {

std::string utf16(const std::string& text, bool bigEndian) {
    std::string wide;
    for (const char c : text) wide += bigEndian ? std::string{'\0', c} : std::string{c, '\0'};
    return wide;
}

const std::string EMPTY_ROWS = ".......\n.......\n.......\n.......\n";

}  // namespace

TEST_CASE("solve prints a score, each column's, or only the result") {
    CHECK(run({"solve", "start", "226744515337"}).out == "start 1\n226744515337 7\n");
    CHECK(run({"solve", "--all", "start"}).out == "start -2 -1 0 1 0 -1 -2\n");
    CHECK(run({"solve", "--weak", "226744515337"}).out == "226744515337 1\n");
    CHECK(run({"solve", "--all", "111111"}).out.starts_with("111111 - "));
    CHECK(run({"solve", "--zero-based", "3342"}).out == "3342 -2\n");
    CHECK(run({"solve", "--columns", "4", "--rows", "4", "start"}).out == "start 0\n");
}

TEST_CASE("A list as people save it reads like a clean one") {
    const std::string clean = "4453\n4\n";
    for (const std::string& text : std::vector<std::string>{
             "4453\r\n4\r\n", "4453\r4\r", "```\n4453\n4\n```\n",
             "id,score,note,position\n1,2,\"a, b\",4453\n2,1,,4\n", "\xEF\xBB\xBF" + clean,
             "\xFF\xFE" + utf16("4453\r\n4\r\n", false), "\xFE\xFF" + utf16(clean, true),
             utf16(clean, false), "  4453 \t\n\n \n# note\n4 # one move", "4453 -2\n4 -1\n",
             "4453\t-2\n4,-1\n", "4453;-2;;\n;;;\n4;-1;;\n",
             "position,score\n\"4453\",\"-2\"\n4,-1.0\n", "sep=;\n4 4 5 3;2\nd -1\n",
             "4,4,5,3 -2\n4 ?\n", "4453\u00A0\u22122\n4\n\x1A", "\"4,4,5,3\",2\n1. d1\n",
             "4453 -5 -5 -2 -3 -4 -2 -2\n4 -4 -2 -2 -1 -2 -2 -4\n"}) {
        INFO(text);
        const Output solved = run({"solve"}, text);
        CHECK(solved.out == "4453 -2\n4 -1\n");
        CHECK(solved.status == 0);
    }
}

TEST_CASE("A refused line is named, and the rest are still answered") {
    const auto [line, cause] = GENERATE(
        table<std::string, std::string>({{"4 2", "two moves (42), or the move 4 with a score of 2"},
                                         {"3340", "--zero-based"},
                                         {"1111111", "move 7: column 1 is full"},
                                         {"1212121", "Red has won"},
                                         {"My best openings", "title"},
                                         {"7,226744515337", "moves must come first"},
                                         {"#N/A", "not a move"},
                                         {"44 53", "too large for a score"},
                                         {"4453 2 2", "at most a score"}}));
    const Output solved = run({"solve"}, "4\n" + line + "\n4453\n");
    CHECK(solved.out == "4 -1\n" + line + " ?\n4453 -2\n");
    CHECK_THAT(solved.err, has("line 2: ") && has(cause));
    CHECK(solved.status == 1);
}

TEST_CASE("Huge lines and control codes are never echoed") {
    const Output solved = run({"solve"}, std::string(1 << 20, '4') + "\n\x1b]0;x\a\n4\n");
    CHECK(solved.out == "... ?\n?]0;x? ?\n4 -1\n");
    CHECK_THAT(solved.err, has("longer than 4096 bytes") && !has("\x1b"));
    CHECK(objectsIn(run({"solve", "--json"}, "\xFF\"\x01\\\n").out).at(0).contains("error"));
}

TEST_CASE("solve --check compares with the score that ends each line") {
    CHECK(run({"solve", "--check"}, "4453 -2\n1 2\n4 4 5 3 -2\n").status == 0);
    const Output wrong = run({"solve", "--check"}, "4453 -3\n4\n");
    CHECK(wrong.status == 1);
    CHECK_THAT(wrong.err, has("4453 scores -2, not -3") && has("no score to check"));
    CHECK(run({"solve", "--check"}, "").status == 1);
}

TEST_CASE("Threads answer a list in the order of its lines") {
    const std::string list = contentsOf(DATA / "variants/5x5.txt");
    CHECK(run({"solve", "--columns", "5", "--rows", "5", "--threads", "3"}, list).out == list);
}

TEST_CASE("On a board too big to solve, time limits give estimates and never scores") {
    const auto onBigBoard = [](std::vector<std::string> arguments) {
        arguments.insert(arguments.end(),
                         {"--columns", "12", "--rows", "9", "--movetime", "30", "ff"});
        return run(arguments);
    };
    CHECK(onBigBoard({"solve"}).out == "ff ?\n");
    CHECK_THAT(onBigBoard({"move", "--player", "perfect"}).err, has("estimate from depth"));
    CHECK_THAT(onBigBoard({"analyze"}).out, has("estimate") && !has("wins"));
    CHECK(objectsIn(onBigBoard({"review", "--json"}).out).at(0)["score"].is_null());
    CHECK_THAT(onBigBoard({"review"}).out,
               has("Moves 1 to 2 are unsolved") && !has("No move changed"));
    CHECK_THAT(run({"match", "perfect", "random", "--games", "1", "--columns", "12", "--rows", "9",
                    "--movetime", "5"})
                   .out,
               has("the time limit cut"));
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

TEST_CASE("move prints the position and a column") {
    CHECK(run({"move", "--player", "minimax:2", "41414"}).out == "41414 4\n");
    CHECK(
        objectsIn(run({"move", "--player", "perfect", "--json"}, "start\n").out).at(0)["column"] ==
        4);
}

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
             grid, EMPTY_ROWS + "...B...\n..BRRR.\n",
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
    CHECK_THAT(run({"analyze"}, EMPTY_ROWS + "...R...\n").err, has("--rows"));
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

TEST_CASE("match reports for the first player named") {
    const Json result =
        objectsIn(run({"match", "minimax:4", "random", "--games", "10", "--json"}).out).back();
    CHECK(result["games"] == 10);
    CHECK(result["wins"] > 7);
    CHECK(int(result["wins"]) + int(result["draws"]) + int(result["losses"]) == 10);
    CHECK_THAT(run({"match", "level:1", "level:2", "--games", "4"}).out,
               has("Elo difference") && has("nodes a move"));
}

TEST_CASE("A wrong call exits with 2 and names the cause") {
    using Arguments = std::vector<std::string>;
    for (const auto& [arguments, cause] : std::vector<std::pair<Arguments, std::string>>{
             {{"--colums", "8"}, "--colums"},
             {{"play", "--columns", "13"}, "from 4 to 12"},
             {{"solve", "--columns", "4", "--rows", "4", "--connect", "5"}, "does not fit"},
             {{"play", "--red", "minimax:0"}, "the depth"},
             {{"move", "4"}, "--player"},
             {{"match", "random", "random", "--keep", "x"}, "--keep"},
             {{"match", "human", "random"}, "computer player"},
             {{"match", "random", "random", "--seed", "-1"}, "--seed"}}) {
        const Output output = run(arguments);
        CHECK(output.status == 2);
        CHECK_THAT(output.err, has(cause));
    }
}

TEST_CASE("The searches visit the nodes they always have") {
    // A change that is meant to alter a search changes this number. A refactoring does not.
    CHECK_THAT(run({"bench", "--quick", "--no-book"}).out, has("Nodes: 1707705\n") && !has(" 0\n"));
    CHECK_THAT(run({"bench", "--quick"}).out, has("Nodes: 4209304\n"));
}

TEST_CASE("book build resumes from a journal that was cut off") {
    const Sandbox sandbox;
    const std::string journal = contentsOf(DATA / "formats/journal-1");
    sandbox.write("book.journal", journal.substr(0, journal.size() - 3));
    const Output built = run({"book", "build", "book", "--from", "444444333355", "--discs", "13"});
    CHECK_THAT(built.err, has("Resuming with 3 positions"));
    CHECK(contentsOf("book") == contentsOf(DATA / "formats/book-1.bin"));
    CHECK(run({"book", "verify", "book", "--discs", "2", "--sample", "0"}).status == 1);
    CHECK(run({"book", "verify", "--discs", "2", "--sample", "1"}).status == 0);
}
