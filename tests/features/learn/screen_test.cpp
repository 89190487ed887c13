// Learning in the real binary, on the full screen.

#include "support/tmux.hpp"

TEST_CASE("On the full screen a lesson is opened by its number, and a stray Enter drops no disc") {
    const Tmux terminal;
    terminal.enter(CONNECT4_BINARY " learn");
    terminal.click("from four in a row");
    terminal.waitFor("The opening");
    terminal.press("1 2");
    terminal.waitFor("n skip");
    terminal.press("n Enter");
    terminal.waitFor("Press a column's key");
    terminal.press("Left Enter");
    terminal.waitFor("Column 3 only draws");
}
