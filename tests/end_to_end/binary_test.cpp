// The real binary, through pipes and files.

#include "support/catch.hpp"
#include "support/program.hpp"

TEST_CASE("The binary plays a piped game to its end") {
    const Sandbox sandbox;
    const Output game =
        shell(R"(printf '2\r\n2\r\n4\r\n1\r\n1\r\n1\r\n1\r\n7\r\n7\r\n7\r\n1\r\n' | connect4)");
    CHECK(game.status == 0);
    CHECK_THAT(game.out, has("\nBlack wins!\nMoves: ") && !has("\x1b"));
    CHECK(shell("connect4 --version").out.starts_with("connect4 "));
}

TEST_CASE("Two computers do not wait for a script's input") {
    const Sandbox sandbox;
    CHECK(shell("mkfifo idle; timeout 60 connect4 play --red random:1 --black minimax:2 <>idle")
              .status == 0);
}

TEST_CASE("solve answers each line before the next is sent") {
    const Sandbox sandbox;
    const Output talk = shell(R"(coproc connect4 solve
        for position in '4453\r\n' '4\n\n# comment\n' 'start\n'; do
            printf "$position" >&"${COPROC[1]}"
            read -r -t 60 answer <&"${COPROC[0]}" && echo "$answer"
        done)");
    CHECK(talk.out == "4453 -2\n4 -1\nstart 1\n");
}

TEST_CASE("A failed read or write is a failure exit") {
    const Sandbox sandbox;
    for (const std::string command : {"connect4 solve 4 >/dev/full", "connect4 play >/dev/full",
                                      "connect4 solve --file missing", "connect4 solve --file .",
                                      "connect4 solve <.", "connect4 play --load /dev/zero",
                                      "yes 4 | connect4 solve | head -1; exit ${PIPESTATUS[1]}"}) {
        INFO(command);
        const Output output = shell(command);
        CHECK(output.status == 1);
        CHECK(output.err.starts_with("connect4: "));
    }
}

#ifndef CONNECT4_SANITIZED  // sanitizers reserve more address space than any cap allows
TEST_CASE("With memory capped, games run, huge input is refused and the table names its flag") {
    const Sandbox sandbox;
    const std::string cap = "ulimit -v 130000; ";
    CHECK(shell(cap + "connect4 play --red minimax:6 --black level:3 --hash 1").status == 0);
    CHECK_THAT(shell(cap + "connect4 solve 4453").err, has("--hash"));
    CHECK_THAT(shell(cap + "head -c 60000000 /dev/zero | tr '\\0' 4 | connect4 solve").err,
               has("larger than 4 MB"));
    CHECK_THAT(shell(cap + "yes ....... | connect4 analyze").err, has("rows, but the board has 6"));
}

TEST_CASE("With no room for all the threads, the work goes on with fewer") {
    const Sandbox sandbox;
    const std::string cap = GENERATE("ulimit -v 130000; ", "ulimit -v 500000 -s 1000000; ");
    const auto capped = [&](const std::string& command) {
        return shell(cap + "connect4 " + command + " --threads 64 --hash 8");
    };
    const Output game = capped("play --red perfect --black perfect --columns 6 --rows 4");
    CHECK_THAT(game.out, has("Black wins!") && !has("forfeit"));
    CHECK(capped("solve --no-book 226744515337").out == "226744515337 7\n");
    CHECK(countOf(capped("solve $(yes 4453 | head -200)").out, "4453 -2\n") == 200);
    CHECK_THAT(capped("match minimax:4 level:3 --games 64").out, has("Wins ") && !has("forfeit"));
}

TEST_CASE("With no room for any thread, the full screen says so and nobody forfeits") {
    const Sandbox sandbox;
    const Output game =
        shell(R"(mkfifo idle; TERM=xterm timeout 60 script -qec 'stty rows 30 cols 100
        ulimit -v 500000; ulimit -s 1000000
        connect4 play --red minimax:2 --black human' /dev/null <>idle)");
    CHECK(game.status == 1);
    CHECK_THAT(game.out, has("cannot start a thread") && !has("forfeit"));
}
#endif

TEST_CASE("The completion offers a command's own flags, and a flag's own values") {
    const Sandbox sandbox;
    const auto offeredAfter = [](const std::string& typed) {
        return shell("source '" CONNECT4_SOURCE "/packaging/connect4.bash'; COMP_LINE='connect4 " +
                     typed + R"('; COMP_POINT=${#COMP_LINE}; _connect4; echo -n "${COMPREPLY[*]}")")
            .out;
    };
    CHECK(offeredAfter("tr") == "tree");
    CHECK(offeredAfter("solve --che") == "--check --checkpoint");
    CHECK(offeredAfter("solve --weak --a") == "--all");
    CHECK(offeredAfter("tree --h") == "--help");
    CHECK(offeredAfter("book v") == "verify");
    CHECK(offeredAfter("book verify --s") == "--sample --seed");
    CHECK(offeredAfter("play --red h") == "human");
    CHECK(offeredAfter("match level:3 p") == "perfect");
    CHECK(offeredAfter("solve --vector a") == "avx2 avx512");
    for (const std::string typed :
         {"book build --s", "solve --checkpoint ", "tree --depth ", "review --player "}) {
        CAPTURE(typed);
        CHECK(offeredAfter(typed).empty());
    }
}

TEST_CASE("The man page has every flag that the help of a command lists") {
    const Sandbox sandbox;
    const Output missing = shell(R"(page=$(connect4 --man-page | tr -d '\\')
        for command in $(connect4 --complete | grep -v '^-') 'book build' 'book verify'; do
            for flag in $(connect4 $command --help | grep -oE -- '^ +--[a-z-]+'); do
                [[ $page == *".SS $command"* && $page == *"$flag"* ]] && echo found || echo "no $flag"
            done
        done | sort -u)");
    CHECK(missing.out == "found\n");
}

TEST_CASE("An argument in brackets is taken as it is") {
    const Sandbox sandbox;
    shell("connect4 match random level:1 --games 2 --save '[a,b]'");
    CHECK(fs::exists("[a,b]"));
    CHECK(shell("connect4 solve '[4,4,5,3]'").out.ends_with(" -2\n"));
}
