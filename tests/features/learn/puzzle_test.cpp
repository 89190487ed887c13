#include "support/boards.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"
#include "features/learn/puzzles/puzzle_progress.hpp"

namespace {

/// The answers that solve a puzzle.
std::string solutionOf(const Puzzle& puzzle) {
    const std::vector<int> line = Engine().bestLine(puzzle.board());
    std::string answers;
    for (std::size_t i = 0; i < line.size(); i += 2) answers += std::to_string(line[i] + 1) + '\n';
    return answers;
}

}  // namespace

TEST_CASE("Solving puzzles raises the rating, and a wrong try is refuted") {
    const Sandbox sandbox;
    const Puzzle first = *std::ranges::find(builtInPuzzles(), 1, &Puzzle::difficulty);
    CHECK_THAT(run({"puzzle"}, solutionOf(first)).out, has("Solved!"));
    CHECK(PuzzleProgress::storedIn(sandbox.state()).rating == 140);
    CHECK(PuzzleProgress::storedIn(sandbox.state()).solved.size() == 1);

    sandbox.write("connect4/puzzle-progress", contentsOf(DATA / "formats/puzzle-progress-1"));
    const std::string transcript = run({"puzzle"}, "1\nretry\n6\n7\n3\n").out;
    CHECK_THAT(transcript, has("from your own game") && has("; Black answers ") && has("Solved!"));
    CHECK(PuzzleProgress::storedIn(sandbox.state()).rating < 340);
    CHECK(PuzzleProgress::storedIn(sandbox.state()).own.size() == 1);
}

TEST_CASE("Mistakes from the person's games come back as puzzles") {
    const Sandbox sandbox;
    atTerminal({"play", "--moves", "445566"}, "3\n");
    CHECK_THAT(run({"puzzle"}, "3\n").out, has("from your own game") && has("Solved!"));
    // Red's slip after 44 changed the result too, but there is nothing to see there.
    CHECK(PuzzleProgress::storedIn(sandbox.state()).own.empty());
}

TEST_CASE("A move that only set the position up does not come back as a puzzle") {
    const Sandbox sandbox;
    sandbox.write("connect4/given.c4",
                  "connect4 game 3\ncolumns: 7\nrows: 6\nconnect: 4\ndiagonals: yes\nred: human\n"
                  "black: level:3:1\nmoves: 12121272\ngiven: 7\nhelp: position\n"
                  "result: Black wins\n");
    CHECK_THAT(run({"puzzle"}, "").out, !has("from your own game"));
    CHECK(PuzzleProgress::storedIn(sandbox.state()).reviewed.contains("given"));
}

TEST_CASE("A puzzle on a board too big to solve is still judged and shown") {
    const Sandbox sandbox;
    const auto attempt = [&](const std::string& answers) {
        sandbox.write("connect4/puzzle-progress",
                      "connect4 progress 1\nown: 12x9/4 fgfgfg win-1 finish 1\n");
        return run({"puzzle", "--movetime", "100"}, answers).out;
    };
    CHECK_THAT(attempt("solution\n"), has("Solution: column f wins now"));
    CHECK_THAT(attempt("g\nretry\nf\n"),
               has("Column g does not win in 1 move; ") && has("Solved!"));
}

TEST_CASE("Mining keeps the time limit on a large board") {
    const Output mined = run({"puzzle", "--mine", "1", "--columns", "9", "--rows", "7", "--connect",
                              "5", "--movetime", "10"});
    CHECK_THAT(mined.out, has("\n9x7/5 "));
}
