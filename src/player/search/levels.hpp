// The ten graded opponents.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "player/search/engine.hpp"

namespace connect4 {

/// A few words on how a level plays.
std::string_view describeLevel(int number);

/// The seed and the position fix the move, unless time runs out.
Choice chooseAtLevel(int number, std::uint64_t seed, const Board& board, const Engine& engine,
                     const SearchLimits& limits);

/// What chooseAtLevel() plays with each of these seeds, for the price of one search.
std::vector<int> sampleLevel(int number, const std::vector<int>& seeds, const Board& board,
                             const Engine& engine);

}  // namespace connect4
