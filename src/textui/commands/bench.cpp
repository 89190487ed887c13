// Every position here comes from seeded games, so the node counts are the same on any machine.
// A change that leaves them alone has not changed what the searches do.

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "player/coach/review.hpp"
#include "player/minimax_player.hpp"
#include "player/search/lookahead/naive_minimax.hpp"
#include "player/support/dice.hpp"
#include "textui/commands/commands.hpp"

namespace connect4 {
namespace {

/// Whole games between the middle levels, which stand in for people.
std::vector<Board> playGames(int count, std::uint64_t seed) {
    std::vector<Board> games;
    for (int number = 0; number < count; ++number) {
        Dice dice(seed, number);
        MinimaxPlayer red(Level{3 + dice.below(4), dice.next()});
        MinimaxPlayer black(Level{3 + dice.below(4), dice.next()});
        Board board = analysisBoard();
        while (!board.isOver()) {
            board.drop((board.sideToMove() == Side::RED ? red : black).suggestMove(board));
        }
        games.push_back(board);
    }
    return games;
}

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
    Bench(const Options& options, const Console& console)
        : options_(options),
          console_(console),
          scale_(options.quick ? 1 : 10),
          games_(playGames(10 * scale_, options.seed.value_or(1))) {}

    void run() {
        console_.out << fmt::format(
            "{} path, one thread; times in ms\n{:36}{:>6}{:>10}{:>10}{:>10}{:>10}{:>12}\n",
            nameOf(options_.engineOptions().vectorPath), "", "count", "total", "median", "95%",
            "worst", "nodes");
        timeMinimax();
        timeSolver();
        console_.out << fmt::format("Depth 8 is {:.0f} times as fast as naive minimax\nNodes: {}\n",
                                    speedUp_, nodes_);
    }

private:
    /// Prints a row, and returns its total time. With `afresh`, each board gets an empty table.
    template <class Work>
    double measure(const std::string& name, const std::vector<Board>& boards,
                   EngineOptions settings, bool afresh, Work work) {
        Engine engine(settings);
        std::uint64_t nodes = 0;
        std::vector<double> times;
        for (const Board& board : boards) {
            if (afresh) engine = Engine(settings);
            const std::uint64_t nodesBefore = engine.nodes();
            const auto start = std::chrono::steady_clock::now();
            work(engine, board);
            times.push_back(
                std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
                    .count());
            nodes += engine.nodes() - nodesBefore;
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
        return measure(
            fmt::format("minimax, depth {}", depth), positions, {}, false,
            [&](const Engine& engine, const Board& board) { engine.lookAhead(board, depth); });
    }

    void timeMinimax() {
        constexpr int DEPTH = 8;
        std::vector<Board> oneGame = positionsOf(games_, 1);
        if (options_.quick) oneGame.erase(oneGame.begin(), oneGame.end() - 4);
        const double naive = measure("naive minimax, depth 8", oneGame, {}, false,
                                     [&](const Engine&, const Board& board) {
                                         constexpr search::StandardGeometry GEO;
                                         sink_ = naiveMinimax(GEO, positionOf(GEO, board), DEPTH);
                                     });
        speedUp_ = naive / timeDepth(DEPTH, oneGame);
        timeDepth(12, positionsOf(games_, scale_));
        if (!options_.quick) timeDepth(16, positionsOf(games_, scale_));
    }

    void timeSolver() {
        EngineOptions withBook = options_.engineOptions();
        EngineOptions withoutBook = withBook;
        withoutBook.useBook = false;
        const auto solve = [](const Engine& engine, const Board& board) { engine.solve(board); };
        if (!options_.quick) {
            measure("solve the empty board, no book", {analysisBoard()}, withoutBook, false, solve);
        }

        std::vector<Board> positions = positionsOf(games_, 10 * scale_);
        std::erase_if(positions, [](const Board& board) { return board.discCount() != 12; });
        measure("solve at 12 discs, no book", positions, withoutBook, false, solve);
        if (options_.noBook) return;
        measure("score all columns, empty table", positionsOf(games_, options_.quick ? 1 : 100),
                withBook, true,
                [](const Engine& engine, const Board& board) { engine.analyze(board); });
        measure("review a game, empty table", games_, withBook, true,
                [](const Engine& engine, const Board& game) {
                    const Review review = reviewGame(game, engine);
                    if (const auto deciding = review.decidingMove()) {
                        lessonOf(review.moves[*deciding], engine);
                    }
                });
    }

    const Options& options_;
    const Console& console_;
    int scale_;
    std::vector<Board> games_;
    std::uint64_t nodes_ = 0;
    double speedUp_ = 0;
    /// Keeps the compiler from dropping a search whose result is not used.
    volatile int sink_ = 0;
};

}  // namespace

int benchCommand(const Options& options, const Console& console) {
    Bench(options, console).run();
    return 0;
}

}  // namespace connect4
