#pragma once

#include "player.hpp"

namespace connect4 {

/// Where a person's moves come from. The views implement it.
class MoveSource {
public:
    virtual ~MoveSource() = default;

    /// Waits for the person to name a column. It may throw to leave the turn.
    virtual int askColumn(const Board& board) = 0;

    /// Tells the person that the column cannot be played.
    virtual void refuseColumn(const Board& board, int column) = 0;
};

/// Asks a person until the answer is a legal column.
class HumanPlayer final : public Player {
public:
    /// The source must outlive the player.
    explicit HumanPlayer(MoveSource& source) : source_(source) {}

    int suggestMove(const Board& board) override;

private:
    MoveSource& source_;
};

}  // namespace connect4
