// The *value* of a position in a search to a fixed depth: points, or else a proven win or loss.
#pragma once

#include <cstdlib>

#include "player/search/engine.hpp"

namespace connect4 {

/// For each line with no disc of the other side, from its second disc on.
inline constexpr int POINTS_PER_OPEN_LINE = 4;
inline constexpr int POINTS_PER_THREAT = 10;
/// More for a threat on a row that its owner gets when the board fills up.
inline constexpr int POINTS_FOR_PARITY = 16;
inline constexpr int POINTS_PER_CENTRE_DISC = 5;

/// Far beyond any sum of points. A won game is worth this plus its score, so quicker is better.
inline constexpr int PROVEN = 10000;
inline constexpr int BEYOND_ANY_VALUE = 2 * PROVEN;

constexpr int valueOfWinningNow(int empties) {
    return PROVEN + winScore(empties);
}

/// A win or loss inside the horizon is exact, and so is any value once the horizon is the end.
inline Verdict verdictOfValue(int value, int depth, int empties) {
    if (std::abs(value) > PROVEN) return {value - outcomeOf(value) * PROVEN, 0, depth};
    if (depth >= empties) return {0, 0, depth};
    return {std::nullopt, value, depth};
}

}  // namespace connect4
