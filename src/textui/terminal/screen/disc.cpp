// A round disc, made of block characters.

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <map>
#include <utility>

#include "textui/terminal/screen/layout.hpp"

namespace connect4::screen {
namespace {

/// A cell as 8 by 8 dots: a byte for each row from the top, and a bit for each dot from the left.
using Dots = std::uint64_t;

constexpr Dots lowerEighths(int count) {
    return ~Dots{0} << (8 * (8 - count));
}

struct Block {
    char32_t glyph;
    /// Those that belong to the disc.
    Dots dots;
    bool inverted = false;
};

/// The block characters that every font has. Most serve again with their two colours swapped.
std::vector<Block> allBlocks() {
    const Dots lower = lowerEighths(4);
    const Dots left = 0x0F0F0F0F0F0F0F0F;
    std::vector<Block> blocks;
    const auto add = [&](char32_t glyph, Dots dots) {
        blocks.push_back({glyph, dots});
        blocks.push_back({glyph, ~dots, true});
    };
    add(U' ', 0);
    add(U'▘', ~lower & left);
    add(U'▝', ~lower & ~left);
    add(U'▖', lower & left);
    add(U'▗', lower & ~left);
    for (int count = 1; count < 8; ++count) add(U'▁' + count - 1, lowerEighths(count));
    // Inverted, these would show a hairline where a font's blocks are lower than its lines.
    blocks.push_back({U'▌', left});
    blocks.push_back({U'▐', ~left});
    return blocks;
}

/// The dots of a cell that lie inside the disc of a square that is `height` lines high.
Dots dotsInside(Point cell, int height) {
    const double columns = discWidth(height);
    const double radiusX = height == 2 ? 1.95 : std::min(0.86 * height, columns / 2);
    const double radiusY = 0.43 * height;
    Dots inside = 0;
    for (int row = 0; row < 8; ++row) {
        for (int column = 0; column < 8; ++column) {
            const double x = cell.x + (column + 0.5) / 8 - columns / 2;
            const double y = cell.y + (row + 0.5) / 8 - height / 2.0;
            if (std::hypot(x / radiusX, y / radiusY) <= 1) inside |= Dots{1} << (8 * row + column);
        }
    }
    return inside;
}

/// A Braille character has 2 by 4 dots, and a bit for each of them.
char32_t nearestBraille(Dots inside) {
    constexpr std::array<char32_t, 8> BITS{0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80};
    char32_t bits = 0;
    for (int dot = 0; dot < 8; ++dot) {
        const Dots place = Dots{0x0F0F} << (dot / 2 * 16 + dot % 2 * 4);
        if (std::popcount(inside & place) > 4) bits |= BITS.at(dot);
    }
    return bits == 0 ? U' ' : U'⠀' + bits;
}

/// The block that is most like each cell of a disc, row by row.
std::vector<Block> blocksOfDisc(int height) {
    const std::vector<Block> blocks = allBlocks();
    std::vector<Block> disc;
    for (int i = 0; i < height * discWidth(height); ++i) {
        const Dots inside = dotsInside({i % discWidth(height), i / discWidth(height)}, height);
        // A tie goes to the smaller block, which keeps the disc symmetric.
        disc.push_back(std::ranges::min(blocks, {}, [&](const Block& block) {
            return std::pair(std::popcount(block.dots ^ inside), std::popcount(block.dots));
        }));
        disc.back().dots = inside;
    }
    return disc;
}

/// One cell of a disc where there are no block characters.
Cell asciiCell(bool isInside, bool dotted, bool hasColour, Style style) {
    if (!isInside) return {' ', style};
    if (dotted) return {':', style};
    return hasColour ? Cell{' ', {style.foreground, style.foreground}} : Cell{'#', style};
}

}  // namespace

void drawDisc(Canvas& canvas, Point corner, int height, Style style, bool dotted) {
    const Colour ink = style.foreground;
    if (height == 1) {
        // On a single line only the font's own circle is round.
        canvas.put({corner.x + 1, corner.y}, {dotted ? U'o' : U'●', {ink, style.background, true}});
        return;
    }
    static std::map<int, std::vector<Block>> discs;
    if (!discs.contains(height)) discs[height] = blocksOfDisc(height);
    const bool hasColour = canvas.look().colours > 0;
    for (int i = 0; const auto& [glyph, dots, inverted] : discs[height]) {
        const Point at{i % discWidth(height), i / discWidth(height)};
        Cell cell{dotted ? nearestBraille(dots) : glyph, {ink, style.background}};
        if (!canvas.look().unicode) {
            // Whole cells cannot follow a small curve, and need an empty line between two discs.
            const bool isInside = at.y < height - 1 && (height == 3 || std::popcount(dots) > 28);
            cell = asciiCell(isInside, dotted, hasColour, cell.style);
        } else if (inverted && !dotted) {
            cell.style = hasColour ? Style{style.background, ink} : Style{.reverse = true};
        }
        canvas.put({corner.x + at.x, corner.y + at.y}, cell);
        ++i;
    }
}

}  // namespace connect4::screen
