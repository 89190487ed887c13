#include <fmt/format.h>

#include "features/learn/puzzles/puzzle_miner.hpp"
#include "features/learn/puzzles/puzzle_session.hpp"
#include "textui/command_line.hpp"
#include "textui/phrases.hpp"
#include "textui/terminal/plain/progress_line.hpp"

namespace connect4 {
namespace {

int mine(int count, const Options& options, const Console& console) {
    ProgressLine progress(console, ProgressLine::InLogs::NOW_AND_THEN);
    const std::vector<Puzzle> puzzles =
        minePuzzles(Engine(options.engineOptions()),
                    {count, options.seed.value_or(1), options.rules(), options.threadCount(),
                     options.limits().moveTime, [&](std::size_t found, std::size_t games) {
                         progress.update(fmt::format("puzzles: {} of {}, from {}", found, count,
                                                     counted(games, "game")));
                     }});
    progress.clear();
    console.out << PUZZLE_LIST_HEADER << '\n';
    for (const Puzzle& puzzle : puzzles) console.out << puzzle.toString() << '\n';
    if (std::ssize(puzzles) == count) return 0;
    throw std::runtime_error("these rules yield only " + std::to_string(puzzles.size()) +
                             " puzzles");
}

int puzzleCommand(const Options& options, const Console& console) {
    if (options.puzzles.mine) return mine(*options.puzzles.mine, options, console);
    if (options.rules() != Rules{}) {
        throw UsageError("the built-in puzzles are for " + Rules{}.describe() +
                         "; only --mine takes other rules");
    }
    const PuzzleFilter filter{options.puzzles.theme, options.puzzles.difficulty};
    return withTextUI(options, console, [&](View& view, const Context& context) {
        return solvePuzzles(view, context, filter);
    });
}

}  // namespace

void addPuzzle(const Flags& program) {
    Options& options = program.options;
    const Flags puzzle = program.command("puzzle", "Solve puzzles", puzzleCommand).withUsualFlags();
    puzzle
        .text("--theme", "NAME", options.puzzles.theme,
              "Only double, stack, forcing, parity or quiet")
        .oneOf({"double", "stack", "forcing", "parity", "quiet"});
    puzzle.number("--difficulty", options.puzzles.difficulty, Puzzle::EASIEST, Puzzle::HARDEST,
                  "Only this difficulty, 1 to 10");
    puzzle.number("--mine", options.puzzles.mine, 1, 1000000,
                  "Print this many new puzzles instead");
    puzzle.seed();
}

}  // namespace connect4
