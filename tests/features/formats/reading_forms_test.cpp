// Forms from other languages and logs, and those that are easily taken for another position.

#include <array>
#include <sstream>

#include "support/answers.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"

namespace {

std::string copiesOf(int count, const std::string& text) {
    std::string all;
    while (count-- > 0) all += text;
    return all;
}

/// The rows of 44536, with these symbols for the empty square and the two sides.
std::string drawnWith(const std::array<std::string, 3>& symbols, const std::string& before,
                      const std::string& between, const std::string& after) {
    std::string text;
    for (const std::string_view row :
         {"0000000", "0000000", "0000000", "0000000", "0002000", "0021110"}) {
        text += before;
        for (std::size_t i = 0; i < row.size(); ++i)
            text += (i > 0 ? between : "") + symbols.at(row[i] - '0');
        text += after;
    }
    return text;
}

/// The name of each position in the input, and `?` after one that is refused.
std::string positionsReadFrom(const std::string& input) {
    std::istringstream answers(run({"move", "--player", "random:1"}, input).out);
    std::string names;
    for (std::string line; std::getline(answers, line);)
        names += line.ends_with('?') ? "? " : line.substr(0, line.find(' ') + 1);
    return names;
}

const std::string FIVE_EMPTY_ROWS = copiesOf(5, ". . . . . . .\n");

}  // namespace

TEST_CASE("Boards and games are read as other programs write them") {
    std::string numbered = "id";
    for (int square = 1; square <= 42; ++square) numbered += ",pos_" + std::to_string(square);
    const std::string form = GENERATE_COPY(
        "int b[6][7] = {\n" + drawnWith({"0", "1", "2"}, "{", ", ", "}, // a row\n") + "};",
        "[" + drawnWith({"None", "Some(Disc::Red)", "Some(Disc::Yellow)"}, "[", ", ", "], ") + "]",
        "[" + drawnWith({"np.int64(0)", "np.int64(1)", "np.int64(-1)"}, "[", ", ", "], ") + "]",
        "[" + drawnWith({"-1", "0", "1"}, "[", ", ", "], ") + "]",
        "{\"grid\": [" + drawnWith({"0", "1", "2"}, "[", ", ", "],").substr(0, 6 * 22 - 1) + "]}",
        drawnWith({"0.000e+00", "1.000e+00", "-1.000e+00"}, "", " ", "\n"),
        "6×7 Matrix{Int64}:\n" + drawnWith({"0", "1", "2"}, "Row: [", ", ", "]\n"),
        drawnWith({".", "X", "O"}, "> ", " ", "\n") + ">>>\n",
        "#########\n" + drawnWith({".", "X", "O"}, "#", "", "#\n") + "#########\n",
        drawnWith({"⚫", "🔴", "🟡"}, "🟦", "", "🟦\n") + copiesOf(9, "🟦"),
        drawnWith({".", "#", "O"}, "", " ", "\n"), drawnWith({".", "X", "*"}, "", " ", "\n"),
        std::string(". . .(O). . .\n. . O X X X .\n"),
        std::string("[[], [], [2], [1, 2], [1], [1], []]"), std::string("[4. 4. 5. 3. 6.]"),
        std::string("44536 loss"), std::string("  position  score\n13  44536  2\n"),
        std::string("move,player,column\n1,1,4\n2,2,4\n3,1,5\n4,2,3\n5,1,6\n"),
        std::string("state,move,value\n44536,3,1\n"),
        std::string("| n | position |\n|-|-|\n| 1 | `44536` |\n"),
        numbered + "\n1," + drawnWith({"0", "1", "-1"}, "", ",", ","),
        std::string("1. d1 d2 (1... c1 (1... a1) 2. d2) 2. e1 $1 c1 3. f1"),
        std::string("1. d1 d2 {a long\nremark}\n\n2. e1 c1 3.\nf1 *"));
    INFO(form);
    CHECK(positionsReadFrom(form) == "44536 ");
    CHECK(lastMoves(run({"play", "--load", "-"}, form).out) == "44536");
}

TEST_CASE("No disc is taken for an empty square, and no part of a board for the whole") {
    const std::string input =
        GENERATE_COPY(drawnWith({".", "\x1b[31mO\x1b[0m", "\x1b[33mO\x1b[0m"}, "", " ", "\n"),
                      FIVE_EMPTY_ROWS + ". X O 0 0 . .\n", std::string("| | |O|O|O| | |\n"),
                      copiesOf(4, ". . . . . . .\n") + ". . . ?? . . .\n. . O X X . .\n",
                      std::string("move,player,column\n1,1,4\n2,2\n3,1,5\n"));
    INFO(input);
    CHECK(positionsReadFrom(input) == "? ");
}

TEST_CASE("A caption names the side by the symbol of its discs") {
    const auto [caption, discs] =
        GENERATE(table<std::string, std::string>({{"Black to move", "○ ●"},
                                                  {"White to move", "⚫ ⚪"},
                                                  {"Blue to move", "Y B"},
                                                  {"Yellow's turn", "B Y"},
                                                  {"X to move", "R X"},
                                                  {"1 to move", "0 1"},
                                                  {"Current player: O", "X O"}}));
    INFO(caption);
    const std::string board = FIVE_EMPTY_ROWS + ". . . " + discs + " . .\n";
    CHECK(positionsReadFrom(caption + '\n' + board) == "54 ");
    CHECK(lastMoves(run({"play", "--load", "-"}, board + '\n' + caption).out) == "54");
}

TEST_CASE("Each board of a list keeps its own title, and each game of a log its own moves") {
    const std::string board = FIVE_EMPTY_ROWS + ". . . X O . .\n";
    CHECK(positionsReadFrom("O to move\n" + board + "X to move\n" + board) == "54 45 ");
    CHECK(positionsReadFrom(board + "O to move\n" + board + "X to move\n") == "54 45 ");
    CHECK(positionsReadFrom("game,player,column\n1,1,4\n1,2,2\n2,1,3\n") == "42 3 ");
    CHECK(positionsReadFrom("position score\n1 44 1\n4 4 5 3 -2\n") == "44 4453 ");
    CHECK(positionsReadFrom("player,move\nAnn,4453\nBo,445\n") == "4453 445 ");
    CHECK(positionsReadFrom("ply,col\n1,4\n2,2\n3,2\n1,3\n") == "422 3 ");
    CHECK(positionsReadFrom("turn,col\n1,4\n2,2\n3,2\n1,3\n") == "422 3 ");
    CHECK(positionsReadFrom("id,moves\n1,\"4,2\"\n") == "42 ");
    CHECK(positionsReadFrom("# . . . X . . .\n#######\n4 # x o\n") == "4 ");
}

TEST_CASE("A match of one game says so") {
    CHECK_THAT(run({"match", "random:1", "random:2", "--games", "1"}).out, has(", 1 game\n"));
}
