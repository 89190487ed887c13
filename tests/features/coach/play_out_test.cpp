// "Play it out", in the plain view.

#include "features/coach/reasons/reason_phrases.hpp"
#include "support/answers.hpp"
#include "support/boards.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"

TEST_CASE("A hint's plan is played out, a wrong move is refused, and the game is unchanged") {
    const std::string transcript =
        run({"play", "--moves", "4455"}, typed("hint hint out 1 3 2 6 done")).out;
    CHECK_THAT(transcript, has("As Red, follow the plan") &&
                               has("Not column 1: the plan plays column 3.") && has("Red has won"));
    CHECK(lastMoves(transcript) == "4455");
}

TEST_CASE("A plan that answers on top beats a person who takes the other side") {
    const int first = GENERATE(0, 3, 5);
    std::string answers = "hint hint out swap";
    for (int i = 0; i < 42; ++i) answers += ' ' + std::to_string((first + i) % 7 + 1);
    const std::string transcript = run({"play", "--moves", "6115262"}, typed(answers)).out;
    CHECK_THAT(transcript, has("As Red, beat the plan") && has("plays on top of each Red disc") &&
                               has("Black has won") && !has("Red has won"));
}

TEST_CASE("A plan's rule drops its letters once they are used, and says when it can win") {
    const Plan plan{Plan::Kind::PAIR, {{3, 3}}, {{{0, 0}, {6, 0}}}};
    CHECK_THAT(describeRule(boardAfter("441"), plan), has("with that letter"));
    CHECK_THAT(describeRule(boardAfter("44172"), plan), has("plays on top") && !has("letter"));
    CHECK(describeRule(boardAfter("121212"), plan) == "Red can win now.");
}

TEST_CASE("A lost position has nothing to play out") {
    CHECK_THAT(run({"play", "--moves", "44553"}, typed("hint hint out")).out,
               !has("follow the plan"));
}
