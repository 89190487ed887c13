// Proven scores for all the moves of a position, with no estimate to fall back on.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "player/search/engine.hpp"

namespace connect4 {

/// For the side to move, and none for a full column.
using ColumnScores = std::vector<std::optional<int>>;

/// A weak solution is only 1, 0 or -1.
enum class Solution : std::uint8_t { EXACT, WEAK };

/// Nothing unless every column is solved within the limits, which they share.
std::optional<ColumnScores> scoreEveryColumn(const Board& board, const Engine& engine,
                                             const SearchLimits& limits);

/// Solves the position after a move in a column, for the side that is then to move.
using ReplySolver =
    std::function<std::optional<int>(const Board&, int column, const SearchLimits&)>;

std::optional<ColumnScores> scoreEveryColumn(const Board& board, const SearchLimits& limits,
                                             Solution solution, const ReplySolver& solveReply);

}  // namespace connect4
