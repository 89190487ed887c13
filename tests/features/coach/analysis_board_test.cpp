// The analysis board, and the ways into it, in the plain view.

#include "support/answers.hpp"
#include "support/boards.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"
#include "features/coach/sketch.hpp"

namespace {

std::string exploring(const std::string& moves, const std::string& answers) {
    return run({"play", "--moves", moves}, typed("explore " + answers)).out;
}

/// The line that `copy` or `picture` printed last, when nothing but the end of the input follows.
std::string copiedLast(const std::string& transcript) {
    const std::string prompt = "Column (1-7 or help): \n";
    const std::size_t end = transcript.rfind(prompt);
    const std::size_t start = transcript.rfind(prompt, end - 1) + prompt.size();
    return transcript.substr(start, end - start - 1);
}

}  // namespace

TEST_CASE("The analysis board opens from the menu by its key, and the numbers stay") {
    const std::string transcript = run({}, typed("9 e 4 done explore done")).out;
    CHECK(countOf(transcript, "Sorry") == 1);
    CHECK(countOf(transcript, "> column 4: Red wins in 21 moves") == 2);
    CHECK(countOf(transcript, "What would you like") == 3);
}

TEST_CASE("What is tried on the analysis board leaves the game as it was") {
    CHECK(lastMoves(exploring("44", "1 2 back back back clear 7 done 5")) == "445");
    CHECK(copiedLast(exploring("44", "1 2 back copy")) == "441");
    CHECK(copiedLast(exploring("44", "1 2 clear 7 return copy")) == "44");
    CHECK(copiedLast(exploring("4453", "back back forward copy")) == "445");
    CHECK(copiedLast(exploring("4453", "colour colour back copy")) == "445");
    CHECK_THAT(exploring("111111", "1"), has("Column 1 is full"));
    CHECK_THAT(exploring("121212", "1 3 why"), has("Red has won. Step back") && has("Sorry"));
}

TEST_CASE("The coach's line can be stepped through, left and taken up again") {
    const std::string won =
        copiedLast(exploring("4455", "why forward 7 back forward forward copy"));
    CHECK(won.starts_with("44553"));
    CHECK(boardAfter(won).winner() == Side::RED);
    CHECK(
        copiedLast(run({"play", "--moves", "4455"}, typed("hint hint explore forward copy")).out) ==
        "44553");
}

TEST_CASE("Discs may be dropped out of turn, and results return with a possible position") {
    const std::string ahead = exploring("4", "colour 5 why copy");
    CHECK_THAT(ahead, has("| | | |R|R| | | 1") && has("No results while Red has 2 discs more"));
    CHECK(countOf(ahead, "Sorry") == 2);
    CHECK(countOf(ahead, "column 7:") == 1);
    const std::string level = copiedLast(exploring("4", "colour 5 4 5 copy"));
    CHECK_THAT(level, has("The order of the moves is one of those"));
    CHECK(boardAfter(level.substr(level.rfind('\n') + 1)).grid() == boardAfter("4455").grid());
    CHECK_THAT(exploring("121212", "colour"), has("> column 2: Black wins in 1 move"));
}

TEST_CASE("Threats are listed with their rows, odd or even") {
    CHECK_THAT(exploring("445566", "threats"),
               has("Red's threats: column 3 row 1 (odd), column 7 row 1 (odd).\n"
                   "Black's threats: column 3 row 2 (even), column 7 row 2 (even).") &&
                   has("| | |!|B|B|B|!| 2"));
}

TEST_CASE("A picture that was copied out can be pasted in") {
    const std::string picture = copiedLast(exploring("4453", "picture"));
    const std::string moves = copiedLast(run({}, "e\npaste\n" + picture + "\n\ncopy\n").out);
    CHECK(boardAfter(moves).grid() == boardAfter("4453").grid());
    const std::string refused = run({}, "e\n4\npaste\n448\n\ncopy\n").out;
    CHECK_THAT(refused, has("Sorry"));
    CHECK(copiedLast(refused) == "4");
}

TEST_CASE("A position is played on against any opponent") {
    using namespace menu;
    CHECK(lastMoves(run({}, typed("e 1 2 1 2 1 2 play 2") + minimaxAtDepth(2)).out) == "1212121");
    CHECK(lastMoves(exploring("44", "5 play 3 1")) == "4451");
}

TEST_CASE("In a review, a column tries that move and the review is there to come back to") {
    const std::string transcript =
        run({"play", "--moves", "4455663"}, typed("review 7 copy done retry 3")).out;
    CHECK_THAT(transcript, has("Key moment 1 of") && has("Black: blunder") && has("\n4457\n"));
    CHECK(lastMoves(transcript).starts_with("4453"));
}

TEST_CASE("A puzzle's solution can be stepped through") {
    const Sandbox sandbox;
    sandbox.write("connect4/puzzle-progress",
                  "connect4 progress 1\nown: 7x6/4 121212 win-1 finish 1\n");
    CHECK(copiedLast(run({"puzzle"}, typed("solution explore forward copy")).out) == "1212121");
}

TEST_CASE("A sketch is a position exactly when the counts and the turn agree") {
    Dice dice(12, 0);
    for (int round = 0; round < 40; ++round) {
        Sketch sketch(analysisBoard());
        int lead = 0;
        for (int disc = 0; disc < 14 && !sketch.winner(); ++disc) {
            const bool redsTurn = sketch.next() == Side::RED;
            REQUIRE(sketch.isPosition() == (lead == 0 || lead == (redsTurn ? -1 : 1)));
            if (dice.pick(std::vector{0, 1, 2}) == 0) sketch = sketch.withOtherSideNext();
            const int column = dice.pick(std::vector{0, 1, 2, 3, 4, 5, 6});
            if (!sketch.hasRoomIn(column)) continue;
            lead += sketch.next() == Side::RED ? 1 : -1;
            sketch = sketch.after(column);
        }
    }
}
