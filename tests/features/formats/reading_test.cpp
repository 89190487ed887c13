// Every command reads every form.

#include "support/answers.hpp"
#include "support/boards.hpp"
#include "support/catch.hpp"
#include "support/json.hpp"
#include "support/tmux.hpp"

namespace {

using Texts = std::vector<std::string>;

std::string times(int count, const std::string& text) {
    std::string all;
    while (count-- > 0) all += text;
    return all;
}

/// All of these are the position 44536.
const std::string FLAT = "[" + times(31, "0, ") + "2, 0, 0, 0, 0, 0, 2, 1, 1, 1, 0]";
const std::string DIGITS = times(4, "0 0 0 0 0 0 0\n") + "0 0 0 2 0 0 0\n0 0 2 1 1 1 0\n";
const std::string LETTERS = times(4, ".......\n") + "...o...\n..oxxx.\n";
const std::string UCI =
    times(12, "b,") + "o,b,b,b,b,b,x,o,b,b,b,b,x,b,b,b,b,b,x,b,b,b,b,b," + times(6, "b,") + "loss";
const std::string EMPTY_PLANE_ROW = "[" + times(6, "[0,0],") + "[0,0]],";

const Texts FORMS{
    FLAT,
    DIGITS,
    LETTERS,
    UCI,
    "Club night\n----------\n" + LETTERS + "1234567\n",
    "{\"board\": " + FLAT + ", \"mark\": 2}",
    "{'mark': 2, 'step': 5, 'board': " + FLAT + "}",
    "{\n \"observation\": {\n \"board\": " + FLAT + "\n }\n}",
    "[[0 0 -1 1 1 1 0]\n [0 0 0 -1 0 0 0]" + times(4, "\n [0 0 0 0 0 0 0]") + "]",
    "[" + times(4, EMPTY_PLANE_ROW) +
        "[[0,0],[0,0],[0,0],[1,0],[0,0],[0,0],[0,0]],[[0,0],[0,0],[1,0],[0,1],[0,1],[0,1],[0,0]]]",
    "[" + times(2, "[0,0,0,0,0,0],") +
        "[2,0,0,0,0,0],[1,2,0,0,0,0],[1,0,0,0,0,0],[1,0,0,0,0,0],[0,0,0,0,0,0]]",
    times(4, "......./") + "...B.../..BRRR.",
    times(4, "⚫⚫⚫⚫⚫⚫⚫\n") + "⚫⚫⚫🟡⚫⚫⚫\n⚫⚫🟡🔴🔴🔴⚫\n",
    "[4, 4, 5, 3, 6]",
    "1. d1 d2\n2. e1?! c1 {too slow}\n3. f1 ...\n",
    "[White \"Ann\"]\n\n1) d1 d2 2) e1 c1 3) f1 *",
    "1 d1 d2 2 e1 c1 3 f1",
    R"(["D_Yellow", "D_Red", "E_Yellow", "C_Red", "F_Yellow"])",
    "44536 2 81234 970",
    "id,note,moves\n7,\"a \"\"b\"\",\nc #1\",44536\n",
    "| id | position |\n|---|---|\n| 1 | 44536 |\n",
    "game,board\n1,\"" + FLAT + "\"\n",
    R"({"steps": [[{}, {}], [{"action": 3}, {}], [{}, {"action": 3}], [{"action": 4}, {}], [{}, {"action": 2}], [{"action": 5}, {}]]})",
    std::string("connect4 game 1\ncolumns: 7\nrows: 6\nconnect: 4\ndiagonals: yes\n") +
        "red: human\nblack: human\nmoves: 44536\nresult: unfinished\n"};

}  // namespace

