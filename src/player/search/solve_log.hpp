#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>

#include "player/search/bits/geometry.hpp"
#include "player/search/engine.hpp"

namespace connect4 {

/// Reports a long solve's progress, and lets it resume from the results of an earlier one.
struct SolveLog {
    /// A position's symmetricKeyOf().
    using Key = search::Bits128;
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

/// Engine::solveWithin(), with a log.
std::optional<int> solveWithLog(const Engine& engine, const Board& board, ScoreBounds window,
                                const SearchLimits& limits, const SolveLog& log);

}  // namespace connect4
