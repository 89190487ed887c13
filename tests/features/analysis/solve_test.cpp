#include <string>
#include <vector>

#include "support/catch.hpp"
#include "support/json.hpp"
#include "support/program.hpp"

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
             "  4453 \t\n\n \n# note\n4 # one move", "4453 -2\n4 -1\n", "4453\t-2\n4,-1\n",
             "4453;-2;;\n;;;\n4;-1;;\n", "position,score\n\"4453\",\"-2\"\n4,-1.0\n",
             "sep=;\n4 4 5 3;2\nd -1\n", "4,4,5,3 -2\n4 ?\n", "4453\u00A0\u22122\n4\n\x1A",
             "\"4,4,5,3\",2\n1. d1\n", "4453 -5 -5 -2 -3 -4 -2 -2\n4 -4 -2 -2 -1 -2 -2 -4\n"}) {
        INFO(text);
        const Output solved = run({"solve"}, text);
        CHECK(solved.out == "4453 -2\n4 -1\n");
        CHECK(solved.status == 0);
    }
}

TEST_CASE("Text that is not UTF-8 ends the list, and says how to save it") {
    const Output solved = run({"solve"}, std::string("4\n\xFF\xFE"
                                                     "4\0\n\0",
                                                     8));
    CHECK(solved.out == "4 -1\n");
    CHECK_THAT(solved.err, has("line 2: ") && has("UTF-8 as its encoding"));
    CHECK(solved.status == 1);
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
                                         {"44 53", "is not a score; the moves must"},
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
    CHECK(objectsIn(run({"solve", "--json"}, "é\"\x01\\\n").out).at(0).contains("error"));
}

TEST_CASE("solve --check compares with the score that ends each line") {
    CHECK(run({"solve", "--check"}, "4453 -2\n1 2\n4 4 5 3 -2\n").status == 0);
    const Output wrong = run({"solve", "--check"}, "4453 -3\n4\n");
    CHECK(wrong.status == 1);
    CHECK_THAT(wrong.err, has("4453 scores -2, not -3") && has("no score to check"));
    CHECK(run({"solve", "--check"}, "").status == 1);
}

TEST_CASE("solve --check compares every column's score, and not only the best") {
    CHECK(run({"solve", "--all", "--check"}, "4453 -5 -5 -2 -3 -4 -2 -2\n").status == 0);
    for (const auto& call :
         {std::vector<std::string>{"solve", "--all", "--check"}, {"solve", "--check"}}) {
        const Output wrong = run(call, "4453 -2 -2 -2 -2 -2 -2 -2\n");
        CHECK(wrong.status == 1);
        CHECK_THAT(wrong.err, has("score -5 -5 -2 -3 -4 -2 -2, not"));
    }
    const Output titled = run({"solve", "--check"}, "My scores,\nposition,score\n4453,-2\n");
    CHECK(titled.err == "1 of 1 scores agree\n");
}

TEST_CASE("solve --csv has a row for every input, with its id, and reads back") {
    const Output solved = run({"solve", "--csv"}, "id,position\n=a,4453\n\"b,c\",48\nd,4\n");
    const std::vector<std::string_view> rows = connect4::split(solved.out, "\n");
    REQUIRE(rows.size() == 4);
    CHECK(rows[0].ends_with(",score_7,id"));
    CHECK(rows[1].ends_with(",-2,-5,-5,-2,-3,-4,-2,-2,'=a"));
    CHECK(rows[2].starts_with("48,nan,"));
    CHECK(rows[2].ends_with("nan,\"b,c\""));
    CHECK(countOf(std::string(rows[2]), "nan") == 50);
    CHECK(rows[3].ends_with(",d"));
    CHECK(solved.status == 1);
    CHECK_THAT(run({"solve", "--check"}, solved.out).err, has("2 of 3 scores agree"));
    CHECK_THAT(run({"solve", "--csv"}, "").out, has(",score_7\n"));
    CHECK(objectsIn(run({"solve", "--json"}, "id,position\nx,4\n").out).at(0)["id"] == "x");
}

TEST_CASE("solve --check compares Kaggle's scores and the results of the UCI data set") {
    const auto kaggle = [](const std::string& fourth) {
        return run({"solve", "--check"},
                   R"({"moves": "44536", "score": 2, "move score": [-18, -18, -18, )" + fourth +
                       ", -18, -18, 2]}\n")
            .status;
    };
    CHECK(kaggle("-18") == 0);
    CHECK(kaggle("-99") == 1);
    const std::string uci =
        "b,b,b,b,b,b,b,b,b,b,b,b,o,b,b,b,b,b,x,o,b,b,b,b,x,b,b,b,b,b,x,b,b,b,b,b,b,b,b,b,b,b,";
    CHECK(run({"solve", "--check", uci + "loss"}).status == 0);
    CHECK(run({"solve", "--check", uci + "win"}).status == 1);
}

TEST_CASE("Threads answer a list in the order of its lines") {
    const std::string list = contentsOf(DATA / "variants/5x5.txt");
    CHECK(run({"solve", "--columns", "5", "--rows", "5", "--threads", "3"}, list).out == list);
}

TEST_CASE("On a board too big to solve, a time limit gives no score") {
    CHECK(run({"solve", "--columns", "12", "--rows", "9", "--movetime", "30", "ff"}).out ==
          "ff ?\n");
}