TEST_CASE("Each command reads each form, from an argument, a file or standard input") {
    const Sandbox sandbox;
    const std::vector<Texts> commands{{"move", "--player", "minimax:2"},
                                      {"tree", "--depth", "1"},
                                      {"review", "--json"},
                                      {"analyze"},
                                      {"solve"}};
    for (const Texts& command : commands) {
        const auto with = [&](const std::string& last) {
            Texts arguments = command;
            arguments.push_back(last);
            return arguments;
        };
        const std::string expected = run(with("44536")).out;
        for (const std::string& form : FORMS) {
            INFO(command[0] << '\n' << form);
            sandbox.write("form.txt", form);
            const Output piped = run(command, form);
            INFO(piped.err);
            CHECK(piped.out == expected);
            if (command[0] == "solve" || command[0] == "analyze")
                continue;  // they share their readers with move and tree
            CHECK(run(with("form.txt")).out == expected);
            CHECK(run(with(form)).out == expected);
        }
    }
    for (const std::string& form : FORMS) {
        INFO(form);
        sandbox.write("form.txt", form);
        CHECK(lastMoves(run({"play", "--moves", form}).out) == "44536");
        CHECK(lastMoves(run({"play", "--load", "form.txt"}).out) == "44536");
        CHECK(lastMoves(run({"play", "--load", "-"}, form).out) == "44536");
        CHECK(lastMoves(run({"play"}, "load form.txt\n").out) == "44536");
    }
    CHECK(objectsIn(run({"grade", "minimax:2", "--json", FLAT, LETTERS}).out).back()["best"] == 2);
}

TEST_CASE("A list may mix its forms, and a convention is said once") {
    std::string list;
    for (const std::string& form : {FLAT, DIGITS, LETTERS, LETTERS, std::string("4"), FLAT, UCI})
        list += form + (form.ends_with('\n') ? "" : "\n");
    const Output solved = run({"solve"}, list);
    CHECK(solved.out == times(4, "44536 2\n") + "4 -1\n" + times(2, "44536 2\n"));
    CHECK(countOf(solved.err, "1 is read as Red") == 1);
}

TEST_CASE("Lines that are moves stay moves") {
    for (const std::string& list :
         Texts{times(6, "1122112\n"), "1234567\n1234\n", "1 2 3 4 5 6 7\nabcd\n", "bbbb\nbebe\n"}) {
        INFO(list);
        const Output moved = run({"move", "--player", "random:1"}, list);
        CHECK(moved.status == 0);
        CHECK(countOf(moved.out, "\n") == countOf(list, "\n"));
    }
    CHECK(run({"solve", "--zero-based"}, "0011220\n").out.starts_with("0011220 "));
    CHECK(run({"solve", "https://example.org/?pos="}).out == "start 1\n");
    CHECK(run({"solve"}, std::string("\n\0"
                                     "4\0\n\0",
                                     6))
              .out == "4 -1\n");
    CHECK(run({"solve"},
              "\x84"
              "4453\x93\n")
              .out == "4453 -2\n");
}

TEST_CASE("A refusal says what the input was taken for") {
    const auto [input, cause] = GENERATE(table<std::string, std::string>(
        {{"[" + times(40, "0, ") + "1]", "read as a board on one line: it has 41 squares"},
         {"[[0, 0, 0, 0], [0, 1, 0]]",
          "read as an array: one row has 4 entries, and another has 3"},
         {times(4, "0 0 0 0 0 0 0\n") + "0 0 0 2 0 0 0\n0 0 0 0 1 0 0\n",
          "read as a picture of a board: a disc is floating in column 4"},
         {times(6, "0 0 0 0 0 0 0\n") + "0 0 0 1 0 0 0\n", "has 7 rows"},
         {"{\"board\": [0, 1", "read as JSON: it is not valid"},
         {"{\"a\": " + times(99, "[") + times(99, "]") + "}", "nested more than 32"},
         {"1. d1 d2 4. e1", "move numbers"},
         {R"(["D_Red", "E_Red"])", "out of turn"},
         {"id,position,score\n2,,0\n", "the position is empty"},
         {"position,score\n,2\n", "the position is empty"},
         {"id,note,position\n1,a,4,4453\n", "the row has 4 cells"},
         {"id,position,score\n4453,2\n", "the row has 2 cells"},
         {"Some words\n", "is text"}}));
    INFO(input);
    const Output solved = run({"solve"}, input);
    CHECK(countOf(solved.out, " ?\n") == 1);
    CHECK(countOf(solved.out, "\n") == 1);
    CHECK_THAT(solved.err, has(cause));
    CHECK(solved.status == 1);
}

