#pragma once

#include <cstdint>

#include "player/search/verdicts.hpp"

namespace connect4 {

/// What a move cost, weighed by how easy that was to see.
enum class Judgement : std::uint8_t { BEST, GOOD, INACCURACY, MISTAKE, BLUNDER };

struct ReviewedMove;

/// docs/ideas.md has the scale.
Judgement judge(const ReviewedMove& move, const SearchLimits& limits = {});

/// Whether the side to move wins by a plan that a person could be expected to find.
bool hasNearPlan(const Board& board, const SearchLimits& limits = {});

}  // namespace connect4
