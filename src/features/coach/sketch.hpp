#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "features/formats/reading.hpp"
#include "features/coach/reasons/coach_marks.hpp"

namespace connect4 {

/// Discs dropped for either side in any order. While no game could have them, as when one side is
/// two ahead, the latest lie loose on top of the last Board that was possible.
class Sketch {
public:
    explicit Sketch(Board board) : board_(std::move(board)), next_(board_.sideToMove()) {}

    const Board& board() const { return board_; }
    const std::vector<SidedSquare>& loose() const { return loose_; }

    /// Whose disc is dropped next.
    Side next() const { return next_; }

    /// Whether board() is all of it, with the right side to move.
    bool isPosition() const { return loose_.empty() && next_ == board_.sideToMove(); }

    /// Why it is not a position, in words that can follow "because".
    std::string flaw() const;

    std::optional<Side> sideAt(Square square) const;
    bool hasRoomIn(int column) const;
    std::optional<Side> winner() const;

    /// Every empty square that would complete a line: Red's, then Black's.
    std::vector<SidedSquare> threats() const;

    /// The column must have room, and nobody may have won.
    Sketch after(int column) const;
    Sketch withOtherSideNext() const;

    /// With moves that reach it, if a game does. Throws BadInput unless it is a position.
    Reading reading() const;

private:
    int height(int column) const;
    int redsLead() const;
    int discsOf(Side side, const Line& line) const;
    Board::Grid grid() const;
    void settle();

    Board board_;
    std::vector<SidedSquare> loose_;
    Side next_;
};

}  // namespace connect4
