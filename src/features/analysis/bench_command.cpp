// Every position here comes from seeded games, so the node counts are the same on any machine.
// A change that leaves them alone has not changed what the searches do.

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <functional>

#include "features/analysis/commands.hpp"
#include "player/search/minimax.hpp"
#include "textui/game_loop.hpp"

namespace connect4 {
namespace {

struct BenchFlags {
    bool quick = false;
    std::optional<std::uint64_t> seed;
};

/// The unfinished positions of the first `count` games.
std::vector<Board> positionsOf(const std::vector<Board>& games, int count) {
    std::vector<Board> positions;
    for (int number = 0; number < count; ++number) {
        Board board = analysisBoard();
        for (const int column : games[number].moves()) {
            positions.push_back(board);
            board.drop(column);
        }
    }
    return positions;
}

/// One line of the table: some work, timed on each of some boards.
struct BenchRow {
    std::string name;
    std::vector<Board> boards;
    /// Returns the nodes that it searched without the engine.
    std::function<std::uint64_t(const Engine&, const Board&)> work;
    bool useBook = false;
};

struct BenchTotal {
    double milliseconds = 0;
    std::uint64_t nodes = 0;
};

/// Prints the row. With the book, each board gets an empty table.
BenchTotal measure(const BenchRow& row, EngineOptions settings, const Console& console) {
    settings.useBook = row.useBook;
    const Engine shared(settings);
    BenchTotal total;
    std::vector<double> times;
    for (const Board& board : row.boards) {
        const Engine engine = row.useBook ? Engine(settings) : shared.countingApart();
        const auto start = std::chrono::steady_clock::now();
        total.nodes += row.work(engine, board);
        const std::chrono::duration<double, std::milli> time =
            std::chrono::steady_clock::now() - start;
        total.nodes += engine.nodes();
        total.milliseconds += times.emplace_back(time.count());
    }
    std::ranges::sort(times);
    console.out << fmt::format("{:36}{:6}{:10.1f}{:10.2f}{:10.2f}{:10.2f}{:12}\n", row.name,
                               times.size(), total.milliseconds, times[times.size() / 2],
                               times[times.size() * 95 / 100], times.back(), total.nodes)
                << std::flush;
    return total;
}

int benchCommand(const BenchFlags& flags, const Options& options, const Console& console) {
    const SearchLimits limits{options.limits({}).moveTime, options.threads.value_or(1)};
    const int scale = flags.quick ? 1 : 10;
    std::vector<Board> games;
    games.reserve(100);
    for (int number = 0; number < 10 * scale; ++number) {
        games.push_back(playLikePeople({}, 0, Dice(flags.seed.value_or(1), number)).board());
    }
    std::vector<Board> oneGame = positionsOf(games, 1);
    if (flags.quick) oneGame.erase(oneGame.begin(), oneGame.end() - 4);
    std::vector<Board> twelveDiscs = positionsOf(games, 10 * scale);
    std::erase_if(twelveDiscs, [](const Board& board) { return board.discCount() != 12; });

    const auto minimax = [&](int depth, const std::vector<Board>& boards) {
        return BenchRow{fmt::format("minimax, depth {}", depth), boards,
                        [=](const Engine& engine, const Board& board) {
                            engine.lookAhead(board, depth, limits);
                            return 0;
                        }};
    };
    const auto solve = [&](const Engine& engine, const Board& board) {
        engine.solve(board, limits);
        return 0;
    };
    const auto analyze = [&](const Engine& engine, const Board& board) {
        engine.analyze(board, limits);
        return 0;
    };
    const auto analyzeGame = [&](const Engine& engine, Board game) {
        // From the end, so that each position finds the later ones in the table.
        while (game.discCount() > 0) {
            game.undo();
            engine.analyze(game, limits);
        }
        return 0;
    };
    const auto naive = [](const Engine& /*engine*/, const Board& board) {
        MinimaxTrace trace;
        plainMinimax(board, 6, Pruning::NONE, trace);
        return trace.nodes();
    };

    const EngineOptions settings = options.engineOptions();
    console.out << fmt::format(
        "{} path, {}; times in ms\n{:36}{:>6}{:>10}{:>10}{:>10}{:>10}{:>12}\n",
        nameOf(settings.vectorPath), counted(limits.threads, "thread"), "", "count", "total",
        "median", "95%", "worst", "nodes");
    std::uint64_t nodes = 0;
    const auto run = [&](const BenchRow& row) {
        const BenchTotal total = measure(row, settings, console);
        nodes += total.nodes;
        return total.milliseconds;
    };
    run(minimax(8, oneGame));
    run(minimax(12, positionsOf(games, scale)));
    if (!flags.quick) run(minimax(16, positionsOf(games, scale)));
    if (!flags.quick) run({"solve the empty board, no book", {analysisBoard()}, solve});
    run({"solve at 12 discs, no book", twelveDiscs, solve});
    if (settings.useBook) {
        run({"score all columns, empty table", positionsOf(games, scale * scale), analyze, true});
        run({"score a whole game, empty table", games, analyzeGame, true});
    }
    console.out << fmt::format("Nodes: {}\n", nodes);

    const double naiveTime = run({"naive minimax, depth 6", oneGame, naive});
    const double ratio = naiveTime / run(minimax(6, oneGame));
    console.out << fmt::format("The engine is {:.0f} times as fast as naive minimax\n", ratio);
    return 0;
}

}  // namespace

void addBenchCommand(const Flags& program) {
    BenchFlags& flags = program.storage<BenchFlags>();
    const Flags bench = program.command("bench", "Time the searches on 7x6",
                                        std::bind_front(benchCommand, std::cref(flags)));
    bench.toggle("--quick", flags.quick, "A small part of the work");
    bench.seed(flags.seed);
    bench.search();
    bench.reword("--threads", "Threads (default 1)");
    bench.reword("--movetime", "Time limit (default: none)");
}

}  // namespace connect4
