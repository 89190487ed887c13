// Runs each search that has vector code, for scripts/check-portability.sh to try on old processors.

#include "board/text/board_text.hpp"
#include "player/player.hpp"
#include "player/search/engine.hpp"

int main() {
    using namespace connect4;
    const Engine engine({.hashMegabytes = 8, .useBook = false});
    bool isRight = engine.solve(afterMoves(analysisBoard(), "226744515337"), {.threads = 2}) == 7;
    for (const int columns : {6, 9}) {  // boards of 64 and of 128 bits
        const Board board = analysisBoard(Rules(columns, 7));
        const Choice choice = engine.bestMove(board, {std::chrono::milliseconds(200)});
        isRight = isRight && board.isLegal(choice.column);
    }
    return isRight ? 0 : 1;
}
