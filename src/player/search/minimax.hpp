// What the two searches to a fixed depth share: the plain recursion in minimax_player.cpp, and the
// fast one in alpha_beta.cpp. The *value* of a position is in points, or else a proven win or loss.
#pragma once

#include <cstdint>
#include <cstdlib>

#include "player/search/engine.hpp"
#include "player/search/watch.hpp"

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

enum class Pruning : std::uint8_t { NONE, ALPHA_BETA };

/// The searching side is already sure of `alpha`, and its opponent can hold it to `beta`.
struct Window {
    int alpha = -BEYOND_ANY_VALUE;
    int beta = BEYOND_ANY_VALUE;
};

/// Is told of each position as the recursion enters and leaves it. By itself it only counts them.
class MinimaxTrace {
public:
    virtual ~MinimaxTrace() = default;

    virtual void enter(const Board& /*board*/, Window /*window*/) { ++nodes_; }

    /// Returns the value.
    virtual int leave(int value) { return value; }

    std::uint64_t nodes() const { return nodes_; }

private:
    std::uint64_t nodes_ = 0;
};

/// Searches an unfinished game to each depth from 1 to `cutoff`. The result is that of
/// Engine::lookAhead().
Choice plainMinimax(const Board& board, int cutoff, Pruning pruning, MinimaxTrace& trace);

namespace search {

/// Engine::lookAhead() and Engine::estimate().
Choice alphaBetaMove(const Board& board, int depth, Watch& watch);
Analysis alphaBetaColumns(const Board& board, int depth, bool seeDiagonals, Watch& watch);

}  // namespace search
}  // namespace connect4
