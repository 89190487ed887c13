// Outside programs, good and bad, against the real binary.

#include "support/answers.hpp"
#include "support/catch.hpp"
#include "support/tmux.hpp"

namespace {

/// Plays the leftmost open column.
const std::string LEFTMOST = R"(
import sys
for line in sys.stdin:
    print("thinking about", line.strip())
    print(next(c for c in "1234567" if line.count(c) < 6))
)";

/// Follows the game from the last action alone, as some CodinGame bots do, and checks all it is
/// told.
const std::string THIEF = R"(
me, other = input().split()
stacks, turn = [""] * 9, int(me)
while True:
    told = int(input())
    rows = [input() for _ in range(7)]
    actions = [int(input()) for _ in range(int(input()))]
    last = int(input())
    if last == -2: turn = 2
    assert told == turn
    if last == -2: stacks = [other * (cell != ".") for cell in rows[-1]]
    elif last >= 0: stacks[last] += other
    assert rows == ["".join((s + "." * 7)[r] for s in stacks) for r in range(6, -1, -1)]
    assert actions == [c for c in range(9) if len(stacks[c]) < 7] + [-2] * (turn == 1)
    if turn == 1:
        stacks[last] = me
        print("STEAL mine now")
    else:
        stacks[actions[int(me)]] += me
        print(actions[int(me)], "a comment")
    turn += 2
)";

/// Prints how many processes have this word in their command, once none has or 10 s have passed.
std::string countSurvivors(const std::string& word) {
    return "for i in {1..1000}; do pgrep -f " + word +
           " >/dev/null || break; sleep 0.01; done; pgrep -cf " + word;
}

/// All that Red's bot printed in a game that it forfeits or that the person leaves.
std::string logOfAgent(const std::string& source, const std::string& flags = "") {
    std::ofstream("agent.py") << source;
    const Output game = shell(
        "printf '7\\n7\\n' | connect4 play --red A=kaggle:agent.py --black human --bot-log - "
        "--bot-startup 60000 " +
        flags);
    return game.err + game.out;
}

}  // namespace

TEST_CASE("A bot speaks in lines, and its notes are not answers") {
    const Sandbox sandbox;
    sandbox.write("left.py", LEFTMOST);
    CHECK(lastMoves(shell("connect4 play --red 'exec:python3 left.py' --black 'exec:while read p; "
                          "do echo $p 2; done'")
                        .out) == "1212121");
    CHECK(shell("connect4 move --player 'exec:python3 left.py' start 111111").out ==
          "start 1\n111111 2\n");
    CHECK(lastMoves(shell("printf '2\\n6\\nexec:python3 left.py # mine\\n1\\n4\\n4\\n' | connect4")
                        .out) == "4141");
}

TEST_CASE("connect4 move is a bot that plays the same game, under any rules") {
    const Sandbox sandbox;
    const std::string rules = GENERATE("", " --columns 11 --rows 5 --connect 5 --no-diagonals");
    const Output outside = shell(
        "connect4 play --red 'exec:connect4 move --player level:4:7' --black minimax:2" + rules);
    CHECK(lastMoves(outside.out) ==
          lastMoves(shell("connect4 play --red level:4:7 --black minimax:2" + rules).out));
}

