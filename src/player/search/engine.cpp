#include "player/search/engine.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <stdexcept>
#include <string>
#include <utility>

#include "player/search/estimator.hpp"
#include "player/search/minimax.hpp"
#include "player/search/solver/solver.hpp"
#include "player/search/threats.hpp"
#include "player/search/verdicts.hpp"

namespace connect4 {

using search::Book;
using search::Estimator;
using search::Network;
using search::Ranking;
using search::Solver;
using search::Task;

/// The searches that an engine and its copies share, each made when it is first needed. Only those
/// for the latest rules are kept, so that memory stays within the size that was asked for.
struct Engine::Shared {
    /// Returns the search in `slot`, which `make` fills if it is empty. Throws TableUnavailable.
    template <class Search, class Make>
    std::shared_ptr<Search> get(std::shared_ptr<Search>& slot, const Rules& wanted, Make make) {
        const std::scoped_lock lock(mutex);
        if (std::exchange(rules, wanted) != wanted) {
            solver.reset();
            estimator.reset();
        }
        try {
            if (!slot) slot = make();
        } catch (const std::bad_alloc&) {
            throw TableUnavailable("cannot allocate the solver's table of " +
                                   std::to_string(options.hashMegabytes) + " MB");
        }
        return slot;
    }

    /// `timed` says whether the search at hand has a time limit.
    std::shared_ptr<Solver> solverFor(const Rules& wanted, bool timed) {
        return get(solver, wanted, [&] {
            const bool withBook = options.useBook && wanted == Rules{};
            return Solver::create(wanted, options.hashMegabytes << 20,
                                  {.path = options.vectorPath,
                                   .book = withBook ? &Book::builtIn() : nullptr,
                                   .mostlyBrief = withBook || timed});
        });
    }

    std::shared_ptr<Estimator> estimatorFor(const Rules& wanted) {
        constexpr std::size_t MAX_BYTES = std::size_t{32} << 20;
        const std::size_t bytes = std::min((options.hashMegabytes << 20) / 8, MAX_BYTES);
        return get(estimator, wanted, [&] {
            return std::make_shared<Estimator>(Network::forPlay(), wanted, options.vectorPath,
                                               bytes);
        });
    }

    EngineOptions options;
    std::mutex mutex;
    Rules rules;
    std::shared_ptr<Solver> solver;
    std::shared_ptr<Estimator> estimator;
};

/// One call to the engine: its clock, and the steps that the public functions are made of.
class search::Task {
public:
    /// Throws std::invalid_argument if the game is over.
    Task(const Engine& engine, const Board& board, const SearchLimits& limits)
        : watch(limits), engine_(engine), moveTime_(limits.moveTime) {
        if (board.isOver()) throw std::invalid_argument("the game is over");
    }
    Task(const Task&) = delete;
    Task& operator=(const Task&) = delete;
    ~Task() { *engine_.nodes_ += watch.progress().nodes; }

    /// Runs `solving` until this share of the time has passed, and returns false if it was stopped.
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

    /// The share of the time that the solver gets before an estimate takes over.
    double shareForSolving(const Board& board) const {
        if (board.rules() == Rules{}) return 0.8;
        // Even far from the end the solver gets a little, since quick wins and pairings are cheap.
        constexpr double EMPTIES_IN_A_MILLISECOND = 24;
        constexpr double EMPTIES_PER_DOUBLING = 1.75;
        const double doublings = std::log2(static_cast<double>(moveTime_.count()) + 1);
        const double reach = EMPTIES_IN_A_MILLISECOND + EMPTIES_PER_DOUBLING * doublings;
        return board.emptySquares() <= reach ? 0.7 : 0.1;
    }

    /// The share of the time at which to stop, so that the answer arrives before the limit.
    double shareBeforeDeadline() const {
        constexpr double SPARE_MILLISECONDS = 1.5;
        const auto whole = static_cast<double>(std::max<std::int64_t>(moveTime_.count(), 1));
        return std::max(0.5, 0.985 - SPARE_MILLISECONDS / whole);
    }

