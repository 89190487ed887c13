// Every position here comes from seeded games, so the node counts are the same on any machine.
// A change that leaves them alone has not changed what the searches do.

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <numeric>

#include "features/analysis/commands.hpp"
#include "player/search/minimax_trace.hpp"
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

class Bench {
public:
    Bench(const BenchFlags& flags, const Options& options, const Console& console)
        : quick_(flags.quick),
          options_(options),
          console_(console),
          scale_(flags.quick ? 1 : 10),
          limits_{options.limits({}).moveTime, options.threads.value_or(1)} {
        for (int number = 0; number < 10 * scale_; ++number) {
            games_.push_back(playLikePeople({}, 0, Dice(flags.seed.value_or(1), number)).board());
        }
    }

    void run() {
        console_.out << fmt::format(
            "{} path, {}; times in ms\n{:36}{:>6}{:>10}{:>10}{:>10}{:>10}{:>12}\n",
            nameOf(options_.engineOptions().vectorPath), counted(limits_.threads, "thread"), "",
            "count", "total", "median", "95%", "worst", "nodes");
        timeMinimax();
        timeSolver();
        console_.out << fmt::format("Nodes: {}\n", nodes_);
        compareWithNaiveMinimax();
    }

private:
    /// Prints a row, and returns its total time. With `emptyTable`, each board gets a new engine.
    /// `work` returns the nodes that it searched without the engine.
    template <class Work>
    double measure(const std::string& name, const std::vector<Board>& boards,
                   EngineOptions settings, bool emptyTable, Work work) {
        Engine engine(settings);
        std::uint64_t nodes = 0;
        std::vector<double> times;
        for (const Board& board : boards) {
            if (emptyTable) engine = Engine(settings);
            const std::uint64_t nodesBefore = engine.nodes();
            const auto start = std::chrono::steady_clock::now();
            const std::uint64_t otherNodes = work(engine, board);
            times.push_back(
                std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
                    .count());
            nodes += engine.nodes() - nodesBefore + otherNodes;
        }
        std::ranges::sort(times);
        const double total = std::accumulate(times.begin(), times.end(), 0.0);
        console_.out << fmt::format("{:36}{:6}{:10.1f}{:10.2f}{:10.2f}{:10.2f}{:12}\n", name,
                                    times.size(), total, times[times.size() / 2],
                                    times[times.size() * 95 / 100], times.back(), nodes)
                     << std::flush;
        nodes_ += nodes;
        return total;
    }

    double timeDepth(int depth, const std::vector<Board>& positions) {
        return measure(fmt::format("minimax, depth {}", depth), positions, {}, false,
                       [&](const Engine& engine, const Board& board) {
                           engine.lookAhead(board, depth, limits_);
                           return 0;
                       });
    }

    std::vector<Board> oneGame() const {
        std::vector<Board> positions = positionsOf(games_, 1);
        if (quick_) positions.erase(positions.begin(), positions.end() - 4);
        return positions;
    }

    void compareWithNaiveMinimax() {
        constexpr int DEPTH = 6;
        const double naive = measure("naive minimax, depth 6", oneGame(), {}, false,
                                     [](const Engine&, const Board& board) {
                                         MinimaxTrace trace;
                                         plainMinimax(board, DEPTH, Pruning::NONE, trace);
                                         return trace.nodes();
                                     });
        console_.out << fmt::format("The engine is {:.0f} times as fast as naive minimax\n",
                                    naive / timeDepth(DEPTH, oneGame()));
    }

    void timeMinimax() {
        timeDepth(8, oneGame());
        timeDepth(12, positionsOf(games_, scale_));
        if (!quick_) timeDepth(16, positionsOf(games_, scale_));
    }

    void timeSolver() {
        EngineOptions withBook = options_.engineOptions();
        EngineOptions withoutBook = withBook;
        withoutBook.useBook = false;
        const auto solve = [&](const Engine& engine, const Board& board) {
            engine.solve(board, limits_);
            return 0;
        };
        if (!quick_) {
            measure("solve the empty board, no book", {analysisBoard()}, withoutBook, false, solve);
        }

        std::vector<Board> positions = positionsOf(games_, 10 * scale_);
        std::erase_if(positions, [](const Board& board) { return board.discCount() != 12; });
        measure("solve at 12 discs, no book", positions, withoutBook, false, solve);
        if (options_.noBook) return;
        measure("score all columns, empty table", positionsOf(games_, quick_ ? 1 : 100), withBook,
                true, [&](const Engine& engine, const Board& board) {
                    engine.analyze(board, limits_);
                    return 0;
                });
        measure("score a whole game, empty table", games_, withBook, true,
                [&](const Engine& engine, Board game) {
                    // From the end, so that each position finds the later ones in the table.
                    while (game.discCount() > 0) {
                        game.undo();
                        engine.analyze(game, limits_);
                    }
                    return 0;
                });
    }

    bool quick_;
    const Options& options_;
    const Console& console_;
    int scale_;
    SearchLimits limits_;
    std::vector<Board> games_;
    std::uint64_t nodes_ = 0;
};

int benchCommand(const BenchFlags& flags, const Options& options, const Console& console) {
    Bench(flags, options, console).run();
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
