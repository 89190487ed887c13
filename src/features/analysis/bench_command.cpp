// Every position here comes from seeded games, so the node counts are the same on any machine.
// A change that leaves them alone has not changed what the searches do.

#include <numeric>

#include "features/analysis/commands.hpp"
#include "textui/game.hpp"

namespace connect4 {
namespace {

using namespace std::chrono_literals;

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

/// A table with a row for each kind of work, which is timed on each of some boards.
struct BenchTable {
    EngineOptions settings;
    std::ostream& out;
    /// Those of all the rows so far.
    std::uint64_t nodes = 0;

    /// With the book, each board gets an empty table.
    void addRow(const std::string& name, const std::vector<Board>& boards,
                const std::function<void(const Engine&, const Board&)>& work,
                bool useBook = false) {
        settings.useBook = useBook;
        const Engine shared(settings);
        const std::uint64_t nodesBefore = nodes;
        std::vector<double> times;
        for (const Board& board : boards) {
            const Engine engine = useBook ? Engine(settings) : shared.countingApart();
            const auto start = std::chrono::steady_clock::now();
            work(engine, board);
            const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
            times.push_back(took / 1ms);
            nodes += engine.nodes();
        }
        std::ranges::sort(times);
        const double total = std::reduce(times.begin(), times.end());
        out << fmt::format("{:36}{:6}{:10.1f}{:10.2f}{:10.2f}{:10.2f}{:12}\n", name, times.size(),
                           total, times[times.size() / 2], times[times.size() * 95 / 100],
                           times.back(), nodes - nodesBefore)
            << std::flush;
    }
};

int benchCommand(const BenchFlags& flags, const Options& options, const Console& console) {
    const SearchLimits limits{options.limits({}).moveTime, options.threads.value_or(1)};
    const int scale = flags.quick ? 1 : 10;
    std::vector<Board> games;
    while (std::ssize(games) < 10 * scale)
        games.push_back(playLikePeople({}, 0, Dice(flags.seed.value_or(1), games.size())));
    std::vector<Board> oneGame = positionsOf(games, 1);
    if (flags.quick) oneGame.erase(oneGame.begin(), oneGame.end() - 4);
    std::vector<Board> twelveDiscs = positionsOf(games, 10 * scale);
    std::erase_if(twelveDiscs, [](const Board& board) { return board.discCount() != 12; });

    BenchTable table{options.engineOptions(), console.out};
    const auto minimax = [&](int depth, const std::vector<Board>& boards) {
        table.addRow(fmt::format("minimax, depth {}", depth), boards,
                     [&](auto& engine, auto& board) { engine.lookAhead(board, depth, limits); });
    };
    const auto solve = [&](auto& engine, auto& board) { engine.solve(board, limits); };
    const auto analyze = [&](auto& engine, auto& board) { engine.analyze(board, limits); };
    const auto analyzeGame = [&](const Engine& engine, Board game) {
        // From the end, so that each position finds the later ones in the table.
        while (game.discCount() > 0) {
            game.undo();
            engine.analyze(game, limits);
        }
    };

    console.out << fmt::format(
        "{} path, {}; times in ms\n{:36}{:>6}{:>10}{:>10}{:>10}{:>10}{:>12}\n",
        nameOf(table.settings.vectorPath), counted(limits.threads, "thread"), "", "count", "total",
        "median", "95%", "worst", "nodes");
    minimax(8, oneGame);
    minimax(12, positionsOf(games, scale));
    if (!flags.quick) minimax(16, positionsOf(games, scale));
    if (!flags.quick) table.addRow("solve the empty board, no book", {analysisBoard()}, solve);
    table.addRow("solve at 12 discs, no book", twelveDiscs, solve);
    if (options.engineOptions().useBook) {
        table.addRow("score all columns, empty table", positionsOf(games, scale * scale), analyze,
                     true);
        table.addRow("score a whole game, empty table", games, analyzeGame, true);
    }
    console.out << fmt::format("Nodes: {}\n", table.nodes);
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
