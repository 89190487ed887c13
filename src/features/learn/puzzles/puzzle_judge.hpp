// Judging the moves of a puzzle. Only its goal is proven, which is quick even on a board that
// cannot be solved. Each function throws OutOfTime rather than guess.
#pragma once

#include "features/learn/puzzles/puzzle.hpp"

namespace connect4 {

/// Whether this move, on the puzzle's board or one on the way to its goal, still reaches that.
bool keepsGoal(const Puzzle& puzzle, const Board& board, int column, const Engine& engine,
               const SearchLimits& limits);

/// The defence that lasts longest, on a board where a move has just kept the goal.
int stubbornDefence(const Puzzle& puzzle, const Board& board, const Engine& engine,
                    const SearchLimits& limits);

/// The best of the moves that keep the goal or, where there is more to play and no hurry, the one
/// that reaches a plan soonest.
Advice solutionOf(const Puzzle& puzzle, const Board& board, const Engine& engine,
                  const SearchLimits& limits);

}  // namespace connect4
