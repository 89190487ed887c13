// The real binary on the full screen, in tmux.

#include "support/tmux.hpp"

namespace {

const std::string PROGRAM = CONNECT4_BINARY;
/// Thinks until it is stopped.
const std::string ENDLESS = " play --columns 9 --rows 9 --black minimax:60 --movetime 0";

void checkRestored(const Tmux& terminal) {
    terminal.waitUntil("the normal screen", [&] {
        return terminal.property("#{alternate_on} #{mouse_any_flag} #{cursor_flag}") == "0 0 1\n";
    });
    terminal.enter("[ $(stty -g) = $before ] && echo rest''ored");
    terminal.waitFor("restored");
}

const std::string CLICK_ON_COLUMN_6 = "\x1b[<0;40;10M\x1b[<0;40;10m";

void startGame(const Tmux& terminal, const std::string& game = " play --moves 44") {
    terminal.enter("set -b; before=$(stty -g); " + PROGRAM + game);
    terminal.waitFor("Red to move");
}

/// Leaves the shell in front, with the game as its stopped job.
void stopGame(const Tmux& terminal, const std::string& how) {
    if (how == "STOP") {
        terminal.kill(how);
    } else {
        terminal.press("C-z");
    }
    terminal.waitFor("Stopped");
    if (how == "C-z and bg") {
        terminal.enter("clear; bg");
        terminal.waitFor(" &\n");
        terminal.waitFor("Stopped");
    }
}

}  // namespace

TEST_CASE("A whole game on the full screen, by keys and mouse, then its review") {
    const Tmux terminal;
    terminal.enter(PROGRAM);
    terminal.waitFor("What would you like to play?");
    terminal.press("Down Down Enter");
    terminal.waitFor("Red to move");
    terminal.press("Enter 4 Right Enter 5");
    terminal.waitFor("3. 5   4. 5");
    terminal.press("h h");
    terminal.waitFor("Hint: column 3");
    terminal.type("\x1b[<0;40;10M\x1b[<0;40;10m");  // a click in each of the two encodings
    terminal.waitFor("Red plays 6");
    terminal.type("\x1b[M \x25\x2a\x1b[M#\x25\x2a");
    terminal.waitFor("Black plays 1");
    terminal.press("a");
    terminal.waitFor("W1 ");
    terminal.press("7");
    terminal.waitFor("Red wins!");
    terminal.waitUntil("the marked line", [&] { return countOf(terminal.screen(), "*R*") == 4; });
    terminal.press("v");
    terminal.waitFor("Key moment 1 of");
    terminal.press("x g");
    terminal.waitFor("Red to move");
    CHECK_THAT(terminal.screen(), has("Player 1: 1, Player 2: 0"));
}

TEST_CASE("Enter begins a game at one's level, and an unfinished one is a key away") {
    const Tmux terminal;
    terminal.enter(PROGRAM);
    terminal.waitFor("Play at my level");
    terminal.press("Enter");
    terminal.waitFor("Red to move");
    CHECK_THAT(terminal.screen(), has("You <") && has("Level "));
    terminal.press("4");
    terminal.waitFor("Black plays");
    terminal.press("m");
    terminal.waitFor("> c  Continue");
    terminal.press("Enter");
    terminal.waitFor(" 1. 4   2. ");
}

TEST_CASE("After a loss Enter opens the review, and a retry is played on to a win") {
    const Tmux terminal;
    terminal.enter(PROGRAM + " play --black minimax:2 --moves 1414147");
    terminal.waitFor("You lose");
    terminal.waitFor("Your move 7");
    terminal.press("Enter");
    terminal.waitFor("Red (you): blunder");
    terminal.press("r");
    terminal.waitFor("Find a");
    terminal.press("1");
    terminal.waitFor("You win!");
    terminal.waitFor("Enter rematch");
    terminal.press("q");
    terminal.waitFor("Red wins!\nMoves: 1414141");
}

