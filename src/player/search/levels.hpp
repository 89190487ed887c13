#pragma once

#include <string_view>

#include "player/minimax_player.hpp"

namespace connect4 {

/// A few words on how a level plays.
std::string_view describeLevel(int number);

Choice chooseAtLevel(Level level, const Board& board, const Engine& engine,
                     const SearchLimits& limits);

}  // namespace connect4
