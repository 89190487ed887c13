// A round disc, made of block characters.
#pragma once

#include <cstdint>
#include <vector>

#include "textui/terminal/screen/canvas.hpp"

namespace connect4::screen {

/// A cell is about twice as high as it is wide. So a square of the board that is `height` lines
/// high is twice as many columns wide, and the last of them is the gap before the next square.
constexpr int squareWidth(int height) {
    return height == 1 ? 4 : 2 * height;
}

class Disc {
public:
    enum class Fill : std::uint8_t { SOLID, DOTTED };

    /// For a square that is this many lines high.
    Disc(int height, Fill fill);

    /// `corner` is the top left cell of the square.
    void draw(Canvas& canvas, Point corner, Colour colour, Colour background) const;

    /// One cell of the disc: a block character whose ink is the disc or, if inverted, its
    /// background.
    struct Piece {
        char32_t glyph = ' ';
        bool inverted = false;
        bool mostlyInside = false;
    };

private:
    int height_;
    Fill fill_;
    /// Row by row.
    std::vector<Piece> pieces_;
};

}  // namespace connect4::screen
