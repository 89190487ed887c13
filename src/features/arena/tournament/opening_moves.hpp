// The moves that players are given before they take over a game.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "board/rules.hpp"
#include "player/match_openings.hpp"

namespace connect4::arena {

inline constexpr int USUAL_OPENING_MOVES = 4;

struct BalancedOpenings {
    /// Never empty. No two reach the same position, or mirror images.
    std::vector<std::vector<int>> openings;
    /// How many of them are proven draws.
    std::size_t proven = 0;
};

/// Up to `wanted` openings that perfect play draws. If it cannot prove even `needed`, it adds some
/// that only look level. The work is bounded in nodes and not in time, so the arguments alone
/// decide the result.
BalancedOpenings balancedOpenings(const Rules& rules, std::size_t needed, std::size_t wanted,
                                  std::uint64_t seed);

}  // namespace connect4::arena
