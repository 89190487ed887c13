// The coach in the real binary, on the full screen.

#include "support/tmux.hpp"

TEST_CASE("On the full screen a game is reviewed, and its blunder is retried") {
    const Tmux terminal;
    terminal.enter(CONNECT4_BINARY " play");
    terminal.waitFor("Red to move");
    terminal.press("1 4 1 4 1 4 7 4");
    terminal.waitFor("Black wins!");
    terminal.press("v");
    terminal.waitFor("Key moment 1 of");
    CHECK_THAT(terminal.screen(), has("Red: blunder") && has("7??"));
    terminal.press("Left");
    terminal.waitFor("Move 6: Black");
    terminal.press("Right r");
    terminal.waitFor("Red to move");
    terminal.press("1");
    terminal.waitFor("You win!");
    terminal.press("q");
    terminal.waitFor("Red wins!\nMoves: 1414141");
}

TEST_CASE("On the full screen a hint keeps its words while the analysis is shown") {
    const Tmux terminal;
    terminal.enter(CONNECT4_BINARY " play --moves 4455");
    terminal.waitFor("Red to move");
    terminal.press("h h a");
    terminal.waitFor("W2 ");
    CHECK_THAT(terminal.screen(), has("Hint: column 3"));
    terminal.press("e");
    terminal.waitFor("Analysis board");
    terminal.press("Down c");
    terminal.waitFor("Copied");
    terminal.press("Escape");
    terminal.waitFor("Player 1");
    terminal.press("q");
    terminal.waitFor("44553\nMoves: 4455\n");
}

TEST_CASE("On the full screen a position is set up with the cursor and the mouse") {
    const Tmux terminal;
    terminal.enter(CONNECT4_BINARY);
    terminal.click("Analysis board");
    terminal.click("e edit");
    terminal.waitFor("Edit the position");
    terminal.press("r Up b Right b Down r");
    for (int i = 0; i < 2; ++i) terminal.type("\x1b[<0;10;20M");  // a1 turns red, and then black
    terminal.press("Right r Escape");
    terminal.waitFor("Analysis board");
    terminal.press("t");
    terminal.waitFor("Red's threats: column 3 row 1");
}