TEST_CASE("A hint keeps its words with its marks, and its line is tried on the analysis board") {
    const Tmux terminal;
    startGame(terminal, " play --moves 4455");
    terminal.press("h h a");
    terminal.waitFor("W2 ");
    CHECK_THAT(terminal.screen(), has("Hint: column 3") && has("*"));
    terminal.press("e . o");
    terminal.waitFor("Analysis board");
    terminal.waitFor(" ! ");
    terminal.type("\"p");
    terminal.press("Escape x");
    terminal.waitFor("Player 1");
    terminal.press("q");
    terminal.waitFor("44553\nMoves: 4455\n");
}

TEST_CASE("A lesson is opened by its number, and a stray Enter drops no disc there") {
    const Tmux terminal;
    terminal.enter(PROGRAM + " learn");
    terminal.waitFor("12 [ ] The opening");
    terminal.press("1 2");
    terminal.waitFor("n skip");
    terminal.press("n Enter");
    terminal.waitFor("Press a column's number");
    terminal.press("Left Enter");
    terminal.waitFor("Column 3 only draws");
}

TEST_CASE("Keys answer while the computer thinks") {
    const Tmux terminal;
    terminal.enter(PROGRAM + ENDLESS);
    terminal.waitFor("Red to move");
    terminal.press("5");
    terminal.waitFor("Black is thinking");
    terminal.press("u");
    terminal.waitFor("Red to move");
    terminal.press("4");
    terminal.waitFor("Black is thinking");
    terminal.press("Space");
    terminal.waitFor("Black plays");
    terminal.press("4");
    terminal.waitFor("Black is thinking");
    terminal.press("q");
    terminal.waitFor("Moves: 4");
}

TEST_CASE("The game goes on after the window was too small") {
    const Tmux terminal;
    terminal.enter(PROGRAM + " play --moves 44");
    terminal.waitFor("Red to move");
    terminal.resize(24, 6);
    terminal.waitFor("too small");
    terminal.resize(140, 45);
    terminal.waitFor("Red to move");
    terminal.press("3");
    terminal.waitFor(" 3. 3");
}

TEST_CASE("Behind the message that the window is too small, only quit works") {
    const Tmux terminal;
    startGame(terminal);
    terminal.resize(24, 6);
    terminal.waitFor("too small");
    terminal.press("3 Enter s q");
    terminal.waitFor("Moves: 44\n");
}

TEST_CASE("A click that arrives in pieces is one click") {
    const Tmux terminal;
    startGame(terminal);
    for (const char* piece : {"\x1b", "[<", "0;2", "2;10M"}) terminal.type(piece);
    terminal.press("q");
    terminal.waitFor("Moves: 443\n");
}

TEST_CASE("ESCDELAY says how long an Esc waits for the rest of a sequence") {
    const Tmux terminal;
    terminal.enter("export ESCDELAY=600000");
    startGame(terminal);
    terminal.press("s a Escape");
    terminal.waitFor("> a_");
    terminal.type("[Db");
    terminal.waitFor("> ab_");
}

TEST_CASE("Pasted text is never commands, and in a dialog never Enter") {
    const Tmux terminal;
    startGame(terminal);
    terminal.paste("see you there\n12q");
    terminal.waitFor("Pasted text is ignored");
    terminal.press("s");
    terminal.paste("caf\u00e9\ngame\u00e9\n");
    terminal.press("BSpace");
    terminal.enter(".c4");
    terminal.waitFor("Saved as");
    CHECK_THAT(contentsOf("caf\u00e9 game.c4"), has("moves: 44\n"));
}

TEST_CASE("Keys work again after a paste that never ends") {
    const Tmux terminal;
    startGame(terminal);
    terminal.type("\x1b[200~123");
    terminal.waitFor("Leave this game");
    terminal.enter("n");
    terminal.press("5 q");
    terminal.waitFor("Moves: 445\n");
}

