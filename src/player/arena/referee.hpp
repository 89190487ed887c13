#pragma once

#include "player/player.hpp"
#include "player/support/errors.hpp"

namespace connect4 {

/// Calls suggestMove() and returns a legal column, or throws Forfeit.
int refereedMove(Player& player, const Board& board);

}  // namespace connect4
