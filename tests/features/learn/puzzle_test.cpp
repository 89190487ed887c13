#include <set>

#include "features/learn/course.hpp"
#include "features/learn/learner.hpp"
#include "features/learn/puzzle.hpp"
#include "features/learn/record.hpp"
#include "support/impatient_view.hpp"

namespace {

/// The answers that solve a puzzle.
std::string answersTo(const Puzzle& puzzle) {
    const std::vector<int> line = Engine().bestLine(puzzle.board());
    std::string answers;
    for (std::size_t i = 0; i < line.size(); i += 2) answers += std::to_string(line[i] + 1) + '\n';
    return answers;
}

int rightMovesIn(const Puzzle& puzzle, const Engine& engine) {
    const Analysis analysis = engine.analyze(puzzle.board());
    return static_cast<int>(
        std::ranges::count_if(analysis, [&](const std::optional<Verdict>& verdict) {
            return verdict && verdict->score >= puzzle.scoreNeeded();
        }));
}

/// As if the person had lost it here, as Red.
void storeLostGame(const Context& context, const std::string& moves, std::size_t given = 0) {
    databaseOf(context).write(storeGame(moves, {.players = {PlayerSpec{}, {PlayerSpec::LEVEL, 3}},
                                                .moves = boardAfter(moves).moves(),
                                                .given = given}));
}

}  // namespace

TEST_CASE("Solving puzzles raises the rating, and a wrong try is refuted") {
    const Sandbox sandbox;
    const Puzzle first = *std::ranges::find(builtInPuzzles(), 1, &Puzzle::difficulty);
    CHECK_THAT(run({"puzzle"}, answersTo(first)).out, has("Solved!"));
    const Context context = contextIn(sandbox);
    const Progress progress(context);
    CHECK(progress.puzzleRating() == 140);
    CHECK(progress.puzzlesSolved() == 1);

    sandbox.write("connect4/puzzle-progress", contentsOf(DATA / "formats/puzzle-progress-1"));
    const std::string transcript = run({}, "5\n\n1\nretry\n6\n7\n3\n").out;
    CHECK_THAT(transcript, has("from your own game") && has("; Black answers ") && has("Solved!"));
    CHECK(progress.puzzleRating() == 340 - 84);
    CHECK(progress.ownPuzzles().size() == 1);
}

TEST_CASE("Mistakes from the person's games come back as puzzles, but given moves never do") {
    const Sandbox sandbox;
    const Context context = contextIn(sandbox);
    storeLostGame(context, "12121272", 7);
    CHECK_THAT(run({"puzzle"}).out, !has("from your own game"));
    CHECK(progressIn(context).ownPuzzles().empty());
    CHECK(gamesSearched(context) == 1);

    storeLostGame(context, "21212171", 6);
    CHECK_THAT(run({"puzzle"}, "2\n").out, has("from your own game") && has("Solved!"));
    CHECK(progressIn(context).ownPuzzles().empty());
}

TEST_CASE("A hard mistake of a beginner's waits, and the first puzzle is an easy one") {
    const Sandbox sandbox;
    const Context context = contextIn(sandbox);
    progressIn(context).addOwnPuzzles("lost", {Puzzle::parse("7x6/4 4455 win-2 double 6")});
    CHECK_THAT(run({"puzzle"}).out, has("Puzzle, difficulty 1\n"));
    sandbox.write("connect4/puzzle-progress", "connect4 progress 1\nrating: 500\n");
    CHECK_THAT(run({"puzzle"}).out, has("Puzzle from your own game, difficulty 6\n"));
}

TEST_CASE("A theme narrows the puzzles, by the menu or by a flag") {
    const Sandbox sandbox;
    const Puzzle first = std::ranges::min(builtInPuzzles(), {}, [](const Puzzle& puzzle) {
        return std::pair(puzzle.theme != Idea::FORCING_SEQUENCE, puzzle.difficulty);
    });
    CHECK_THAT(run({}, "5\n4\n" + answersTo(first)).out, has("It was about a forcing sequence."));
    CHECK_THAT(run({"puzzle", "--theme", "quiet", "--difficulty", "1"}).err, has("no puzzle has"));
}

