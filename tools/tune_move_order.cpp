// Fits the solver's move-order weights, starting from the present ones, and prints them as rows
// for move_order.hpp. Each step solves one random position twice, with all the weights nudged
// one way and then the other, and moves towards the side that took fewer nodes (James Spall's
// simultaneous perturbation). The features were chosen on lines 601 to 700 of Pascal Pons's
// begin-medium, so that tenth of it is no fair test.
//
//    tune_move_order usual|low STEPS EMPTIES RATE      for example: tune_move_order low 40000 26 4

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <mutex>
#include <random>

#include "player/player.hpp"
#include "player/search/solver/solver.hpp"
#include "player/support/parallel.hpp"

namespace {

using namespace connect4;
using namespace connect4::search;

constexpr int NUDGE = 8;
constexpr std::size_t TABLE_BYTES = std::size_t{6} << 20;
/// Added to both node counts, so that easy positions count for little.
constexpr double EASY_NODES = 10000;

template <class Value>
using PerWeight = std::array<std::array<Value, NUM_SITUATIONS>, NUM_FEATURES>;

template <class Visit>
void forEachWeight(Visit visit) {
    for (int feature = 0; feature < NUM_FEATURES; ++feature) {
        for (int situation = 0; situation < NUM_SITUATIONS; ++situation) visit(feature, situation);
    }
}

Board randomPosition(std::mt19937_64& random, const Rules& rules, int empties) {
    Board board = analysisBoard(rules);
    while (board.emptySquares() > empties) {
        const std::vector<int> columns = board.legalColumns();
        // The mean of two picks favours the centre, as players do.
        board.drop(
            columns[(random() % columns.size() + random() % columns.size() + random() % 2) / 2]);
        if (board.isOver()) board = analysisBoard(rules);
    }
    return board;
}

double nodesToSolve(const Board& board, const OrderWeights& weights) {
    Watch watch;
    Solver::create(board.rules(), TABLE_BYTES, {.weights = &weights})->solve(board, {}, watch);
    return static_cast<double>(watch.progress().nodes) + EASY_NODES;
}

class Tuner {
public:
    explicit Tuner(std::vector<Rules> boards) : boards_(std::move(boards)) {
        const OrderWeights& present =
            orderWeightsFor(boards_.front().columns(), boards_.front().rows());
        forEachWeight([&](int f, int s) { weights_[f][s] = present[f][s]; });
    }

    void step(std::mt19937_64& random, int empties, double rate) {
        OrderWeights up{};
        OrderWeights down{};
        std::unique_lock lock(mutex_);
        forEachWeight([&](int f, int s) {
            const int nudge = random() % 2 == 0 ? NUDGE : -NUDGE;
            up[f][s] = roundedAt(f, s) + nudge;
            down[f][s] = up[f][s] - 2 * nudge;
        });
        lock.unlock();
        const Board board = randomPosition(random, boards_[random() % boards_.size()],
                                           empties - static_cast<int>(random() % 4));
        const double gain = std::log(nodesToSolve(board, down) / nodesToSolve(board, up));
        lock.lock();
        forEachWeight([&](int f, int s) {
            weights_[f][s] += rate * std::clamp(gain, -0.5, 0.5) * (up[f][s] > down[f][s] ? 1 : -1);
        });
    }

    void print() const {
        OrderWeights rounded{};
        forEachWeight([&](int f, int s) { rounded[f][s] = roundedAt(f, s); });
        for (const auto& row : rounded) fmt::print("    {{{:4}}},\n", fmt::join(row, ","));
    }

private:
    int roundedAt(int f, int s) const { return static_cast<int>(std::lround(weights_[f][s])); }

    std::vector<Rules> boards_;
    std::mutex mutex_;
    PerWeight<double> weights_{};
};

}  // namespace

int main(int argc, char** argv) try {
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    if (arguments.size() != 4) throw std::invalid_argument("expected BOARDS STEPS EMPTIES RATE");
    const int steps = std::stoi(arguments[1]);
    const int empties = std::stoi(arguments[2]);
    const double rate = std::stod(arguments[3]);

    const std::vector<Rules> low{{9, 4}, {10, 4}, {8, 5}, {9, 5}};
    Tuner tuner(arguments[0] == "low" ? low : std::vector<Rules>(1));
    std::atomic<int> step = 0;
    parallelFor(allCores(), allCores(), [&](std::size_t /*worker*/) {
        std::mt19937_64 random(std::random_device{}());
        while (++step < steps) tuner.step(random, empties, rate * (1 - 0.9 * step / steps));
    });
    tuner.print();
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 2;
}
