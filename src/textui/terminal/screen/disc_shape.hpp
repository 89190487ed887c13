// A circle made of block characters.
//
// Some terminals, such as xterm, take blocks from a font in which they fall short of the top and
// bottom of the cell, and the background shows through as a hairline. So a disc is painted as
// background, from the very top of its square. Its ink is never more than half a cell wide, and the
// hairline under its flat bottom lies along the top of the next disc.
#pragma once

#include <vector>

#include "textui/terminal/screen/canvas.hpp"

namespace connect4::screen {

/// One character of the circle: a block whose ink is the inside or, if inverted, the outside.
struct Piece {
    char32_t glyph = ' ';
    bool inverted = false;
    bool mostlyInside = false;

    bool isSolid() const { return glyph == ' ' && inverted; }
};

/// Row by row. Without block characters it is a tile with a gap around it.
std::vector<Piece> shapeOfDisc(Size square, Look look);

/// The smaller circle that turns a disc into a ring.
std::vector<Piece> shapeOfEye(Size square);

/// The line of a square that passes through the middle of its disc.
inline int middleLineOf(Size square) {
    return (square.height - 1) / 2;
}

}  // namespace connect4::screen
