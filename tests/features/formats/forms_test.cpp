// Each form as other programs write it, and the rule that what it states is used or refused.

#include <fmt/format.h>

#include <string>
#include <vector>

#include "features/formats/csv.hpp"
#include "lists.hpp"
#include "support/answers.hpp"
#include "support/boards.hpp"
#include "support/catch.hpp"

namespace {

using Pairs = std::vector<std::pair<std::string, std::string>>;

const std::string UCI =
    times(12, "b,") + "o,b,b,b,b,b,x,o,b,b,b,b,x,b,b,b,b,b,x,b,b,b,b,b," + times(6, "b,") + "loss";

std::string uciHeader() {
    std::string header;
    for (const char column : std::string("abcdefg")) {
        for (const char row : std::string("123456")) header += std::string{column, row, ','};
    }
    return header + "class\n";
}

std::string withMembers(const std::string& members) {
    return "{\"board\": " + EVEN_FLAT + ", " + members + "}";
}

std::string arenaStep(int first, int second) {
    const auto agent = [](int column) {
        return R"({"action": {"submission": )" + std::to_string(column) + "}}";
    };
    return '[' + agent(first) + ", " + agent(second) + ']';
}

std::vector<std::string> formsOfOnePosition() {
    std::string numbered = "note";
    for (int square = 1; square <= 42; ++square) numbered += ",pos_" + std::to_string(square);
    const std::string planeRow = "[" + times(6, "[0,0],") + "[0,0]],";
    const auto plane = [](const char* empty, const char* first, const char* second) {
        return "[" + drawnWith({empty, first, second}, "[", " ", "]\n") + "]\n";
    };
    return {
        // Moves
        "4 4 5 3 6", "ddecf", "4-4-5-3-6", "Moves: 44536", "https://example.org/?pos=44536",
        "[4, 4, 5, 3, 6]", "(4, 4, 5, 3, 6)", "[4. 4. 5. 3. 6.]", "44536 loss", "44536 2 81234 970",
        "[np.int64(4), np.int64(4), np.int64(5), np.int64(3), np.int64(6)]",
        R"(["D_Yellow", "D_Red", "E_Yellow", "C_Red", "F_Yellow"])",
        "d1(X), d2(O), e1(X), c1(O), f1(X)",
        // PGN and FEN
        "1. d1 d2\n2. e1?! c1 {too slow}\n3. f1 ...\n",
        "[White \"Ann\"]\n\n1) d1 d2 2) e1 c1 3) f1 *",
        "1. d1 d2 (1... c1 (1... a1) 2. d2) 2. e1 $1 c1 3. f1",
        "[Round \"1\"]\n1. d1 d2 {a long\n\nremark}\n2. e1 c1 3.\nf1 *", "1. 4 4 2. 5 3 3. 6",
        "[Variant \"cfour\"]\n\n1. P@d1 P@d2 2. P@e1 P@c1 3. P@f1 *",
        "[FEN \"7/7/7/7/3y3/3rr2 y 2\"]\n\n2... c 3. f *", "7/7/7/7/3y3/2yrrr1 y 3",
        "7/7/7/7/3p3/2pPPP1[PPpp] b - - 0 3",
        // Pictures
        DIGITS, LETTERS, "6 7\n" + LETTERS, "Club night\n----------\n" + LETTERS + "1234567\n",
        drawnWith({"⚫", "🔴", "🟡"}, "", "", "\n"),
        drawnWith({"⚫", "🔴", "🟡"}, "🟦", "", "🟦\n") + times(9, "🟦"),
        drawnWith({"0.000e+00", "1.000e+00", "-1.000e+00"}, "", " ", "\n"),
        "6×7 Matrix{Int64}:\n" + drawnWith({"0", "1", "2"}, "[", ", ", "]\n"),
        drawnWith({".", "X", "O"}, "> ", " ", "\n"),
        drawnWith({".", "X", "O"}, "    \"", "", "\",\n"),
        drawnWith({".", "X", "O"}, "", " ", "    Ann's game\n"),
        drawnWith({"", "X", "O"}, "", ",", "\n"),
        drawnWith({" ", "P", "p"}, "| ", " | ", " |\n+---+---+\n"),
        drawnWith({"X", "R", "B"}, "", "", "\n"), drawnWith({".", "#", "O"}, "", " ", "\n"),
        drawnWith({".", "X", "*"}, "", " ", "\n"), ". . .(O). . .\n. . O X X X .\n",
        "\t\t\tB\t\t\t\n\t\tB\tR\tR\tR\t\n",
        // Arrays
        FLAT, UCI, times(4, "......./") + "...B.../..BRRR.",
        "..yrrr.,...y...,.......,.......,.......,.......",
        "int b[6][7] = {\n" + drawnWith({"0", "1", "2"}, "{", ", ", "}, // it's a row\n") + "};",
        "board = [\n" + drawnWith({".", "X", "O"}, "'", "", "',\n") + "]",
        "[" + drawnWith({"None", "Some(Disc::Red)", "Some(Disc::Yellow)"}, "[", ", ", "], ") + "]",
        "[" + drawnWith({"np.int64(0)", "np.int64(1)", "np.int64(-1)"}, "[", ", ", "], ") + "]",
        "[" + drawnWith({"-1", "0", "1"}, "[", ", ", "], ") + "]",
        "[[0 0 -1 1 1 1 0]\n [0 0 0 -1 0 0 0]" + times(4, "\n [0 0 0 0 0 0 0]") + "]",
        "[" + times(2, "[0,0,0,0,0,0],") +
            "[2,0,0,0,0,0],[1,2,0,0,0,0],[1,0,0,0,0,0],[1,0,0,0,0,0],[0,0,0,0,0,0]]",
        "[[], [], [2], [1, 2], [1], [1], []]",
        "[" + times(4, planeRow) + "[[0,0],[0,0],[0,0],[1,0],[0,0],[0,0],[0,0]]," +
            "[[0,0],[0,0],[1,0],[0,1],[0,1],[0,1],[0,0]]]",
        "[" + plane("0", "1", "0") + plane("0", "0", "1") + "]",
        "[" + plane("1", "0", "0") + plane("0", "1", "0") + plane("0", "0", "1") + "]",
        // JSON
        "{\"board\": " + FLAT + ", \"mark\": 2}",
        "{\n \"observation\": {\n \"board\": " + FLAT + "\n }\n}",
        "{\"grid\": " + FLAT + R"(, "moves": [4, 4, 5, 3, 6], "state": "playing", "turn": 5})",
        R"({"pgn": "1. d1 d2 ; a comment\n2. e1 c1 3. f1 *"})",
        R"({"start_position": "44", "moves": "536", "player": "Ann"})",
        R"([[{}, {}], [{"action": 3}, {}], [{}, {"action": 3}], [{"action": 4}, {}], [{}, {"action": 2}], [{"action": 5}, {}]])",
        "{\"steps\": [" + arenaStep(-1, -1) + ',' + arenaStep(-1, -1) + ',' + arenaStep(3, -1) +
            ',' + arenaStep(-1, 3) + ',' + arenaStep(4, -1) + ',' + arenaStep(-1, 2) + ',' +
            arenaStep(5, -1) + "]}",
        // Tables
        "note,moves\n\"a \"\"b\"\",\nc #1\",44536\n", "\"a;b\",position\nx,44536\n",
        "| n | position |\n|-|-|\n| 1 | `44536` |\n", "game,board\n1,\"" + FLAT + "\"\n",
        "state,move,value\n44536,3,1\n", "Week 3;;\n\nposition;score;\n44536;2;\n",
        uciHeader() + UCI, numbered + "\n1," + drawnWith({"0", "1", "-1"}, "", ",", ","),
        "ply,player,column\n1.0,Red,4.0\n2.0,Black,4.0\n3.0,RED,5.0\n4.0,black,3.0\n5.0,red,6.0\n",
        "{\"rows\": 6.0, \"columns\": \"7\", \"moves\": [4.0, 4, 5, 3, \"6\"]}",
        "move,player,column\n1,1,4\n2,2,4\n3,1,5\n4,2,3\n5,1,6\n",
        std::string(
            "Player1,MoveNumber,MovePlayer,MoveRow,MoveCol\n\"Player 1\",1,1,6,4\n\"Player ") +
            "1\",2,2,5,4\n"
            "\"Player 1\",3,1,6,5\n\"Player 1\",4,2,6,3\n\"Player 1\",5,1,6,6\n",
        std::string("connect4 game 1\ncolumns: 7\nrows: 6\nconnect: 4\ndiagonals: yes\n") +
            "red: human\nblack: human\nmoves: 44536\nresult: unfinished\n"};
}

}  // namespace

