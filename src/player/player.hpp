#pragma once

#include "../board/board.hpp"

namespace connect4 {

/// One side of a game. A Board knows a player by its address, so players are not copied.
class Player {
public:
    Player() = default;
    Player(const Player&) = delete;
    Player& operator=(const Player&) = delete;
    virtual ~Player() = default;

    /// The column, counted from 0, to play for the side to move. The game is not over.
    /// A player that returns an illegal column or throws forfeits the game.
    virtual int suggestMove(const Board& board) = 0;
};

/// A board for studying positions, after these moves. Its players are stand-ins that never move.
Board analysisBoard(const Rules& rules = {}, const std::vector<int>& moves = {});

}  // namespace connect4