TEST_CASE("A puzzle on a board too big to solve is still judged and shown") {
    const Sandbox sandbox;
    sandbox.write("connect4/puzzle-progress",
                  "connect4 progress 1\nown: 12x9/4 fgfgfg win-1 finish 1\n");
    const auto attempt = [&](const std::string& answers) {
        return run({"puzzle", "--movetime", "1000"}, answers).out;
    };
    CHECK_THAT(attempt("solution\n"), has("olumn f, which wins now"));
    CHECK_THAT(attempt("g\nretry\nf\n"),
               has("Column g does not win in 1 move; ") && has("Solved!"));
}

TEST_CASE("A puzzle's solution can be stepped through") {
    const Sandbox sandbox;
    sandbox.write("connect4/puzzle-progress",
                  "connect4 progress 1\nown: 7x6/4 121212 win-1 finish 1\n");
    CHECK_THAT(run({"puzzle"}, typed("solution explore forward copy")).out, has("1212121"));
}

TEST_CASE("A puzzle survives any request during any search") {
    const auto open = [](View& view, const Context& context) {
        databaseOf(context).write({{"DELETE FROM puzzles"}});
        progressIn(context).addOwnPuzzles("a", {Puzzle::parse("5x4/4 121212 win-1 finish 1")});
        return solvePuzzles({}, view, context);
    };
    CHECK(interruptEverywhere("3 retry hint solution 1", open) > 20);
}

TEST_CASE("Mining keeps the time limit on a large board") {
    const Output mined = run({"puzzle", "--mine", "1", "--columns", "9", "--rows", "7", "--connect",
                              "5", "--movetime", "10"});
    CHECK_THAT(mined.out, has("\n9x7/5 "));
}

TEST_CASE("Each built-in puzzle has one right first move and an idea, and none comes twice",
          "[stress]") {
    const std::vector<Puzzle>& puzzles = builtInPuzzles();
    REQUIRE(puzzles.size() >= 1000);
    const Engine engine;
    std::set<Board::Grid> seen;
    std::set<int> lengths;
    for (std::size_t i = 0; i < puzzles.size(); ++i) {
        INFO(puzzles[i].toString());
        Board::Grid grid = puzzles[i].board().grid();
        REQUIRE_FALSE(seen.contains(grid));
        seen.insert(grid);
        for (auto& row : grid) std::ranges::reverse(row);
        seen.insert(grid);
        lengths.insert(puzzles[i].length);
        if (i % rounds(25, 1) != 0) continue;
        REQUIRE(rightMovesIn(puzzles[i], engine) == 1);
        const Reason solution = solutionOf(puzzles[i], puzzles[i].board(), engine, {}).reason;
        REQUIRE((solution.isTelling() || !solution.keeping.empty()));
    }
    CHECK(lengths == std::set{1, 2, 3, 4, 5, 6, 7, 8});
}

TEST_CASE("A puzzle's solution is never a plan that would take too long") {
    // Answering on top wins here, but the defence can draw that out.
    const Puzzle puzzle = Puzzle::parse("7x6/4 5546635656366523 win-4 parity 5");
    const Engine engine;
    CHECK(advise(puzzle.board(), engine).reason.plan);
    const Reason solution = solutionOf(puzzle, puzzle.board(), engine, {}).reason;
    CHECK_FALSE(solution.plan);
    CHECK(solution.line.size() == 7);
}

TEST_CASE("Each line of a list of puzzles of version 1 is read whole") {
    const std::string text = contentsOf(DATA / "formats/puzzles-1");
    const std::vector<std::string_view> lines = split(text, "\n");
    REQUIRE(lines.size() == 6);
    CHECK(lines[0] == PUZZLE_LIST_HEADER);
    for (std::size_t i = 1; i < lines.size(); ++i) {
        CHECK(Puzzle::parse(lines[i]).toString() == lines[i]);
    }
}

TEST_CASE("Mining gives the same puzzles on any number of threads") {
    const Engine engine({.hashMegabytes = 4});
    const std::vector<Puzzle> puzzles =
        minePuzzles(engine, {.count = 3, .rules = {5, 4}, .threads = 3});
    REQUIRE(puzzles.size() == 3);
    CHECK(puzzles == minePuzzles(engine, {.count = 3, .rules = {5, 4}}));
    for (const Puzzle& puzzle : puzzles) {
        CHECK(rightMovesIn(puzzle, engine) == 1);
        CHECK(Puzzle::parse(puzzle.toString()) == puzzle);
    }
}