TEST_CASE("Each form gives the same position by every route") {
    const Sandbox sandbox;
    for (const std::string& form : formsOfOnePosition()) {
        sandbox.write("form.txt", form);
        const Output piped = listOf(form);
        INFO(form << '\n' << piped.err);
        CHECK(piped.out == "44536");
        CHECK(listOf("", {{{form}}}).out == "44536");
        CHECK(listOf("", {{{"form.txt"}}}).out == "44536");
        CHECK(lastMoves(run({"play", "--moves", form}).out) == "44536");
        CHECK(lastMoves(run({"play", "--load", "form.txt"}).out) == "44536");
        CHECK(lastMoves(run({"play", "--load", "-"}, form).out) == "44536");
        CHECK(lastMoves(run({"play"}, "load form.txt\n").out) == "44536");
    }
}

TEST_CASE("The side that is stated is the side to move") {
    const std::string grid = times(5, "0000000\n") + "0001200\n";
    for (const std::string& text : std::vector<std::string>{
             withMembers(R"("player": 2)"), withMembers(R"("turn": 2)"),
             withMembers(R"("to_move": "black")"), withMembers(R"("currentPlayer": "Player 2")"),
             withMembers(R"("state": {"mark": 2})"), "board,mark\n\"" + EVEN_FLAT + "\",2\n",
             "2 to move\nboard,note\n\"" + EVEN_FLAT + "\",x\n", grid + "2\n",
             grid + "Current player: 2\n", "2 to move\n" + EVEN_FLAT, "7/7/7/7/7/3xo2 o"}) {
        const Output read = listOf(text);
        INFO(text << '\n' << read.err);
        CHECK(read.out == "54");
    }
    CHECK(listOf(EVEN_FLAT).out == "45");
    CHECK(listOf(EVEN_FLAT, {{.toMove = {"2"}}}).out == "54");
    CHECK(listOf(". . . 0 1 . .\n", {{.toMove = {"1"}}}).out == "54");
    CHECK(listOf(withMembers(R"("last_move": {"player": 2}, "name": "o", "best_move": 1)")).out ==
          "45");
    CHECK(listOf(uciHeader() + times(18, "b,") + "x,b,b,b,b,b,o," + times(17, "b,") + "win").out ==
          "45");
}

