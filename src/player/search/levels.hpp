// The moves of the levels and of minimax, which are the same in every release. So where they cannot
// solve a position in time they fall back on the classic evaluation, never on the learned one.
#pragma once

#include <string_view>
#include <vector>

#include "player/search/engine.hpp"

namespace connect4 {

/// A few words on how a level plays.
std::string_view describeLevel(int number);

Choice chooseAtLevel(int number, std::uint64_t seed, const Board& board, const Engine& engine,
                     const SearchLimits& limits);

/// A depth that reaches the end of the game is left to the solver.
Choice chooseAtDepth(int depth, const Board& board, const Engine& engine,
                     const SearchLimits& limits);

/// What chooseAtLevel() plays with each seed from 0 up, for the price of one search.
std::vector<int> sampleLevel(int number, int seeds, const Board& board, const Engine& engine);

}  // namespace connect4
