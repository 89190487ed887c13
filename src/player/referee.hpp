#pragma once

#include <stdexcept>

#include "player/player.hpp"

namespace connect4 {

/// The side to move loses the game. The message says what its player did.
class Forfeit : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Calls suggestMove() and returns a legal column, or throws Forfeit.
int refereedMove(Player& player, const Board& board);

}  // namespace connect4