TEST_CASE("A # in a cell is text") {
    CHECK(run({"solve"},
              "id,note,position\n1, #1 seed,4\n#2,game #2,4453\n# a comment\n3,x,4 # too\n")
              .out == "4 -1\n4453 -2\n4 -1\n");
}

TEST_CASE("Where a board could be read in two ways, a flag settles it") {
    const std::string either = times(3, "0 0 0 1 0 0 0\n0 0 0 2 0 0 0\n");
    CHECK_THAT(run({"solve"}, either).err, has("--first-row"));
    CHECK(run({"solve", "--first-row", "bottom"}, either).out == "444444 1\n");
    CHECK_THAT(run({"solve"}, "...xo..\n").err, has("--to-move"));
    CHECK(run({"solve", "--to-move", "o"}, "...xo..\n").out == run({"solve", "54"}).out);
    CHECK(run({"solve"}, "...xo..\nO to move\n").out == run({"solve", "54"}).out);
    CHECK(run({"solve"}, "...o...\n...x...\n").out == "44 1\n");
}

TEST_CASE("A board that no game reaches is analysed, with a note") {
    const std::string board = "....R..\n....B..\n.R..B..\n";
    const Output solved = run({"solve"}, board);
    CHECK_THAT(solved.err, has("no game with Red first reaches this board"));
    CHECK(solved.status == 0);
    CHECK(run({"solve", "--check"}, solved.out).out == solved.out);
    CHECK_THAT(run({"analyze"}, board).out, has("Red to move"));
    CHECK_THAT(run({"play", "--moves", board}).err, has("not played"));
    CHECK_THAT(run({"move", "--player", "level:5:1"}, board).out, !has("?"));
}

TEST_CASE("A board that is won is reviewed by an order that ends with the win") {
    const Output review = run({"review", "--json"}, "...BBB.\n..RRRR.\n");
    CHECK(objectsIn(review.out).size() == 7);
    CHECK_THAT(review.err, has("one of those that reach the board"));
}

TEST_CASE("solve --check compares Kaggle's scores and the results of the UCI data set") {
    const auto kaggle = [](const std::string& scores) {
        return run({"solve", "--check"},
                   "{\"board\": " + FLAT + ", \"score\": 2, \"move score\": [" + scores + "]}\n")
            .status;
    };
    CHECK(kaggle(times(6, "-18, ") + "2") == 0);
    CHECK(kaggle(times(5, "-18, ") + "-99, 2") == 1);
    CHECK(run({"solve", "--check", "--weak", UCI}).status == 0);
    CHECK(run({"solve", "--check", UCI}).status == 0);
    CHECK(run({"solve", "--check", UCI.substr(0, UCI.size() - 4) + "win"}).status == 1);
}

TEST_CASE("A picture is answered over a pipe that stays open") {
    const Sandbox sandbox;
    sandbox.write("board", DIGITS);
    CHECK(
        shell(
            R"(coproc connect4 solve; cat board >&"${COPROC[1]}"; read -r -t 60 answer <&"${COPROC[0]}"; echo "$answer")")
            .out == "44536 2\n");
}

TEST_CASE("A position can be pasted into a game") {
    CHECK(lastMoves(run({"play"}, "1\npaste\n" + LETTERS + "\n7\n").out) == "445367");
    const Tmux terminal;
    terminal.write("board", DIGITS);
    terminal.enter(CONNECT4_BINARY " play");
    terminal.waitFor("Red to move");
    terminal.tmux("load-buffer board");
    terminal.tmux("paste-buffer -p");
    terminal.waitFor("Black to move");
    terminal.press("q");
    terminal.waitFor("Moves: 44536");
}
