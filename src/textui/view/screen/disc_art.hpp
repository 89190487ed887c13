#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "board/rules.hpp"
#include "textui/view/screen/canvas.hpp"

namespace connect4::screen {

enum class Mark : std::uint8_t { NONE, LAST_MOVE, WINNING, MEANT };

/// A side's letter on its colour.
Style chipStyle(Side side);

/// Draws the squares of a board at one size. With colour a square is a round hole or disc in a
/// blue frame. Without, Red is solid and Black is shaded. A disc always bears its letter.
class DiscArt {
public:
    DiscArt(Size square, Look look);

    void draw(Canvas& canvas, Point corner, std::optional<Side> side, Mark mark) const;

    /// A pale disc that bears a number in place of its letter.
    void drawGhost(Canvas& canvas, Point corner, Side side, int number, Mark mark) const;

private:
    /// One character of the circle: a block whose ink is the disc or, if inverted, the frame.
    struct Piece {
        char32_t glyph;
        bool inverted;
        bool mostlyInside;
    };

    Piece pieceAt(Point point, bool hollow) const;
    Rect labelArea(Point corner) const;
    void drawRing(Canvas& canvas, Point corner) const;
    Cell cellOf(const Piece& piece, std::optional<Side> side, Mark mark) const;

    Size square_;
    Look look_;
    std::vector<Piece> pieces_;
    /// Empty where the square is too small or the terminal too poor for a ring.
    std::vector<Piece> ring_;
};

}  // namespace connect4::screen