TEST_CASE("A caption names the side by the symbol of its discs") {
    for (const auto& [caption, discs] : Pairs{{"Black to move", "○ ●"},
                                              {"White to move", "⚫ ⚪"},
                                              {"Blue to move", "Y B"},
                                              {"Yellow's turn", "B Y"},
                                              {"X to move", "R X"},
                                              {"1 to move", "0 1"},
                                              {"Current player: O", "X O"}}) {
        INFO(caption);
        const std::string board = fmt::format("{}. . . {} . .\n", FIVE_EMPTY_ROWS, discs);
        CHECK(listOf(fmt::format("{}\n{}", caption, board)).out == "54");
        CHECK(listOf(board + caption).out == "54");
        CHECK(lastMoves(run({"play", "--load", "-"}, fmt::format("{}\n{}", board, caption)).out) ==
              "54");
    }
}

TEST_CASE("Stated rules and a stated start are used") {
    const Reading wide = readText(R"({"rows": 5, "columns": 9, "inarow": 5, "moves": "99"})", {});
    CHECK(wide.board.rules() == Rules(9, 5, 5));
    CHECK(wide.board.moves() == std::vector{8, 8});
    CHECK(readText("position,connect\n444,5\n", {}).board.rules() == Rules(7, 6, 5));
    CHECK(readText("Connect 5\n" + LETTERS, {}).board.rules() == Rules(7, 6, 5));

    const GameStart episode = gameOf(readText(R"({"steps": [[{"observation": {"board": )" +
                                                  EVEN_FLAT + R"(}}, {}], [{"action": 0}, {}]]})",
                                              {}));
    CHECK(episode.record.moves == std::vector{3, 4, 0});
    CHECK(episode.record.given == 2);
}

