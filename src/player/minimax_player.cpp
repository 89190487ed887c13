#include "player/minimax_player.hpp"

#include <stdexcept>

#include "player/coach/tactics.hpp"
#include "player/search/levels.hpp"

namespace connect4 {

MinimaxPlayer::MinimaxPlayer(int depth, Engine engine, SearchLimits limits)
    : depth_(depth), engine_(std::move(engine)), limits_(std::move(limits)) {
    if (depth < 1) throw std::invalid_argument("the depth must be at least 1");
}

MinimaxPlayer::MinimaxPlayer(Level level, Engine engine, SearchLimits limits)
    : level_(level), engine_(std::move(engine)), limits_(std::move(limits)) {
    if (level.number < Level::WEAKEST || level.number > Level::PERFECT) {
        throw std::invalid_argument("the level must be from 1 to 10");
    }
}

int MinimaxPlayer::suggestMove(const Board& board) {
    if (level_) {
        lastChoice_ = chooseAtLevel(*level_, board, engine_, limits_);
    } else if (depth_ >= board.emptySquares()) {
        lastChoice_ = engine_.bestMove(board, limits_);
    } else {
        lastChoice_ = engine_.lookAhead(board, depth_, limits_);
    }
    lastChoice_.column = blockIfLost(board, lastChoice_.column, lastChoice_.verdict);
    return lastChoice_.column;
}

}  // namespace connect4
