// What the exercises ask of the solver. For a puzzle only its goal is proven, which is quick even
// on a board that cannot be solved. Each function throws OutOfTime rather than guess.
#pragma once

#include <vector>

#include "features/coach/reasons/explain.hpp"
#include "features/learn/puzzles/puzzle.hpp"

namespace connect4::learn {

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

}  // namespace connect4::learn