TEST_CASE("After a stop and fg, keys, clicks and pastes work as before") {
    const Tmux terminal;
    startGame(terminal);
    stopGame(terminal, GENERATE("C-z", "C-z and bg", "STOP"));
    terminal.enter("clear; fg");
    terminal.waitFor("Red to move");
    CHECK(terminal.property("#{alternate_on} #{mouse_any_flag} #{cursor_flag}") == "1 1 0\n");
    terminal.type(CLICK_ON_COLUMN_6);
    terminal.paste("12 go");
    terminal.press("3 q");
    terminal.waitFor("Moves: 4463\n");
    checkRestored(terminal);
}

TEST_CASE("A stopped game ends when its job is killed") {
    const Tmux terminal;
    startGame(terminal, ENDLESS);
    terminal.press("4");
    terminal.waitFor("thinking");
    stopGame(terminal, GENERATE("C-z", "C-z and bg", "STOP"));
    terminal.enter("kill %1");
    terminal.waitUntil("the job's end", [&] {
        return shell("pgrep -P " + terminal.property("#{pane_pid}")).out.empty();
    });
    checkRestored(terminal);
}

TEST_CASE("A crash turns off the marks around pasted text") {
    const Tmux terminal;
    terminal.enter("ulimit -c 0; bind \"set enable-bracketed-paste off\"");
    startGame(terminal);
    terminal.kill("ABRT");
    checkRestored(terminal);
    terminal.enter("echo read''ing; head -n 1 | cat -v");
    terminal.waitFor("reading");
    terminal.paste("pasted\n");
    terminal.waitFor("\npasted\npasted\n");
}

TEST_CASE("A killed game is offered again with no move lost") {
    const Tmux terminal;
    terminal.enter(PROGRAM + " play");
    terminal.waitFor("Red to move");
    terminal.press("4 4 5");
    terminal.waitFor("2. 4   3. 5");
    terminal.kill("KILL");
    terminal.waitFor("Killed");
    terminal.enter("clear; " + PROGRAM);
    terminal.waitFor("unfinished: human vs human, 3 moves");
    terminal.press("Enter");
    terminal.waitFor("2. 4   3. 5");
    terminal.press("s");
    terminal.enter("kept.c4");
    terminal.waitFor("Saved as kept.c4");
    CHECK_THAT(contentsOf("kept.c4"), has("moves: 445\n"));
}

TEST_CASE("The terminal is restored however the program ends") {
    const std::string ending = GENERATE("q", "C-c", "C-z", "TERM", "HUP", "ABRT", "an error");
    INFO(ending);
    const Tmux terminal;
    const std::string game =
        ending == "an error" ? " play --black perfect --hash 1000000000" : ENDLESS;
    terminal.enter("ulimit -c 0; before=$(stty -g); " + PROGRAM + game);
    terminal.waitFor("Red to move");
    terminal.press("4");
    terminal.waitFor(ending == "an error" ? "cannot allocate" : "thinking");
    if (ending == "q" || ending.starts_with("C-")) {
        terminal.press(ending);
    } else if (ending != "an error") {
        terminal.kill(ending);
    }
    checkRestored(terminal);
    if (ending == "C-z") {
        terminal.enter("fg");
        terminal.waitFor("Black is thinking");
        terminal.press("u");
        terminal.waitFor("Red to move");
    }
}

TEST_CASE("Poorer terminals get a readable board, or the plain view") {
    const auto [setting, expected] =
        GENERATE(table<std::string, std::string>({{"NO_COLOR=1", "░(B)░"},
                                                  {"NO_COLOR=1 LC_ALL=C", ":(B):"},
                                                  {"TERM=screen", "(B)"},
                                                  {"TERM=xterm-no-such", "Connect Four  "},
                                                  {"TERM=dumb", "| | |B|R|R| | |"},
                                                  {"TERM=no-such", "| | |B|R|R| | |"}}));
    const Tmux terminal;
    terminal.enter(setting + ' ' + PROGRAM + " play --moves 4453");
    terminal.waitFor(expected);
}
