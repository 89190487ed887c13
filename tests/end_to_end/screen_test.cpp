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

void startGame(const Tmux& terminal, const std::string& game = " play") {
    terminal.enter("set -b; before=$(stty -g); " + PROGRAM + game);
    terminal.waitFor("Red to move");
    if (game == ENDLESS) return;
    terminal.press("4 4");
    terminal.waitFor("1.  4 4");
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

TEST_CASE("A whole game on the full screen, by keys and mouse, and a rematch") {
    const Tmux terminal;
    terminal.enter(PROGRAM);
    terminal.waitFor("Human against human");
    terminal.press("Down Enter");
    terminal.waitFor("Red to move");
    terminal.press("Enter 4 Right Enter 5");
    terminal.waitFor("1.  4 4 5 5");
    terminal.type(CLICK_ON_COLUMN_6);  // a click in each of the two encodings
    terminal.waitFor("Red plays 6");
    terminal.type("\x1b[M \x29\x2a\x1b[M#\x29\x2a");
    terminal.waitFor("Black plays 1");
    terminal.press("7");
    terminal.waitFor("Red wins!");
    terminal.waitUntil("the marked line", [&] { return countOf(terminal.screen(), "★") == 4; });
    terminal.press("n");
    terminal.waitFor("Red to move");
    CHECK_THAT(terminal.screen(), has("Player 1: 1, Player 2: 0"));
}

TEST_CASE("Enter begins a game at one's level, and an unfinished one is a key away") {
    const Tmux terminal;
    terminal.enter(PROGRAM);
    terminal.waitFor("Play level");
    terminal.press("Enter");
    terminal.waitFor("Red to move");
    CHECK_THAT(terminal.screen(), has("You") && has("Level "));
    terminal.press("4");
    terminal.waitFor("Black plays");
    terminal.chooseInGameMenu("Main menu");
    terminal.waitFor("Continue");
    terminal.press("Enter");
    terminal.waitFor(" 1.  4 ");
}

TEST_CASE("A newcomer sets up minimax, undoes a move and resigns, with help on every screen") {
    const Tmux terminal;
    const auto checkHelp = [&](const std::string& line) {
        terminal.type("?");
        terminal.waitFor(line);
        terminal.press("Escape");
        terminal.waitUntil("the help to close",
                           [&] { return countOf(terminal.screen(), line) == 0; });
    };
    terminal.enter(PROGRAM);
    terminal.waitFor("Human against computer");
    checkHelp("choose that entry");
    terminal.press("2");
    terminal.waitFor("Minimax");
    terminal.click("Minimax");
    terminal.waitFor("Depth");
    checkHelp("erase a character");
    terminal.enter("4");
    terminal.waitFor("Who moves first?");
    terminal.press("1");
    terminal.waitFor("depth 4");
    checkHelp("drop a disc");
    terminal.press("1");
    terminal.waitFor("Black plays");
    terminal.click("u undo");
    terminal.press("4");
    terminal.waitFor(" 1.  4 ");
    terminal.chooseInGameMenu("Resign");
    terminal.waitFor("y yes");
    checkHelp("without answering");
    terminal.press("y");
    terminal.waitFor("resign");
    terminal.waitFor("You lose");
}

TEST_CASE("The wheel moves through the game's menu") {
    const Tmux terminal;
    startGame(terminal);
    terminal.press("Escape");
    terminal.waitFor("Quit");
    for (int i = 0; i < 12; ++i) terminal.type("\x1b[<65;40;10M");
    terminal.press("Enter");
    terminal.waitFor("Moves: 44\n");
}

TEST_CASE("A column's key says what to press where no disc can be dropped") {
    const Tmux terminal;
    startGame(terminal);
    terminal.press("5 5 6 6 7");
    terminal.waitFor("Red wins!");
    terminal.press("1");
    terminal.waitFor("No disc can be dropped");
    terminal.press("n");
    terminal.waitFor("Red to move");
    CHECK_THAT(terminal.screen(), !has("No disc"));
}

TEST_CASE("A name in Chinese or Vietnamese shows as typed") {
    const Tmux terminal;
    const std::string name = GENERATE("李雷 Nguy\u1EC5n", "李雷 Nguye\u0302\u0303n");
    startGame(terminal);
    terminal.chooseInGameMenu("Save");
    terminal.waitFor("Enter accept");
    terminal.type(name + name.substr(7, name.size() - 8));
    terminal.press("BSpace BSpace BSpace BSpace BSpace");
    terminal.waitFor(name + '_');
    terminal.press("Enter");
    terminal.waitFor("Saved as " + name);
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
    startGame(terminal);
    terminal.resize(24, 6);
    terminal.waitFor("too small");
    terminal.resize(140, 45);
    terminal.waitFor("Red to move");
    terminal.press("3");
    terminal.waitFor("Red plays 3");
}

TEST_CASE("Behind the message that the window is too small, only quit works") {
    const Tmux terminal;
    startGame(terminal);
    terminal.resize(24, 6);
    terminal.waitFor("too small");
    terminal.press("3 Enter u q");
    terminal.waitFor("Moves: 44\n");
}

TEST_CASE("A click that arrives in pieces is one click") {
    const Tmux terminal;
    terminal.enter("export ESCDELAY=600000");
    startGame(terminal);
    for (const char* piece : {"\x1b", "[<", "0;2", "2;10M"}) terminal.type(piece);
    terminal.press("q");
    terminal.waitFor("Moves: 443\n");
}

TEST_CASE("ESCDELAY says how long an Esc waits for the rest of a sequence") {
    const Tmux terminal;
    terminal.enter("export ESCDELAY=600000");
    startGame(terminal);
    terminal.click("Esc menu");
    terminal.waitFor("Save");
    terminal.click("Save");
    terminal.press("a Escape");
    terminal.waitFor("› a_");
    terminal.type("[Db");
    terminal.waitFor("› ab_");
}

TEST_CASE("Pasted text is never commands, and in a dialog never Enter") {
    const Tmux terminal;
    startGame(terminal);
    terminal.press("Escape");
    terminal.waitFor("Main menu");
    terminal.paste("see you there\n12q");
    terminal.waitUntil("the menu to close",
                       [&] { return countOf(terminal.screen(), "Main menu") == 0; });
    terminal.chooseInGameMenu("Save");
    terminal.paste("caf\u00e9\ngame\u00e9\n");
    terminal.press("BSpace");
    terminal.enter(".c4");
    terminal.waitFor("Saved as");
    CHECK_THAT(contentsOf("caf\u00e9 game.c4"), has("moves: 44\n"));
}

TEST_CASE("Keys work again after a paste that never ends") {
    const Tmux terminal;
    terminal.enter(PROGRAM);
    terminal.waitFor("Human against human");
    terminal.type("\x1b[200~23q");
    terminal.waitFor("Pasted text is ignored");
    terminal.press("1 5 q");
    terminal.waitFor("Moves: 5\n");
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

TEST_CASE("Ctrl-Z cannot stop a running clock") {
    const Tmux terminal;
    const std::string view = GENERATE("", " --plain");
    terminal.enter(PROGRAM + " host --port 0 --clock 5" + view);
    terminal.waitFor("connect4 join 127.0.0.1");
    const std::string page = terminal.screen();
    const std::size_t line = page.find(" join 127.0.0.1");
    terminal.tmux("new-window -d \"XDG_STATE_HOME=$PWD/guest " + PROGRAM +
                  page.substr(line, page.find('\n', line) - line) + '"');
    terminal.waitFor("Red to move");
    terminal.press("C-z");
    terminal.waitFor("Ctrl-Z is off");
    view.empty() ? terminal.type("4") : terminal.enter("4");
    terminal.waitFor("Red plays 4");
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
    terminal.waitFor("1.  4 4 5");
    terminal.kill("KILL");
    terminal.waitFor("Killed");
    terminal.enter("clear; " + PROGRAM);
    terminal.waitFor("Continue your game");
    terminal.press("Enter");
    terminal.waitFor("1.  4 4 5");
    terminal.chooseInGameMenu("Save");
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
        GENERATE(table<std::string, std::string>({{"NO_COLOR=1", "(B)"},
                                                  {"NO_COLOR=1 LC_ALL=C", ":(B):"},
                                                  {"TERM=screen", "•"},
                                                  {"TERM=xterm-no-such", "Connect Four  "},
                                                  {"TERM=dumb", "| | |B|R|R| | |"},
                                                  {"TERM=no-such", "| | |B|R|R| | |"}}));
    const Tmux terminal;
    terminal.enter(setting + ' ' + PROGRAM + " play");
    terminal.waitFor("Red to move");
    for (const char* column : {"4", "4", "5", "3"}) {
        // Only the plain view needs Enter.
        expected.starts_with('|') ? terminal.enter(column) : terminal.type(column);
    }
    terminal.waitFor(expected);
}
