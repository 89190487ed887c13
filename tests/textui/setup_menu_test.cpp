#include "support/answers.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"

TEST_CASE("Other rules are remembered at a terminal, until flags or the menu say otherwise") {
    const Sandbox sandbox;
    run({}, menu::rules(8, 7, 4, true));
    CHECK_THAT(atTerminal({}, "").out, has("Rules (7x6"));

    atTerminal({}, menu::rules(9, 7, 5, false));
    CHECK_THAT(atTerminal({}, menu::TWO_HUMANS).out,
               has("Rules (9x7, 5 in a row") && has("rules: 9x7") && has("unrated: 9x7"));
    CHECK_THAT(run({}, "").out, has("Rules (7x6"));
    CHECK_THAT(atTerminal({"--columns", "7"}, "").out, has("Rules (7x6, 4 in a row)"));
    CHECK_THAT(atTerminal({"--no-diagonals"}, "").out, has("Rules (7x6"));
    CHECK_THAT(atTerminal({"play"}, "").out, has("rules: 7x6"));

    atTerminal({}, menu::rules(7, 6, 4, true));
    CHECK_THAT(atTerminal({}, "").out, has("Rules (7x6, 4 in a row)"));
}

TEST_CASE("Remembered rules that cannot be played give way to ones that can") {
    const Sandbox sandbox;
    sandbox.write("connect4/settings", "connect4 settings 1\ncolumns: 4\nrows: 4\nconnect: 6\n");
    CHECK_THAT(atTerminal({}, "").out, has("Rules (4x4, 4 in a row"));
}

TEST_CASE("The menu has at most nine entries, and the classic two come first") {
    const std::string shown = run({}).out;
    CHECK_THAT(shown,
               has("1  Human against human") && has("2  Human against computer") && !has(" 10  "));
}

TEST_CASE("Enter starts a game at a level, and continues one that is unfinished") {
    const Sandbox sandbox;
    const std::string first = atTerminal({}, "\n4\n").out;
    CHECK_THAT(first, has("B: Level 3"));
    const std::string second = atTerminal({}, "\n").out;
    CHECK_THAT(second, has("Continue your game"));
    CHECK(lastMoves(second) == lastMoves(first));
}

TEST_CASE("A bot keeps the number that scripts know, whatever players the features add") {
    CHECK_THAT(run({}, menu::AGAINST_COMPUTER).out, has("6  A bot"));
}

TEST_CASE("Older games are on the next page of the list") {
    const Sandbox sandbox;
    for (int i = 0; i < 31; ++i) sandbox.write("connect4/" + std::to_string(i) + ".c4", "damaged");
    CHECK_THAT(run({}, typed("4 31")).out,
               has("31  Older games") && has("2  Latest games (these are 31 to 31 of 31)"));
}

TEST_CASE("Going back from a question returns to the one before") {
    CHECK_THAT(run({}, typed("2 4 back 2 5 back 1 8 1")).out, has("B: Random, seed 8"));
}
