#pragma once

#include <cstddef>
#include <memory>

#include "board/board.hpp"
#include "player/search/book.hpp"
#include "player/search/solve_log.hpp"
#include "player/search/solver/order_weights.hpp"
#include "player/search/solver/table.hpp"
#include "player/search/vector_path.hpp"
#include "player/search/watch.hpp"

namespace connect4::search {

/// Finds exact scores under one set of rules, and keeps what it learns. Threads may share it.
class Solver {
public:
    /// What the pointers point to must outlive the solver.
    struct Setup {
        VectorPath path = fastestVectorPath();
        const Book* book = nullptr;
        /// Null for those that were fitted to the board.
        const OrderWeights* weights = nullptr;
        /// Whether to expect short searches, and so to take little of the table until one is long.
        bool mostlyBrief = false;
    };

    /// Throws std::bad_alloc.
    static std::shared_ptr<Solver> create(const Rules& rules, std::size_t tableBytes,
                                          const Setup& setup);

    virtual ~Solver() = default;

    /// The score of an unfinished game, clamped to `window`: a narrow window is less work.
    /// Throws Stopped.
    virtual int solve(const Board& board, ScoreBounds window, Watch& watch,
                      const SolveLog* log = nullptr) = 0;

    /// Empties the tables. No search may be running.
    virtual void clear() = 0;
};

}  // namespace connect4::search