TEST_CASE("A bad bot forfeits with the cause, the position and its last words") {
    const auto [script, cause] = GENERATE(table<std::string, std::string>(
        {{"echo dying >&2; kill -SEGV $$",
          "crashed (Segmentation fault) in position 444444; it last printed: dying"},
         {"exit 3", "exited with status 3"},
         {"read p; echo banana; while :; do :; done", "ran out of time"},
         {"read p; echo 8; read p", "not one of the columns 1 to 7"},
         {"read p; echo 0; read p", "not one of the columns 1 to 7"},
         {"read p; echo None; read p", "answered \"None\""},
         {"read p; echo 4; read p", "a full column"},
         {"./missing", "could not be started"},
         {R"sh(yes "$(printf %60000s flood)")sh", "flooded"},
         {"for i in $(seq 250); do sleep 60 & done; wait", "more than 200 processes"},
         {"yes >/tmp/big", "more than 50 MB"},
         {"yes >/dev/shm/big", "more than 50 MB"},
         {"tr -d x </dev/zero >&2", "flooded"},
         {R"(printf '\033]0;title\007\033[2J' >&2)", "?]0;title??[2J"},
         {R"(python3 -c 'import time; x = b"x" * 99999999; time.sleep(60)' & wait)",
          "more than 50 MB"},
         {R"(python3 -c 'import mmap, time; m = mmap.mmap(-1, 99 << 20); [m.write(b"x" * 9999) for i in range(9999)]; time.sleep(60)')",
          "more than 50 MB"}}));
    const Sandbox sandbox;
    sandbox.write("bot.sh", script);
    const std::string limits = cause == "ran out of time" ? " --movetime 20 --bot-startup 100" : "";
    const Output game = shell(
        "connect4 play --red 'exec:sh bot.sh' --black random:1 --moves 444444 --bot-memory 50" +
        limits);
    CHECK(game.status == 0);
    CHECK_THAT(game.out, has("\nBlack wins. Red forfeits: ") && has(cause) &&
                             has("in position 444444") && !has("\x1b"));
    CHECK(game.out.size() < 2000);
}

TEST_CASE("Start-up has its own allowance, which is not thinking time") {
    const Sandbox sandbox;
    const std::string play = "connect4 play --black random:1 --bot-startup 60000 --red ";
    CHECK_THAT(shell(play + "'exec:sleep 1.5; read p; echo 4; read p; sleep 60@1000ms'").out,
               has("Red plays 4") && has("no answer in 1000 ms, in position 4") && !has("fflush"));
    CHECK_THAT(shell(play + "'exec:read p; sleep 30; echo 4@1ms'").out,
               has("no answer in 1 ms, in position start") && has("fflush(stdout)"));
    CHECK_THAT(shell("connect4 play --red 'exec:sleep 30; echo 4' --bot-startup 10").out,
               has("not ready after 10 ms (--bot-startup)"));
}

TEST_CASE("No process outlives its game, or the program") {
    const std::string ending = GENERATE("a forfeit", "INT", "KILL");
    const bool confined = GENERATE(true, false);
    const Sandbox sandbox;
    // The folder's name marks the bot's processes.
    const std::string mark = sandbox.path.filename();
    sandbox.write("bot.sh", (confined ? "setsid " : "") +
                                std::string("sh -c 'echo up >&2; sleep 600; :' ") + mark + " & " +
                                (ending == "a forfeit" ? "read p; echo 9; wait" : "wait"));
    const std::string play =
        "set -m; connect4 play --red 'exec:sh bot.sh' --black random --movetime 0 --bot-log log " +
        std::string(confined ? "" : "--no-sandbox") + " >/dev/null & ";
    const std::string interrupt =
        "for i in {1..6000}; do [ -s log ] && break; sleep 0.01; done; pgrep -f " + mark +
        " >/dev/null || exit; kill -" + ending + " %1; ";
    CHECK(shell(play + (ending == "a forfeit" ? "" : interrupt) + "wait; " + countSurvivors(mark))
              .out == "0\n");
}

TEST_CASE("A bot inherits no descriptor, terminal or signal setting") {
    const Tmux terminal;
    const std::string flag = GENERATE("", " --no-sandbox");
    terminal.write("bot.sh", R"(
echo descriptors $(ls /proc/self/fd) terminal $(cut -d ' ' -f 7 /proc/self/stat)
echo ignored $(( 0x$(grep SigIgn /proc/self/status | tail -c 9) % 0x80000000 ))
echo $(grep SigBlk /proc/self/status)
)");
    terminal.enter(CONNECT4_BINARY " play --red \"A=exec:sh bot.sh\" --bot-log log 7</dev/null" +
                   flag);
    terminal.waitFor("Black wins");
    // The fourth descriptor is the one through which ls reads the list.
    CHECK(contentsOf("log") ==
          "A: descriptors 0 1 2 3 terminal 0\nA: ignored 0\nA: SigBlk: 0000000000000000\n");
}

