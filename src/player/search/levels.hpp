#pragma once

#include <string_view>

#include "player/search/engine.hpp"

namespace connect4 {

/// A few words on how a level plays.
std::string_view describeLevel(int number);

Choice chooseAtLevel(int number, std::uint64_t seed, const Board& board, const Engine& engine,
                     const SearchLimits& limits);

}  // namespace connect4
