// The analysis board, and the ways into it, in the plain view.

#include "support/answers.hpp"
#include "support/boards.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"

namespace {

std::string exploring(const std::string& moves, const std::string& answers) {
    return run({"play", "--moves", moves}, typed("explore " + answers)).out;
}

/// Opens the empty analysis board, and then its edit mode.
std::string editing(const std::string& lines) {
    return run({"play"}, "explore\nedit\n" + lines).out;
}

/// What `copy` printed last, when nothing but the end of the input follows.
std::string copiedLast(const std::string& transcript) {
    const std::string promptEnd = "or help: \n";
    const std::size_t end = transcript.rfind('\n', transcript.rfind(promptEnd));
    const std::size_t start = transcript.rfind(promptEnd, end) + promptEnd.size();
    return transcript.substr(start, end - start);
}

std::string lastLineOf(const std::string& text) {
    return text.substr(text.rfind('\n') + 1);
}

}  // namespace

TEST_CASE("The analysis board is the last entry of the menu, and leads back to it") {
    const std::string menu = run({}).out;
    const std::string entry = menu.substr(menu.find("  Analysis board") - 1, 1);
    const std::string transcript = run({}, typed(entry + " done")).out;
    CHECK_THAT(transcript, has("> column 4: Red wins in 21 moves"));
    CHECK(countOf(transcript, "  Analysis board (") == 2);
}

TEST_CASE("What is tried on the analysis board leaves the game as it was") {
    CHECK(lastMoves(exploring("44", "1 2 back back back edit clear done 7 done 5")) == "445");
    CHECK(copiedLast(exploring("44", "1 2 undo copy")) == "441");
    CHECK(copiedLast(exploring("4453", "back back forward copy")) == "445");
    CHECK(copiedLast(exploring("4453", "edit done back copy")) == "445");
    CHECK(copiedLast(exploring("4453", "edit clear done undo copy")) == "4453");
    CHECK_THAT(exploring("111111", "1"), has("olumn 1 is full"));
    CHECK_THAT(exploring("121212", "1 3"), has("Red has won. Undo"));
}

TEST_CASE("The coach's line can be stepped through, left and taken up again") {
    const std::string won =
        copiedLast(exploring("4455", "best forward 7 back forward forward copy"));
    CHECK(won.starts_with("44553"));
    CHECK(boardAfter(won).winner() == Side::RED);
    CHECK(copiedLast(exploring("4455", "best back copy")) == "445");
    CHECK(
        copiedLast(run({"play", "--moves", "4455"}, typed("hint hint explore forward copy")).out) ==
        "44553");
}

TEST_CASE("Discs are placed in any order, and one word then gives the best move") {
    const std::string transcript = editing("black d2 e2\nred d1 e1 g1\nremove g1\nbest\ncopy\n");
    CHECK_THAT(transcript, has("Red's best move: column 3, which makes two threats at once"));
    CHECK(boardAfter(lastLineOf(copiedLast(transcript))).grid() == boardAfter("4455").grid());
}

TEST_CASE("A square goes from empty to red, to black and back") {
    const std::string transcript = editing(typed("b1 b1 b1"));
    const std::size_t red = transcript.find("|   | R |   |   |   |   |   | 1");
    const std::size_t black = transcript.find("|   | B |   |   |   |   |   | 1", red);
    CHECK(transcript.find("|   |   |   |   |   |   |   | 1", black) != std::string::npos);
}

TEST_CASE("With as many discs each, either side may be to move") {
    CHECK_THAT(editing("red a1 a2 a3\nblack b1 b2 b3\nturn\nbest\n"),
               has("column 2, which wins now"));
    CHECK_THAT(editing("red a1 a2 a3\nblack b1 b2 b3\nturn\nturn\nbest\n"),
               has("column 1, which wins now"));
    CHECK_THAT(editing("red a1\nturn\n"), has("fewer discs must be the one to move"));
    CHECK_THAT(editing("red a1\nblack b1\nturn\ndone\ncopy\n"), has("colours are swapped"));
}

TEST_CASE("An impossible position is explained, and is never analysed") {
    CHECK_THAT(editing("red c2\nbest\n"),
               has("Not yet: a disc is floating in column 3") && !has("Best at"));
    CHECK_THAT(editing("red a1 b1\n"), has("Red has 2 discs and Black has 0"));
    CHECK_THAT(editing("red a1 a2 a3 a4\nblack b1 b2 b3 b4\n"), has("Two winners"));
    CHECK_THAT(editing("red a1 z9\nred\n"),
               has("no square \"z9\"") && has("name a square") && !has("| R |"));
    CHECK(copiedLast(editing("red a1 b1\ndone\ny\ncopy\n")) == "start");
    CHECK(lastLineOf(copiedLast(editing("red a1 b1\ndone\nn\nremove b1\ndone\ncopy\n"))) == "1");
}

TEST_CASE("A position that no game reaches is analysed, but not played on") {
    CHECK_THAT(editing("black a1 b1\nred a2 b2\nbest\nplay\n"),
               has("Red's best move") && has("Sorry"));
}

TEST_CASE("Threats are listed with their rows, odd or even") {
    CHECK_THAT(exploring("445566", "threats"),
               has("Red's threats: column 3 row 1 (odd), column 7 row 1 (odd).\n"
                   "Black's threats: column 3 row 2 (even), column 7 row 2 (even).") &&
                   has("|   |   | ! | B | B | B | ! | 2"));
}

TEST_CASE("A picture can be pasted in") {
    const std::string picture = "...B...\n..BRR..";
    const std::string moves =
        copiedLast(run({"play"}, "explore\npaste\n" + picture + "\n\ncopy\n").out);
    CHECK(boardAfter(moves).grid() == boardAfter("4453").grid());
    const std::string refused = run({"play"}, "explore\n4\npaste\n448\n\ncopy\n").out;
    CHECK_THAT(refused, has("Sorry"));
    CHECK(copiedLast(refused) == "4");
}

TEST_CASE("A position is played on against any opponent") {
    using namespace menu;
    CHECK(lastMoves(run({"play"}, typed("explore 1 2 1 2 1 2 play 2") + minimaxAtDepth(2)).out) ==
          "1212121");
    CHECK(lastMoves(exploring("44", "5 play 3 1")) == "4451");
}

TEST_CASE("In a review, the line is one key away, and the review is there to come back to") {
    const std::string transcript =
        run({"play", "--moves", "4455663"}, typed("review explore forward copy done retry 3")).out;
    CHECK_THAT(transcript, has("Key moment 1 of") && has("Black: blunder") && has("\n44553\n"));
    CHECK(lastMoves(transcript).starts_with("4453"));
}