TEST_CASE("Keys answer while a bot thinks, and it ends when its game is left") {
    const Tmux terminal;
    const std::string bot = "bot" + terminal.path.filename().string();
    terminal.write(bot, "while read p; do echo noted$p >&2; [ $p = 1 ] && sleep 600; echo 7; done");
    terminal.enter(CONNECT4_BINARY " play --black \"B=exec:sh " + bot +
                   "\" --movetime 0 --bot-log log");
    terminal.waitFor("Red to move");
    terminal.press("1");
    terminal.waitFor("is thinking");
    terminal.press("u");
    for (const std::string moves : {"Red to move", "1.  2 7", "2 7 2 7", "2 7 2 7 2 7"}) {
        terminal.waitFor(moves);
        terminal.press("2");
    }
    terminal.waitFor("You win!");
    terminal.press("Escape");
    terminal.waitFor("Main menu");
    terminal.press("3");
    CHECK(shell(countSurvivors("'^[^ ]*sh .*" + bot + "'")).out == "0\n");
    CHECK_THAT(terminal.screen(), !has("noted"));
    CHECK_THAT(contentsOf("log"), has("B: noted272"));
}

TEST_CASE("At a terminal, a bot's output is shown while it still thinks") {
    const Tmux terminal;
    terminal.write("bot.sh", "read p; echo pondering $p >&2; read p");
    terminal.enter(CONNECT4_BINARY
                   " play --red \"A=exec:sh bot.sh\" --black human --movetime 0 --bot-log -");
    terminal.waitFor("A: pondering start");
    CHECK_THAT(terminal.screen(), !has("forfeits"));
}

TEST_CASE("The manual's bots play whole games in the sandbox") {
    const Sandbox sandbox;
    fs::create_directory("examples");
    fs::copy(CONNECT4_SOURCE "/examples/bots", "examples/bots");
    const std::string play = "connect4 play --bot-startup 60000 --movetime 0 --red ";
    const std::string centre = "'exec:python3 examples/bots/centre.py'";
    CHECK(lastMoves(shell(play + centre + " --black " + centre).out) == "4444443333335555552");
}

TEST_CASE("A bot's output can be followed live, or kept in a file") {
    const Sandbox sandbox;
    sandbox.write("bot.sh", R"(read p; printf 'one\033[2J\n' >&2; echo 4; read p; printf two >&2)");
    const std::string play = "connect4 play --red 'Ann=exec:sh bot.sh' --black random:1 --bot-log ";
    CHECK_THAT(shell(play + "-").err, has("Ann: one?[2J\n") && has("Ann: two\n"));
    sandbox.write("log", "earlier\n");
    CHECK_THAT(shell(play + "log").err, !has("one"));
    CHECK(contentsOf("log") == "earlier\nAnn: one?[2J\nAnn: two\n");
    CHECK_THAT(shell(play + "no/such/log").err, has("cannot write to no/such/log"));
}

