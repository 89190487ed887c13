// A round disc, made of block characters.
#pragma once

#include <cstdint>
#include <vector>

#include "textui/terminal/screen/canvas.hpp"

namespace connect4::screen {

/// The columns that a disc takes in a square that is `height` lines high. A cell is about twice as
/// high as it is wide, and an odd width has a middle.
constexpr int discWidth(int height) {
    return height <= 2 ? 2 * height + 1 : 2 * height - 1;
}

/// With the gap before the next square. A disc of two lines leaves its own gap.
constexpr int squareWidth(int height) {
    return discWidth(height) + (height == 2 ? 0 : 1);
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
        /// Without block characters the disc is a tile of whole cells.
        bool isOnTile = false;
    };

private:
    int height_;
    Fill fill_;
    /// Row by row.
    std::vector<Piece> pieces_;
};

}  // namespace connect4::screen
