// The recursion of minimax_player.cpp, with a hook for watching it.
#pragma once

#include <cstdint>

#include "player/search/values.hpp"

namespace connect4 {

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

}  // namespace connect4