TEST_CASE("A Kaggle agent runs unchanged") {
    const Sandbox sandbox;
    sandbox.write("random.py", "raise Exception('not the standard library')");
    sandbox.write("my agent/helper.py", "RIGHT = 6");
    sandbox.write("my agent/main.py", R"(
import helper
assert "__file__" not in globals()
calls = []
def unused(): pass
def agent(obs, config, verbose=True):
    print("action 0")
    calls.append(obs.step)
    assert calls == list(range(1, obs["step"] + 1, 2)) and obs.mark == 2
    assert (config.columns, config["rows"], config.inarow, config.actTimeout) == (7, 6, 4, 2)
    assert obs.board[35] == 1 and obs.board.count(2) == len(calls) - 1
    return helper.RIGHT
)");
    CHECK(lastMoves(shell("printf '1\\n2\\n1\\n' | connect4 play --black 'kaggle:my agent/main.py'")
                        .out) == "172717");
    sandbox.write("src/rules.py", "BEST = 2");
    sandbox.write("src/agent.py", "from src.rules import BEST\ndef agent(): return BEST");
    CHECK_THAT(shell("connect4 play --red kaggle:src/agent.py").out, has("Red plays 3"));
    CHECK_THAT(shell("connect4 play --red kaggle:missing.py").out, has("cannot read missing.py"));
}

// The expected values are those of kaggle-environments 1.33.3.
TEST_CASE("A Kaggle agent's answer is judged as Kaggle judges it") {
    const auto [action, result] = GENERATE(table<std::string, std::string>(
        {{"None", "Red plays 1"},
         {"None", "returned None, which Kaggle takes as column 0"},
         {"True", "returned True, of type bool, where Kaggle needs a plain int"},
         {"3.0", "returned 3.0, of type float"},
         {"'3'", "returned '3', of type str"},
         {"__import__('fractions').Fraction(3)", "of type Fraction"},
         {"7", "not one of the columns 0 to 6"},
         {"__import__('copy').deepcopy(obs).board[0] + 2", "Red plays 3"},
         {"__import__('pickle').loads(__import__('pickle').dumps(obs)).mark", "Red plays 2"}}));
    const Sandbox sandbox;
    CHECK_THAT(logOfAgent("def agent(obs):\n    return " + action), has(result));
}

TEST_CASE("A Kaggle agent is told its time in whole seconds, and its bank falls") {
    const Sandbox sandbox;
    const std::string agent = R"(
import operator, time
def agent(obs, config):
    print(obs.step, config.timeout, operator.index(config.actTimeout), obs.remainingOverageTime < 60)
    time.sleep(2.1 * (obs.step == 0 and obs.remainingOverageTime == 60))
    return 0
)";
    CHECK_THAT(logOfAgent(agent, "--movetime 1000"), has("A: 0 1 1 True"));
    CHECK_THAT(logOfAgent(agent, "--movetime 900"), has("A: 0 0.9 1 True"));
    CHECK_THAT(logOfAgent(agent, "--movetime 0"), has("A: 0 2 2 False") && has("A: 2 2 2 True"));
}

TEST_CASE("numpy is seeded before a Kaggle agent loads, so the agent's own seed holds") {
    const Sandbox sandbox;
    sandbox.write("packages/numpy/__init__.py", "");
    sandbox.write("packages/numpy/random.py", "seeds = []\nseed = seeds.append");
    sandbox.write("agent.py", R"(
import numpy
numpy.random.seed("mine")
def agent(): print([type(seed).__name__ for seed in numpy.random.seeds])
)");
    CHECK_THAT(shell("PYTHONPATH=packages connect4 play --red kaggle:agent.py --bot-log - "
                     "--bot-path packages")
                   .err,
               has("['int', 'str']"));
}

TEST_CASE("A Python failure shows its traceback") {
    const Sandbox sandbox;
    const std::string log =
        logOfAgent("def pick():\n    return [][3]\ndef agent():\n    return pick()");
    CHECK_THAT(
        log,
        has("A: Traceback (most recent call last):\nA:   File \"agent.py\", line 4, in agent\n") &&
            has("line 2, in pick | return [][3] | IndexError: list index out of range") &&
            !has("<string>") && !has("--bot-path"));
}

