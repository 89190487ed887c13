#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "board/rules.hpp"
#include "textui/terminal/screen/disc_shape.hpp"

namespace connect4::screen {

enum class Mark : std::uint8_t { NONE, LAST_MOVE, WINNING, MEANT };

/// A side's letter on its colour.
Style chipStyle(Side side);

/// Draws the squares of a board at one size. With colour a square is a round hole or disc in a
/// blue frame. Without, Red is solid and Black is shaded. Colour alone never tells the sides apart.
class DiscArt {
public:
    DiscArt(Size square, Look look);

    void draw(Canvas& canvas, Point corner, std::optional<Side> side, Mark mark) const;

    /// A pale disc that bears a number in place of its letter.
    void drawGhost(Canvas& canvas, Point corner, Side side, int number, Mark mark) const;

private:
    void paint(Canvas& canvas, Point corner, Ink disc, Ink frame) const;
    void paintWithoutColour(Canvas& canvas, Point corner, std::optional<Side> side) const;
    void drawDot(Canvas& canvas, Point corner, std::optional<Side> side, Mark mark) const;
    void drawRing(Canvas& canvas, Point corner) const;
    void label(Canvas& canvas, Point corner, const std::string& text, Style style) const;
    Point placeOf(Point corner, int piece) const;

    Size square_;
    Look look_;
    std::vector<Piece> pieces_;
    /// Empty where the square is too small or the terminal too poor for a ring.
    std::vector<Piece> eye_;
};

}  // namespace connect4::screen
