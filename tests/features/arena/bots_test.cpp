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
    assert int(input()) == turn
    rows = [input() for _ in range(7)]
    actions = [int(input()) for _ in range(int(input()))]
    last = int(input())
    if last == -2: stacks = [s.replace(me, other) for s in stacks]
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

/// Leaves a child in a session of its own, and then thinks for ever.
const std::string ESCAPER = "setsid sleep 600 & echo $! $$ >pids.new; mv pids.new pids; sleep 600";

const std::string AWAIT_PIDS = "for i in {1..6000}; do [ -e pids ] && break; sleep 0.01; done; ";
const std::string COUNT_SURVIVORS =
    "for i in {1..1000}; do ps -p $(tr ' ' , <pids) >/dev/null || break; sleep 0.01; done; ps -o "
    "pid= -p $(tr ' ' , <pids) | wc -l";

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
         {"yes flood", "flooded"},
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

TEST_CASE("Start-up has its own allowance") {
    const Sandbox sandbox;
    const std::string play = "connect4 play --black random:1 --bot-startup 60000 --red ";
    CHECK_THAT(shell(play + "'exec:sleep 0.3; read p; echo 4; read p; sleep 60@1ms'").out,
               has("Red plays 4") && has("no answer in 1 ms, in position 4"));
}

TEST_CASE("No process outlives its game, or the program") {
    const std::string ending = GENERATE("a forfeit", "INT", "KILL");
    const Sandbox sandbox;
    sandbox.write("bot.sh", ESCAPER + (ending == "a forfeit" ? " & echo 9; wait" : ""));
    const std::string play =
        "set -m; connect4 play --red 'exec:sh bot.sh' --black random --movetime 0 >/dev/null & " +
        AWAIT_PIDS;
    CHECK(shell(play + (ending == "a forfeit" ? "" : "kill -" + ending + " %1; ") +
                "wait; test -s pids && { " + COUNT_SURVIVORS + "; }")
              .out == "0\n");
}

TEST_CASE("A bot inherits no descriptor, terminal or signal setting") {
    const Tmux terminal;
    terminal.write("bot.py", R"(
import os, signal
status = dict(line.split(":\t") for line in open("/proc/%d/status" % os.getppid()))
stat = open("/proc/self/stat").read().split()
facts = [sorted(os.listdir("/proc/%d/fd" % os.getppid()))[:4], int(status["SigIgn"], 16) % 2**31, stat[6], signal.pthread_sigmask(0, [])]
print(facts, file=open("facts", "w"), flush=True)
)");
    terminal.enter(CONNECT4_BINARY " play --red \"exec:python3 bot.py; true\" 7</dev/null");
    terminal.waitFor("Black wins");
    CHECK(contentsOf("facts") == "[['0', '1', '2'], 0, '0', set()]\n");
}

TEST_CASE("Keys answer while a bot thinks, and it ends with its game") {
    const Tmux terminal;
    terminal.write("bot.sh",
                   "echo $$ >pids; while read p; do [ $p = 1 ] && sleep 600; echo 7; done");
    terminal.enter(CONNECT4_BINARY " play --black \"exec:sh bot.sh\" --movetime 0");
    terminal.waitFor("Red to move");
    terminal.press("1");
    terminal.waitFor("Black is thinking");
    terminal.press("Space u");
    for (const std::string moves : {"Red to move", "1. 2   2. 7", "3. 2   4. 7", "5. 2   6. 7"}) {
        terminal.waitFor(moves);
        terminal.press("2");
    }
    terminal.waitFor("You win!");
    CHECK(shell(COUNT_SURVIVORS).out == "0\n");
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
    sandbox.write("short.py", "def agent(obs):\n    return None\n");
    CHECK_THAT(shell("connect4 play --red kaggle:short.py").out,
               has("action None") && has("0 to 6"));
    CHECK_THAT(shell("connect4 play --red kaggle:missing.py").out, has("cannot read missing.py"));
}

TEST_CASE("A CodinGame bot steals, and is stolen from") {
    const Sandbox sandbox;
    sandbox.write("thief.py", THIEF);
    const std::string thief = " 'codingame:python3 thief.py' --columns 9 --rows 7";
    CHECK_THAT(shell("connect4 play --red" + thief + " --black 'codingame:python3 thief.py'").out,
               has("steals the first disc") && has("Black wins!\nMoves: 11212121\n"));
    CHECK_THAT(shell("printf '5\\n9\\n' | connect4 play --black" + thief).out,
               has("B: You") && has("Moves: 592\n"));
    CHECK(countOf(shell("printf '5\\nswap\\n' | connect4 play --black" + thief).out,
                  "steals the first") == 1);
    CHECK(shell("connect4 move 5 --player" + thief).out == "5 ?\n");
}

TEST_CASE("Fairy-Stockfish plays with no set-up") {
    const Sandbox sandbox;
    CHECK(shell("connect4 move --player uci:fairy-stockfish@300ms 41414 121212").out ==
          "41414 4\n121212 1\n");
    CHECK(shell("connect4 move --player uci:fairy-stockfish@300ms --columns 12 --rows 9 --connect "
                "5 lalalal")
              .out == "lalalal l\n");
}

TEST_CASE("A command in a saved game runs only once the person has seen it and agreed") {
    const Sandbox sandbox;
    const std::string command = "touch ran; while read p; do echo 4; done # 100% \"x\"";
    sandbox.write("bot", "Bot=exec:" + command);
    shell("printf 'save game.c4\\n' | connect4 play --black \"$(cat bot)\"");
    for (const std::string answers : {"4", "4\\n\\n", "4\\nn\\nhint\\n"}) {
        CHECK_THAT(shell("printf '" + answers + "' | connect4 play --load game.c4").out,
                   has(command));
    }
    shell("connect4 review game.c4; printf 'load game.c4\\nswap\\n' | connect4 play");
    CHECK_FALSE(fs::exists("ran"));
    CHECK(lastMoves(shell("printf '4\\ny\\n' | connect4 play --load game.c4").out) == "44");
    CHECK(fs::exists("ran"));
}