TEST_CASE("What cannot be used is refused, with its cause") {
    const std::string log = "ply,player,column\n";
    for (const auto& [text, cause] : Pairs{
             {R"({"moves": [4, 4, 5, 5], "mark": 2})", "after these moves it is Red's turn"},
             {withMembers(R"("mark": 1, "turn": 2)"), "are said to move"},
             {withMembers(R"("player": 0)"), "is neither side"},
             {withMembers(R"("xIsNext": false)"), "\"xIsNext\" may say whose move it is"},
             {withMembers(R"("first_player": 2)"), "may say whose move it is"},
             {withMembers(R"("meta": {"turn": 2})"), "may say whose move it is"},
             {withMembers(R"("moves": "44")"), "are different positions"},
             {R"({"opening_moves": 2, "moves": 4453})", "may be where the moves start"},
             {withMembers(R"("variant": "popout")"), "may mean other rules"},
             {withMembers(R"("discs_to_connect": 5)"), "may mean other rules"},
             {"{\"board\": " + FLAT + ", \"mark\": 1}", "cannot be Red's move"},
             {times(38, "0,") + "1,2,0,0,2", "the 2 after the board may say whose move"},
             {"Your move, yellow\n. . . R Y . .\n", "may say whose move it is"},
             {"4453 hello", "\"hello\" is not a score"},
             {"7/7/7/7/7/3r3 y bm d", "expected only counters"},
             {"7/7/7/7/3r3 y", "it has 5 rows"},
             {"1,52,55,42,32", "\"52\" is not a single move"},
             {"x3 o3 x4", "\"x3\" is not a column or a square"},
             {"1 d1 d2 2 e1 c1", "is not written like the first move"},
             {"1. d1 d2 4. e1", "move numbers"},
             {"1. d1 d2 2. e1 e2 3. f1 f2 4. c1 0-1", "given as 0-1, but Red has won"},
             {R"(["D_Red", "E_Red"])", "out of turn"},
             {"player,column\nRed,4\nRed,4\nBlack,5\n", "\"Red\" moves out of turn"},
             {log + "1,a,4\n2,b,4\n4,a,5\n5,b,5\n", "line 4: the count of moves does not fit"},
             {log + "0,a,4\n1,b,4\n", "--zero-based"},
             {"row,column\n0,3\n1,3\n", "--zero-based"},
             {EVEN_FLAT + " black", "\"black\" is not a score"},
             {"{'moves': 44}", "read as JSON: it is not valid"},
             {log + "1,a,4\n2,b\n3,a,5\n", "the row has 2 cells"},
             {"row,column\n1,4\n1,4\n", "would land in another row"},
             {"position,score\n,2\n", "the position is empty"},
             {"n,note,position\n1,a,4,4453\n", "the row has 4 cells"},
             {"n,position,score\n4453,2\n", "the row has 2 cells"},
             {"[" + times(40, "0, ") + "1]", "read as an array: its shape is (41)"},
             {times(49, "0 "), "it has 49 squares"},
             {"[[0, 0, 0, 0], [0, 1, 0]]", "one row has 4 entries, and another has 3"},
             {times(4, "0 0 0 0 0 0 0\n") + "0 0 0 2 0 0 0\n0 0 0 0 1 0 0\n",
              "read as a picture of a board: a disc is floating in column 4"},
             {times(6, "0 0 0 0 0 0 0\n") + "0 0 0 1 0 0 0\n", "has 7 rows"},
             {times(5, "........\n") + "...x....\n", "has 8 columns"},
             {"   2   \n  2111 \n", "--format picture"},
             {times(3, "0 0 0 1 0 0 0\n0 0 0 2 0 0 0\n"), "--first-row"},
             {"...xo..\n", "--to-move"},
             {"XXXOXXX\n", "impossible counts"},
             {"8 7\n", "or a board's size"},
             {FIVE_EMPTY_ROWS + ". X O 0 0 . .\n", "two kinds of disc"},
             {"[null, " + FLAT.substr(4), "its symbols are a blank, 0, 2 and 1"},
             {"| | |O|O|O| | |\n", "impossible counts"},
             {drawnWith({".", "\x1b[31mO\x1b[0m", "\x1b[33mO\x1b[0m"}, "", " ", "\n"), "not a row"},
             {times(3, ". . . . . . .\n") + ". . . ?? . . .\n. . . O . . .\n. . O X X . .\n",
              "not a row"},
             {"{\"board\": [0, 1", "read as JSON: it is not valid"},
             {"{\"a\": " + times(99, "[") + times(99, "]") + "}", "nested more than 32"},
             {times(20000, "[\n"), "nested more than 32"},
             {"Some words\n", "is text"},
             {"O to move\n", "belongs to no position"}}) {
        const Output read = listOf(text);
        INFO(text.substr(0, 300));
        CHECK(read.out == "?");
        CHECK_THAT(read.err, has(cause));
        CHECK(read.status == 1);
    }
    CHECK_THAT(listOf("4455", {{.toMove = {"black"}}}).err, has("it is Red's turn"));
    CHECK_THROWS_WITH(listOf(R"({"note": ")" + std::string(5 << 20, 'a') + "\"}"),
                      has("line 1: it is larger than 4 MB"));
}

