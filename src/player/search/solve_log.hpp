#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>

#include "player/search/engine.hpp"

namespace connect4 {

/// Follows one long solve, and lets it go on from an earlier one. A *lemma* is what has been
/// proven, at some cost, about one position of its tree.
struct SolveLog {
    /// lowest <= score <= highest.
    struct Range {
        int lowest = 0;
        int highest = 0;
    };

    /// The high half first. docs/formats.md says how it is made.
    using Key = std::array<std::uint64_t, 2>;
    using Lemmas = std::map<Key, Range>;

    /// Called on the thread that began the solve, at first and whenever the range narrows.
    std::function<void(Range)> onRange{};

    /// From earlier solves under the same rules, or null. They are believed.
    const Lemmas* earlier = nullptr;
    /// Called for each new lemma, on any thread, if there is `earlier`. It must not throw.
    std::function<void(const Key&, Range)> onLemma{};
    /// About a tenth of a second.
    std::uint64_t leastNodesOfLemma = 1000000;
};

}  // namespace connect4