TEST_CASE("A Kaggle archive or folder runs, with its files where Kaggle puts them") {
    const Sandbox sandbox;
    sandbox.write("agent/data/w", "5");
    sandbox.write(
        "agent/main.py",
        "def agent(): return int(open('/kaggle_simulations/agent/' + 'DATA/W'.lower()).read())");
    shell("mkdir temp; tar -czf submission.tar.gz -C agent .; echo nonsense >bad.zip");
    const std::string play = "TMPDIR=temp connect4 play --black human --red kaggle:";
    for (const char* agent : {"submission.tar.gz", "agent", "agent/main.py"})
        CHECK_THAT(shell(play + agent).out, has("Red plays 6"));
    CHECK_THAT(shell(play + "bad.zip").out,
               has("Red forfeits: it could not be started (cannot unpack bad.zip"));
    CHECK(fs::is_empty("temp"));
}

TEST_CASE("A CodinGame bot steals, and is stolen from") {
    const Sandbox sandbox;
    sandbox.write("thief.py", THIEF);
    sandbox.write("rival.sh", "for i in $(seq 21); do read x; done; echo STEAL; read x; exit 7");
    const std::string thief = " 'codingame:python3 thief.py' --columns 9 --rows 7";
    CHECK_THAT(shell("connect4 play --red" + thief + " --black 'codingame:python3 thief.py'").out,
               has("steals the first disc") && has("Black wins!\nMoves: 11212121\n"));
    CHECK_THAT(shell("printf '5\\n9\\n' | connect4 play --black" + thief).out,
               has("B: You") && has("Moves: 592\n"));
    CHECK(countOf(shell("printf '5\\nswap\\n' | connect4 play --black" + thief).out,
                  "steals the first") == 1);
    // After a given first move, the victim has not yet started, and is not offered the steal.
    CHECK_THAT(
        shell("connect4 play --moves 5 --red" + thief + " --black 'codingame:sh rival.sh'").out,
        has("steals the first disc") && has("Red forfeits: it exited with status 7"));
    CHECK(shell("connect4 move 5 --reads-board --player" + thief).out == "5 ?\n");
    CHECK_THAT(shell("connect4 play --red 'codingame:exit 1' --columns 7").out,
               has("expect --columns 9 --rows 7"));
}

TEST_CASE("Fairy-Stockfish plays with no set-up") {
    const Sandbox sandbox;
    CHECK(shell("connect4 move --player uci:fairy-stockfish@300ms 41414 121212").out ==
          "41414 4\n121212 1\n");
    CHECK(shell("connect4 move --player uci:fairy-stockfish@300ms --columns 12 --rows 9 --connect "
                "5 lalalal")
              .out == "lalalal l\n");
}

TEST_CASE("A UCI engine gets the rules in a file that any account can read") {
    const Sandbox sandbox;
    sandbox.write(
        "engine.sh",
        R"(read x; echo uciok; read a b c d file; stat -c %a "$file" "${file%/*}"; head -n 2 "$file")");
    CHECK_THAT(shell("umask 077; connect4 play --red 'uci:sh engine.sh' --no-sandbox").out,
               has("644 | 755 | [dropfour] | maxFile = 7"));
}

TEST_CASE("A command in a saved game runs only once the person has seen it and agreed") {
    const Sandbox sandbox;
    const std::string command = "echo ran >&2; while read p; do echo 4; done # 100% \"x\"";
    sandbox.write("bot", "Bot=exec:" + command);
    shell("printf 'save game.c4\\n' | connect4 play --black \"$(cat bot)\"");
    for (const std::string answers : {"4", "4\\n\\n", "4\\nn\\nhint\\n"}) {
        CHECK_THAT(
            shell("printf '" + answers + "' | connect4 play --bot-log log --load game.c4").out,
            has(command));
    }
    shell("connect4 review game.c4; printf 'load game.c4\\nswap\\n' | connect4 play --bot-log log");
    CHECK(contentsOf("log").empty());
    CHECK(lastMoves(shell("printf '4\\ny\\n' | connect4 play --bot-log log --load game.c4").out) ==
          "44");
    CHECK(contentsOf("log") == "Bot: ran\n");
}