    /// This and the next two functions throw Stopped.
    int solve(const Board& board, ScoreBounds window = {}, const SolveLog* log = nullptr) {
        return engine_.shared_->solverFor(board.rules(), moveTime_.count() > 0)
            ->solve(board, window, watch, log);
    }

    int scoreOfMove(const Board& board, int column, ScoreBounds window = {}) {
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

    /// If one column is a proven win, checks whether each unsolved column wins sooner, which is
    /// cheap. One that does gets its score. The others get a depth within which they do not win.
    void ruleOutQuickerWins(const Board& board, Analysis& analysis) {
        const int best = verdictOn(analysis, bestColumnOf(analysis)).score.value_or(0);
        if (best <= 0) return;
        for (const int column : board.legalColumns()) {
            Verdict& verdict = analysis[column].value();
            if (verdict.score) continue;
            verdict.depth = 1;
            attempt(shareBeforeDeadline(), [&] {
                const int score = scoreOfMove(board, column, {.lower = best});
                verdict.depth = std::max(1, 2 * movesToWin(best, board.emptySquares()) - 3);
                if (score > best) verdict = {score, 0, board.emptySquares()};
            });
        }
    }

    /// Ranks moves by estimate, until this share of the time has passed.
    Ranking rank(const Board& board, const RankingRequest& request, double shareOfTime) {
        watch.allowShareOfTime(shareOfTime);
        return engine_.shared_->estimatorFor(board.rules())->rank(board, request, watch);
    }

    Watch watch;

private:
    const Engine& engine_;
    std::chrono::milliseconds moveTime_;
};

namespace {

Verdict estimateOf(const Ranking::Move& move, int depth, const Board& board) {
    const int scaled = move.value * search::Network::forPlay().scalePercent / 100;
    const int points = search::isDecisive(move.value)
                           ? move.value
                           : scaled * VERDICT_POINTS_PER_LOG_ODDS / search::POINTS_PER_LOG_ODDS;
    // Never report a depth that reaches the end of the game, which would look like a proof.
    return {std::nullopt, points, std::min(depth, std::max(1, board.emptySquares() - 1))};
}

/// The estimator has seen a win or loss. The solver proves it far sooner if it only has to look for
/// that result or a quicker one. An answer on the edge of this window proves nothing.
ScoreBounds windowAround(int decisiveValue) {
    const int seen = search::scoreOfDecisive(decisiveValue);
    return seen > 0 ? ScoreBounds{.lower = seen - 1} : ScoreBounds{.upper = seen + 1};
}

bool isInside(int score, ScoreBounds window) {
    return window.lower < score && score < window.upper;
}

}  // namespace

VectorPath fastestVectorPath() {
#ifdef CONNECT4_X86_VECTORS
    // These match the instructions of proof_avx2.cpp and proof_avx512.cpp.
    __builtin_cpu_init();
    const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                      __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
    const bool avx512 = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
                        __builtin_cpu_supports("avx512vl") &&
                        __builtin_cpu_supports("avx512vpopcntdq");
    if (avx2) return avx512 ? VectorPath::AVX512 : VectorPath::AVX2;
#endif
    return VectorPath::PORTABLE;
}

std::string nameOf(VectorPath path) {
    switch (path) {
        case VectorPath::AVX512: return "avx512";
        case VectorPath::AVX2: return "avx2";
        default: return "portable";
    }
}

int Verdict::merit() const {
    return score ? outcomeOf(*score) * PROVEN + *score : estimate;
}

bool Verdict::isDecided() const {
    return score || std::abs(estimate) > PROVEN;
}

int bestColumnOf(const Analysis& analysis) {
    const int columns = static_cast<int>(analysis.size());
    std::pair best{INT32_MIN, 0};
    for (int rank = 0; rank < columns; ++rank) {
        const int column = centreFirst(columns, rank);
        const std::optional<Verdict>& verdict = analysis[column];
        if (verdict && verdict->merit() > best.first) best = {verdict->merit(), column};
    }
    return best.second;
}

Engine::Engine(const EngineOptions& options) : shared_(std::make_shared<Shared>()) {
    shared_->options = options;
    if (options.hashMegabytes == 0 || options.hashMegabytes > (SIZE_MAX >> 21)) {
        throw std::invalid_argument("the size of the solver's table is out of range");
    }
    if (options.vectorPath > fastestVectorPath()) {
        throw std::invalid_argument("this processor lacks " + nameOf(options.vectorPath));
    }
}

Choice Engine::lookAhead(const Board& board, int depth, const SearchLimits& limits) const {
    Task task(*this, board, limits);
    return search::alphaBetaMove(board, depth, task.watch);
}

Analysis Engine::estimate(const Board& board, int depth, const SearchLimits& limits,
                          bool seeDiagonals) const {
    Task task(*this, board, limits);
    return search::alphaBetaColumns(board, depth, seeDiagonals, task.watch);
}

std::optional<int> Engine::solve(const Board& board, const SearchLimits& limits) const {
    return solveWithin(board, -ScoreBounds::UNKNOWN, ScoreBounds::UNKNOWN, limits);
}

std::optional<int> Engine::solveWeakly(const Board& board, const SearchLimits& limits) const {
    return solveWithin(board, -1, 1, limits);
}

std::optional<int> Engine::solveWithin(const Board& board, int lowest, int highest,
                                       const SearchLimits& limits) const {
    return search::solveWithLog(*this, board, {lowest, highest}, limits, {});
}

std::optional<int> search::solveWithLog(const Engine& engine, const Board& board,
                                        ScoreBounds window, const SearchLimits& limits,
                                        const SolveLog& log) {
    if (window.lower > window.upper) throw std::invalid_argument("the range of scores is empty");
    Task task(engine, board, limits);
    std::optional<int> score;
    task.attempt(1, [&] { score = task.solve(board, window, &log); });
    return score;
}

Choice Engine::bestMove(const Board& board, const SearchLimits& limits) const {
    Task task(*this, board, limits);
    Choice choice;
    const auto solveWithin = [&](ScoreBounds window) {
        const int score = task.solve(board, window);
        if (!isInside(score, window)) return;
        choice = {task.moveThatScores(board, score), {score, 0, board.emptySquares()}};
    };
    if (task.attempt(task.shareForSolving(board), [&] { solveWithin({}); })) return choice;

    const Ranking ranking =
        task.rank(board, {centreFirstColumns(board)}, task.shareBeforeDeadline());
    const Ranking::Move& best = ranking.moves.front();
    choice = {best.column, estimateOf(best, ranking.depth, board), true};
    if (search::isDecisive(best.value)) {
        task.attempt(task.shareBeforeDeadline(), [&] { solveWithin(windowAround(best.value)); });
    }
    return choice;
}

Analysis Engine::analyze(const Board& board, const SearchLimits& limits,
                         const std::function<void(const Analysis&)>& onColumn) const {
    constexpr double SHARE_BEFORE_LAST_PROOFS = 0.9;
    Task task(*this, board, limits);
    Analysis analysis(board.rules().columns());
    std::vector<int> unsolved = centreFirstColumns(board);
    task.attempt(task.shareForSolving(board), [&] {
        for (; !unsolved.empty(); unsolved.erase(unsolved.begin())) {
            const int column = unsolved.front();
            analysis[column] = {task.scoreOfMove(board, column), 0, board.emptySquares()};
            if (onColumn) onColumn(analysis);
        }
    });
    if (unsolved.empty()) return analysis;

    Ranking ranking =
        task.rank(board, {unsolved, true}, task.shareBeforeDeadline() * SHARE_BEFORE_LAST_PROOFS);
    for (const Ranking::Move& move : ranking.moves) {
        analysis[move.column] = estimateOf(move, ranking.depth, board);
    }
    // The quickest wins and losses are the cheapest to prove.
    std::ranges::sort(ranking.moves, {}, [](const auto& move) { return -std::abs(move.value); });
    for (const Ranking::Move& move : ranking.moves) {
        if (!search::isDecisive(move.value)) break;
        task.attempt(task.shareBeforeDeadline(), [&] {
            const ScoreBounds window = windowAround(move.value);
            const int score = task.scoreOfMove(board, move.column, window);
            if (isInside(score, window)) analysis[move.column] = {score, 0, board.emptySquares()};
        });
    }
    task.ruleOutQuickerWins(board, analysis);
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
