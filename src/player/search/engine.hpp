#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <vector>

#include "../../board/board.hpp"
#include "limits.hpp"
#include "score.hpp"
#include "vector_path.hpp"

namespace connect4 {

namespace search {
class Task;
}

struct EngineOptions {
    /// The size of the solver's table, which is reserved on first use. Even a short search may
    /// touch 128 MB of it, or 24 MB with the book or a time limit; long ones take the rest
    /// gradually. Estimates have a table of their own, of an eighth of this and at most 32 MB.
    std::size_t hashMegabytes = 128;
    bool useBook = true;
    VectorPath vectorPath = fastestVectorPath();
};

/// The system refused the memory for the solver's table.
class TableUnavailable : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// What a move is worth to the side that makes it.
struct Verdict {
    /// The exact score (see score.hpp), only if it is proven.
    std::optional<int> score{};
    /// Otherwise the evaluation, in points, after looking `depth` single moves ahead. Those of
    /// bestMove() and analyze() come from the network: 40 multiply the odds of winning by e.
    int estimate = 0;
    int depth = 0;

    /// Orders moves: proven wins, then estimates with proven draws at 0, then proven losses.
    int merit() const;

    /// Whether it is proven, or would be a proven win or loss if diagonals did not count.
    bool isDecided() const;
};

/// A verdict for each column, and none for a full one.
using Analysis = std::vector<std::optional<Verdict>>;

/// The column of highest merit, and of those the most central.
int bestColumnOf(const Analysis& analysis);

struct Choice {
    int column = 0;
    Verdict verdict{};
    /// Whether time ran out, or the search was stopped, before it had done what was asked.
    bool cutShort = false;
};

/// The one interface to all the searches. Threads may share an Engine, and copies share one table.
/// Every function takes a game that is not over, and throws std::invalid_argument otherwise.
/// Those that solve may throw TableUnavailable.
class Engine {
public:
    /// Throws std::invalid_argument for a table of no size or a path this processor lacks.
    explicit Engine(const EngineOptions& options = {});

    /// Minimax with a depth cutoff. If time runs out, the best move of the last finished depth.
    Choice lookAhead(const Board& board, int depth, const SearchLimits& limits = {}) const;

    /// The same for every column. `seeDiagonals` = false imitates a player who overlooks them;
    /// its verdicts are never marked as proven.
    Analysis estimate(const Board& board, int depth, const SearchLimits& limits = {},
                      bool seeDiagonals = true) const;

    /// The exact score for the side to move, or nothing if the limits were reached first.
    std::optional<int> solve(const Board& board, const SearchLimits& limits = {}) const;

    /// Only 1, 0 or -1 for a win, draw or loss, which is quicker.
    std::optional<int> solveWeakly(const Board& board, const SearchLimits& limits = {}) const;

    /// The score clamped to a range. The narrower that is, and the further from 0, the quicker.
    std::optional<int> solveWithin(const Board& board, int lowest, int highest,
                                   const SearchLimits& limits = {}) const;

    /// A perfect move, or the best by the learned evaluation if the position cannot be solved in
    /// time.
    Choice bestMove(const Board& board, const SearchLimits& limits = {}) const;

    /// Every column's exact score, with learned estimates for those that cannot be solved in time.
    /// `onColumn` is given the analysis so far each time a column is solved.
    Analysis analyze(const Board& board, const SearchLimits& limits = {},
                     const std::function<void(const Analysis&)>& onColumn = {}) const;

    /// Perfect moves for both sides to the end of the game, or as many as there is time for.
    std::vector<int> bestLine(const Board& board, const SearchLimits& limits = {}) const;

    /// The nodes visited so far by all the searches of this engine and its copies.
    std::uint64_t nodes() const;

    /// A copy that shares the table, but counts its own nodes, from 0.
    Engine countingApart() const;

private:
    using Count = std::atomic<std::uint64_t>;
    struct Shared;
    friend class search::Task;
    std::shared_ptr<Shared> shared_;
    std::shared_ptr<Count> nodes_ = std::make_shared<Count>(0);
};

}  // namespace connect4
