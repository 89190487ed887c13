#include "player/human_player.hpp"

namespace connect4 {

int HumanPlayer::suggestMove(const Board& board) {
    while (true) {
        const int column = source_.askColumn(board);
        if (board.isLegal(column)) return column;
        source_.refuseColumn(board, column);
    }
}

}  // namespace connect4
