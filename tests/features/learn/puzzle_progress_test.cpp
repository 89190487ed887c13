#include "features/learn/puzzles/puzzle_progress.hpp"

#include "support/catch.hpp"
#include "support/program.hpp"

using namespace connect4;

namespace {

const std::string OWN_PUZZLE = "own: 7x6/4 4455 win-2 double 1\n";

void solveOnePuzzle(const Sandbox& sandbox) {
    PuzzleProgress::update(sandbox.state(), [](PuzzleProgress& progress) {
        progress.record(builtInPuzzles().front(), true);
    });
}

}  // namespace

TEST_CASE("A full progress file makes room by forgetting games that are gone") {
    const Sandbox sandbox;
    const std::string padding = GENERATE(std::string(), std::string(200, 'x'));
    std::string text = "connect4 progress 1\nrating: 340\nsolved: 44\nreviewed: a\n" + OWN_PUZZLE;
    std::size_t lines = 5;
    for (; lines < MAX_FILE_LINES && text.size() + 240 < MAX_FILE_BYTES; ++lines) {
        text += "reviewed: gone" + std::to_string(lines) + padding + '\n';
    }
    if (lines < MAX_FILE_LINES) {
        text += "reviewed: " + std::string(MAX_FILE_BYTES - text.size() - 11, 'z') + '\n';
        ++lines;
    }
    sandbox.write("connect4/puzzle-progress", text);
    sandbox.write("connect4/a.c4", "");

    solveOnePuzzle(sandbox);
    const PuzzleProgress progress = PuzzleProgress::storedIn(sandbox.state());
    CHECK(progress.rating > 340);
    CHECK(progress.solved.size() == 2);
    CHECK(progress.own.size() == 1);
    CHECK(progress.reviewed.contains("a"));
    CHECK(progress.reviewed.size() == lines - 5);
}

TEST_CASE("A progress file with nothing to spare is left as it is") {
    const Sandbox sandbox;
    std::string text = "connect4 progress 1\nrating: 340\n";
    for (std::size_t lines = 2; lines < MAX_FILE_LINES; ++lines) text += OWN_PUZZLE;
    sandbox.write("connect4/puzzle-progress", text);
    CHECK_THROWS_WITH(solveOnePuzzle(sandbox), has("cannot write") && has("larger than"));
    CHECK((contentsOf("connect4/puzzle-progress") == text));
}