TEST_CASE("A flag settles what the text leaves open") {
    const std::string either = times(3, "0 0 0 1 0 0 0\n0 0 0 2 0 0 0\n");
    CHECK(listOf(either, {{.firstRow = FirstRow::BOTTOM}}).out == "444444");
    CHECK(listOf("...xo..\n", {{.toMove = {"o"}}}).out == "54");
    CHECK(listOf("   2   \n  2111 \n", {{.format = Format::PICTURE}}).out == "44536");
    CHECK(listOf("   2   \n  2111 \n", {{.format = Format::MOVES}}).out == "2 2111");
    CHECK(listOf("1234567\n" + LETTERS).out == "1234567 ?");
    CHECK(listOf("1234567\n" + LETTERS, {{.format = Format::PICTURE}}).out == "44536");
    CHECK(listOf("[4, 4\n1. d1\n4\n", {{.format = Format::MOVES}}).out == "? 4 4");
    CHECK(listOf("ply,column\n0,3\n1,3\n", {.zeroBased = true}).out == "33");
}

TEST_CASE("A list refuses digits that could be moves or the rows of a picture") {
    const std::string rows = "0002000\n0001000\n0002000\n0001000\n0012000\n1221212\n";
    const Output read = listOf(rows + "\n1221212\n", {.zeroBased = true});
    CHECK(read.out == times(5, "? ") + "1221212 1221212");
    CHECK_THAT(read.err, has("--format moves or --format picture"));

    const std::string game = listOf(rows).out;
    CHECK(game.size() == 13);
    CHECK(listOf(rows, {{.format = Format::PICTURE}}).out == game);
    CHECK(listOf("", {{{rows}}, true}).out ==
          listOf(rows, {{.format = Format::PICTURE}, true}).out);
    CHECK(listOf("0011220\n", {{.format = Format::MOVES}, true}).out == "0011220");
    CHECK(listOf("", {{{"0011220"}}, true}).out == "0011220");
}

