// How a match begins its games. playMatch() and `connect4 match` share it, so that one seed gives
// the same games in both.
#pragma once

#include <vector>

#include "board/rules.hpp"
#include "player/support/dice.hpp"

namespace connect4 {

/// Stops early rather than leave a win on the board, so that the players decide the game.
std::vector<int> randomOpening(const Rules& rules, int moves, Dice& dice);

}  // namespace connect4
