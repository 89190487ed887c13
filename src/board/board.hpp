#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "rules.hpp"
#include "winning_lines.hpp"

namespace connect4 {

class Player;

/// Records the discs of two registered players and referees their game. It compares the Player
/// pointers and never follows them. Copying a Board is cheap enough to try a move on the copy.
class Board {
public:
    /// grid[row][column] is Red's pointer, Black's, or null for an empty square.
    using Grid = std::vector<std::vector<const Player*>>;

    /// An empty board. Throws std::invalid_argument unless given two different players.
    Board(const Player* red, const Player* black, const Rules& rules = {});

    /// A game in progress. Throws std::invalid_argument, with the reason, for a grid of the wrong
    /// size, discs that float or are not the players', impossible counts, or play after a win. With
    /// equal counts either side may be to move, since some people let Black begin.
    Board(const Player* red, const Player* black, Grid grid, Side toMove, const Rules& rules = {});

    const Rules& rules() const { return rules_; }
    const WinningLines& winningLines() const { return *lines_; }
    const Grid& grid() const { return grid_; }
    const Player* player(Side side) const { return side == Side::RED ? red_ : black_; }

    /// Hands both sides, with their discs, to other players.
    void registerPlayers(const Player* red, const Player* black);

    /// Whose disc is on a square, if anyone's. Throws std::out_of_range off the board.
    const Player* at(Square square) const { return grid_.at(square.row).at(square.column); }
    std::optional<Side> sideAt(Square square) const;

    Side sideToMove() const { return toMove_; }
    int discCount() const { return discCount_; }
    int emptySquares() const { return rules_.squares() - discCount_; }

    /// The number of discs in a column, which is the row where the next one lands.
    int height(int column) const;

    /// False for a full column, a column off the board, and every column once the game is over.
    bool isLegal(int column) const;
    std::vector<int> legalColumns() const;

    /// Drops a disc for the side to move. Throws std::invalid_argument if that is not legal.
    Square drop(int column);

    /// A copy of this board with one more move played.
    Board after(int column) const;

    /// Takes back the last of moves(). Throws std::logic_error if there is none.
    void undo();

    /// The columns played since this Board was built.
    const std::vector<int>& moves() const { return moves_; }
    std::optional<Square> lastMove() const;

    /// Whether a disc of this side on this square would complete a line, now or later.
    bool wouldWin(Side side, Square square) const;

    std::optional<Side> winner() const { return winner_; }
    bool isOver() const { return winner_ || emptySquares() == 0; }

    /// Every disc of every completed line, each once.
    std::vector<Square> winningSquares() const;

private:
    bool holds(Side side, const Line& line) const;
    void checkDiscs() const;
    std::optional<Side> findWinner() const;

    const Player* red_ = nullptr;
    const Player* black_ = nullptr;
    Rules rules_;
    std::shared_ptr<const WinningLines> lines_;
    Grid grid_;
    std::vector<int> moves_;
    Side toMove_ = Side::RED;
    int discCount_ = 0;
    std::optional<Side> winner_;
};

}  // namespace connect4
