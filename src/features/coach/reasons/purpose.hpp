// What a move can be seen to do, where no plan shows how it wins. A purpose is always true of the
// move, but unlike a plan it proves nothing.
#pragma once

#include <cstdint>
#include <vector>

#include "board/board.hpp"

namespace connect4 {

struct Purpose {
    /// From the least telling to the most.
    enum class Kind : std::uint8_t {
        NONE,
        /// It makes a threat that must be blocked at once.
        FORCES,
        /// No other move lies on more lines that the mover can still complete.
        CENTRAL,
        /// It takes the square with which the opponent would make a threat that lasts.
        SPOILS,
        /// It makes a threat that lasts, since it cannot be played yet.
        BUILDS,
        /// It threatens a forcing sequence.
        PREPARES,
        /// As SPOILS and BUILDS, on a row that falls to the threat's owner when the board fills up.
        SPOILS_ENDING,
        BUILDS_ENDING,
        /// The opponent threatened a forcing sequence, and now has none.
        STOPS,
        /// Every reply allows a forcing sequence.
        CORNERS
    };

    Kind kind = Kind::NONE;
    /// The threat that it makes or spoils.
    Square threat{};
    /// The forcing sequence, from the attacker's first move. For CORNERS it may be empty.
    std::vector<int> sequence{};

    bool makesThreat() const { return kind == Kind::BUILDS || kind == Kind::BUILDS_ENDING; }
    bool spoilsThreat() const { return kind == Kind::SPOILS || kind == Kind::SPOILS_ENDING; }
};

/// For a legal move in which immediateReason() sees nothing.
Purpose purposeOf(const Board& board, int column);

/// The lines that the mover can still complete, through the square where its disc would land.
std::vector<Line> openLinesIn(const Board& board, int column);
/// Whether they are so many, and it is so early, that they are a reason to play there.
bool isStrongSquare(const Board& board, int column);
/// The discs that lie on them.
std::vector<Square> discsInLineWith(const Board& board, int column);

}  // namespace connect4
