// What the lessons, the climb and the openings ask of the solver. Each function throws OutOfTime
// rather than guess.
#pragma once

#include <vector>

#include "features/coach/reasons/explain.hpp"

namespace connect4 {

/// What a legal move gets for the side that makes it.
Outcome outcomeOfMove(const Board& board, int column, const Engine& engine,
                      const SearchLimits& limits = {});

/// The moves whose score is within `slack` of the best: in a lost position, those that last
/// longest. The mover must have no win at once.
std::vector<int> stubbornMoves(const Board& board, int slack, const Engine& engine,
                               const SearchLimits& limits = {});

/// The coach's advice, for a move that has been chosen already.
Advice adviceOnMove(const Board& board, int column, const Engine& engine,
                    const SearchLimits& limits = {});

}  // namespace connect4