TEST_CASE("Each entry of a list keeps what is its own") {
    const std::string board = FIVE_EMPTY_ROWS + ". . . X O . .\n";
    const Pairs lists{
        {"O to move\n" + board + "X to move\n" + board, "54 45"},
        {board + "O to move\n" + board + "X to move\n", "54 45"},
        {FLAT + '\n' + DIGITS + '\n' + LETTERS + "4\n" + UCI, times(3, "44536 ") + "4 44536"},
        {"game,player,column\n1,1,4\n1,2,2\n2,1,3\n", "42@1 3@2"},
        {"player,column\n,4\n,4\n,5\n", "445"},
        {"ply,col\n1,4\n2,2\n3,2\n1,3\n", "422 3"},
        {"----\n4453\n-------\n4 4 5 3 6\n", "4453 44536"},
        {"Week 3\nposition\n44\n", "44"},
        {"position score\n44 1\n4 4 5 3 -2\n", "44 4453"},
        {"id,moves\n7,\"4,2\"\n8,9\n9,\"4\n10,3\n", "42@7 ?@8 ?@ 3@10"},
        {"note,position\n# 1,4453\n# a comment\ngame #2,4 # too\n", "4453 4"},
        {"# . . . X . . .\n#######\n4 # x o\n", "4"},
        {"1. d1 {oops d2\n4453\n44\n", "? 4453 44"},
        {"1. d1 d2\n1. a1\n4\n", "44 1 4"},
        {"{\"moves\": [4,\n{\"moves\": 44}\n", "? 44"},
        {R"([{"id": "a", "moves": 4}, {"id": 2, "moves": 8}])", "4@a ?@2"},
        {times(6, "1122112\n"), times(5, "1122112 ") + "1122112"},
        {"1 2 3 4 5 6 7\nabcd\nbbbb\nbebe\n", "1234567 1234 2222 2525"}};
    for (const auto& [text, answers] : lists) {
        const Output read = listOf(text);
        INFO(text << '\n' << read.err);
        CHECK(read.out == answers);
    }
    CHECK(countOf(listOf(FLAT + '\n' + FLAT).err, "1 is read as Red") == 1);
}

TEST_CASE("Scores are read in each form that has them") {
    for (const auto& [text, answer] : Pairs{
             {"4453 -2", "4453=-2"},
             {"4 2", "4=2"},
             {"4 4 5 3;-2.0", "4453=-2"},
             {"4453 -5 -5 -2 -3 -4 - -2", "4453=-2,-5,-5,-2,-3,-4,-,-2"},
             {"444442412713666331326266332277 5 3 1", "444442412713666331326266332277=5"},
             {"4 -1 5 3", "4=-1"},
             {UCI, "44536~1"},
             {"1. d1 d2 1", "44=1"},
             {"7/7/7/7/7/3r3 y 1;-1", "4=-1"},
             {R"({"moves": 4, "score": 3, "move score": [1, 2, 3, -99, 1, 1, 1]})",
              "4=3,1,2,3,-,1,1,1"},
             {R"({"moves": 4, "score": 2, "scores": [1, 2, 3, 1, 1, 1, 1]})", "?"},
             {"My scores\nposition,result,score\n4,draw,-1", "4=-1"},
             {"position,score_1,score_2,score_3,score_4,score_5,score_6,score_7\n4,1,1,nan,1,2,1,1",
              "4=2,1,1,-,1,2,1,1"},
             {"4453", "?"}}) {
        const Output read = listOf(text, {.check = true});
        INFO(text << '\n' << read.err);
        CHECK(read.out == answer);
    }
}

TEST_CASE("A board that no game reaches is named by its rows, and cannot be played") {
    const std::string board = "....R..\n....B..\n.R..B..\n";
    const Output read = listOf(board);
    CHECK(read.out == times(3, "......./") + "....R../....B../.R..B..");
    CHECK_THAT(read.err, has("no game with Red first reaches this board"));
    CHECK(listOf(read.out + " 3", {.check = true}).out == read.out + "=3");
    CHECK_THAT(run({"play", "--moves", board}).err, has("not played"));
}

TEST_CASE("A board that is won gets an order of moves that ends with the win") {
    const GameStart game = gameOf(readText("...BBB.\n..RRRR.\n", {}));
    CHECK(game.record.moves.size() == 7);
    CHECK(game.record.winner() == Side::RED);
    CHECK_THAT(game.notes.at(0), has("one of those that reach the board"));
}

TEST_CASE("CSV is read by its rules for quotes, and written so that text stays text") {
    CHECK(csvSeparatorOf("\"a,b\";name") == ';');
    CsvRowParser row(';');
    CHECK(!row.add(R"( 1 ;"x ""y"")"));
    CHECK(row.add("z\";"));
    CHECK(row.cells() == std::vector<std::string>{"1", "x \"y\"\nz", ""});
    CHECK(csvLine({"-3", "=1+1", "@x", "-2+3", " =1", "a,\"b\"", ""}) ==
          "-3,'=1+1,'@x,'-2+3,\"' =1\",\"a,\"\"b\"\"\",");
}
