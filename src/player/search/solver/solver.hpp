#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>

#include "player/search/book.hpp"
#include "player/search/engine.hpp"
#include "player/search/solver/move_order.hpp"
#include "player/search/watch.hpp"

namespace connect4::search {

/// Reports a long solve's progress, and lets it resume from the results of an earlier one.
struct SolveLog {
    /// A position's symmetricKeyOf().
    using Key = Bits128;
    using Proven = std::map<Key, ScoreBounds>;

    /// Called on the thread that began the solve, at the start and whenever the bounds narrow.
    std::function<void(ScoreBounds)> onBounds{};

    /// Results of earlier solves under the same rules, or null. They are not checked.
    const Proven* earlier = nullptr;
    /// If there is `earlier`, this is called for each costly position of the tree once something is
    /// proven about it. Any thread may call it, and it must not throw.
    std::function<void(Key, ScoreBounds)> onProven{};
    /// What counts as costly: about a tenth of a second.
    std::uint64_t minNodesToReport = 1000000;
};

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
};

/// Engine::solveWithin(), with a log.
std::optional<int> solveWithLog(const Engine& engine, const Board& board, ScoreBounds window,
                                const SearchLimits& limits, const SolveLog& log);

}  // namespace connect4::search
