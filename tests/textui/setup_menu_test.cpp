#include "support/answers.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"

TEST_CASE("Other rules are remembered at a terminal, until flags or the menu say otherwise") {
    const Sandbox sandbox;
    run({}, menu::rules(8, 7, 4, true));
    CHECK_THAT(atTerminal({}, "").out, has("now 7x6") && !has("Standard rules"));

    atTerminal({}, menu::rules(9, 7, 5, false));
    CHECK_THAT(atTerminal({}, menu::TWO_HUMANS).out,
               has("Standard rules (instead of 9x7, 5 in a row") && has("rules: 9x7") &&
                   has("unrated: 9x7"));
    CHECK_THAT(run({}, "").out, has("now 7x6"));
    CHECK_THAT(atTerminal({"--columns", "7"}, "").out, has("now 7x6, 4 in a row)"));
    CHECK_THAT(atTerminal({"--no-diagonals"}, "").out, has("now 7x6"));
    CHECK_THAT(atTerminal({"play"}, "").out, has("rules: 7x6"));

    atTerminal({}, typed("standard"));
    CHECK_THAT(atTerminal({}, "").out, has("now 7x6, 4 in a row)"));
}

TEST_CASE("Remembered rules that cannot be played give way to ones that can") {
    const Sandbox sandbox;
    sandbox.write("connect4/settings", "connect4 settings 1\ncolumns: 4\nrows: 4\nconnect: 6\n");
    CHECK_THAT(atTerminal({}, "").out, has("now 4x4, 4 in a row"));
}

TEST_CASE("The menu's letters and words lead to a game, the course and puzzles on one idea") {
    const Sandbox sandbox;
    CHECK_THAT(run({}, typed("p")).out, has("R: You; B: Level "));
    CHECK_THAT(run({}, typed("learn")).out, has("Four in a row"));
    CHECK_THAT(run({}, typed("themes 2 solution")).out, has("Theme: stack"));
    CHECK_THAT(run({}, typed("i 4 solution")).out, has("Theme: parity"));
}

TEST_CASE("At a terminal a game ends with its verdict, and in a pipe as it always has") {
    const Sandbox sandbox;
    const std::vector<std::string> game{"play", "--black", "minimax:2", "--moves", "141414"};
    CHECK_THAT(atTerminal(game, typed("1")).out,
               has("Red wins!\nMoves: 1414141\nYou win!\n") && has("% accurate") && has("[n]"));
    CHECK_THAT(atTerminal(game, typed("7")).out,
               has("You lose") && has("choose Learn") && has("Black wins!"));
    CHECK_THAT(run(game, typed("1")).out, has("Red wins!") && !has("You win") && !has("accurate"));
    CHECK_THAT(atTerminal({"play", "--moves", "141414"}, typed("1")).out, has("Player 1 wins\n"));
}
