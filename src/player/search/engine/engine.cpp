#include "player/search/engine.hpp"

#include <algorithm>
#include <mutex>
#include <stdexcept>

#include "player/search/lookahead/lookahead.hpp"
#include "player/search/solver/solver.hpp"
#include "player/search/verdicts.hpp"

namespace connect4 {

using search::Bounds;
using search::Solver;
using search::Stopped;

class Engine::Shared {
public:
    explicit Shared(const EngineOptions& options) : options_(options) {}

    /// Only the solver for the latest rules is kept, so that memory stays within the one size.
    std::shared_ptr<Solver> solverFor(const Rules& rules) {
        const std::scoped_lock lock(mutex_);
        if (solver_ && rules == rules_) return solver_;
        solver_.reset();
        try {
            const bool withBook = options_.useBook && rules == Rules{};
            const search::Book* book = withBook ? &search::Book::builtIn() : nullptr;
            solver_ =
                Solver::create(rules, options_.hashMegabytes << 20, {options_.vectorPath, book});
        } catch (const std::bad_alloc&) {
            throw TableUnavailable("cannot allocate the solver's table of " +
                                   std::to_string(options_.hashMegabytes) + " MB");
        }
        rules_ = rules;
        return solver_;
    }

private:
    EngineOptions options_;
    std::mutex mutex_;
    Rules rules_;
    std::shared_ptr<Solver> solver_;
};

/// One call to the engine: its clock, and the steps that the public functions are made of.
class Engine::Task {
public:
    Task(const Engine& engine, const Board& board, const SearchLimits& limits)
        : watch(limits), engine_(engine) {
        if (board.isOver()) throw std::invalid_argument("the game is over");
    }
    Task(const Task&) = delete;
    Task& operator=(const Task&) = delete;
    ~Task() { *engine_.nodes_ += watch.progress().nodes; }

    /// Runs `solving`, and returns false if it was stopped.
    template <class Solving>
    bool attempt(double shareOfTime, Solving solving) {
        watch.allowShareOfTime(shareOfTime);
        watch.setSolving(true);
        bool finished = true;
        try {
            solving();
        } catch (const Stopped&) {
            finished = false;
        }
        watch.setSolving(false);
        watch.allowShareOfTime(1);
        return finished;
    }

    int solve(const Board& board, Bounds window = {}) {
        return engine_.shared_->solverFor(board.rules())->solve(board, window, watch);
    }

    int scoreOfMove(const Board& board, int column, Bounds window = {}) {
        const Board next = board.after(column);
        if (const std::optional<int> score = scoreIfFinished(next)) return *score;
        return -solve(next, {-window.upper, -window.lower});
    }

    /// A move that achieves the position's known score: a block if one does, since a line in
    /// which the loser ignores a threat looks wrong, and otherwise the most central.
    int moveThatScores(const Board& board, int score) {
        std::vector<int> columns = centreFirstColumns(board);
        const auto block = std::ranges::find(columns, firstBlockAmong(board, columns).value_or(-1));
        if (block != columns.end()) std::rotate(columns.begin(), block, block + 1);
        for (const int column : columns) {
            if (scoreOfMove(board, column, {score - 1, score}) >= score) return column;
        }
        throw std::logic_error("no move achieves the score of the position");
    }

    search::Watch watch;

private:
    const Engine& engine_;
};

namespace {

/// The rest of the time is kept for the estimate. With much of a large board still empty, an
/// exact answer is so unlikely that the estimate gets most of it.
double shareForSolving(const Board& board) {
    return board.emptySquares() > 52 ? 0.25 : 0.8;
}

}  // namespace

Engine::Engine(const EngineOptions& options) : shared_(std::make_shared<Shared>(options)) {
    if (options.hashMegabytes == 0 || options.hashMegabytes > (SIZE_MAX >> 21)) {
        throw std::invalid_argument("the size of the solver's table is out of range");
    }
    if (options.vectorPath > fastestVectorPath()) {
        throw std::invalid_argument("this processor lacks " + nameOf(options.vectorPath));
    }
}

Choice Engine::lookAhead(const Board& board, int depth, const SearchLimits& limits) const {
    Task task(*this, board, limits);
    return search::lookAhead(board, depth, task.watch);
}

Analysis Engine::estimate(const Board& board, int depth, const SearchLimits& limits,
                          bool seeDiagonals) const {
    Task task(*this, board, limits);
    return search::estimateColumns(board, depth, seeDiagonals, task.watch);
}

std::optional<int> Engine::solve(const Board& board, const SearchLimits& limits) const {
    return solveWithin(board, -Bounds::UNKNOWN, Bounds::UNKNOWN, limits);
}

std::optional<int> Engine::solveWeakly(const Board& board, const SearchLimits& limits) const {
    return solveWithin(board, -1, 1, limits);
}

std::optional<int> Engine::solveWithin(const Board& board, int lowest, int highest,
                                       const SearchLimits& limits) const {
    if (lowest > highest) throw std::invalid_argument("the range of scores is empty");
    Task task(*this, board, limits);
    std::optional<int> score;
    task.attempt(1, [&] { score = task.solve(board, {lowest, highest}); });
    return score;
}

Choice Engine::bestMove(const Board& board, const SearchLimits& limits) const {
    Task task(*this, board, limits);
    Choice choice;
    const bool solved = task.attempt(shareForSolving(board), [&] {
        const int score = task.solve(board);
        choice = {task.moveThatScores(board, score), {score, 0, board.emptySquares()}};
    });
    if (!solved) choice = search::lookAhead(board, board.emptySquares(), task.watch);
    return choice;
}

Analysis Engine::analyze(const Board& board, const SearchLimits& limits,
                         const std::function<void(const Analysis&)>& onColumn) const {
    Task task(*this, board, limits);
    Analysis analysis(board.rules().columns());
    const bool solved = task.attempt(shareForSolving(board), [&] {
        for (const int column : centreFirstColumns(board)) {
            analysis[column] = {task.scoreOfMove(board, column), 0, board.emptySquares()};
            if (onColumn) onColumn(analysis);
        }
    });
    if (solved) return analysis;

    const Analysis estimates =
        search::estimateColumns(board, board.emptySquares(), true, task.watch);
    for (const int column : board.legalColumns()) {
        if (!analysis[column]) analysis[column] = estimates[column];
    }
    return analysis;
}

std::vector<int> Engine::bestLine(const Board& board, const SearchLimits& limits) const {
    Task task(*this, board, limits);
    std::vector<int> line;
    task.attempt(1, [&] {
        Board ahead = board;
        for (int score = task.solve(board); !ahead.isOver(); score = -score) {
            line.push_back(task.moveThatScores(ahead, score));
            ahead.drop(line.back());
        }
    });
    return line;
}

Engine Engine::countingApart() const {
    Engine apart = *this;
    apart.nodes_ = std::make_shared<Count>(0);
    return apart;
}

std::uint64_t Engine::nodes() const {
    return *nodes_;
}

}  // namespace connect4
