#include "player/random_player.hpp"

#include "player/support/dice.hpp"

namespace connect4 {

int RandomPlayer::suggestMove(const Board& board) {
    return Dice(seed_, board).pick(board.legalColumns());
}

}  // namespace connect4
