#include "textui/terminal/screen/disc_shape.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <span>

namespace connect4::screen {
namespace {

/// A character as 8 by 8 dots: a byte for each row from the top, and a bit for each dot from the
/// left.
using Dots = std::uint64_t;

constexpr Dots lower(int eighths) {
    return ~Dots{0} << (8 * (8 - eighths));
}

constexpr Dots LEFT_HALF = 0x0F0F0F0F0F0F0F0F;

struct Block {
    char32_t glyph;
    /// Those inside the circle.
    Dots dots;
    bool inverted = false;
};

constexpr Block OUTSIDE{U' ', 0};
constexpr Block INSIDE{U' ', ~Dots{0}, true};
constexpr Block UPPER_LEFT{U'▘', ~lower(4) & LEFT_HALF};
constexpr Block UPPER_RIGHT{U'▝', ~lower(4) & ~LEFT_HALF};
constexpr Block LOWER_LEFT{U'▖', lower(4) & LEFT_HALF};
constexpr Block LOWER_RIGHT{U'▗', lower(4) & ~LEFT_HALF};
constexpr Block LEFT_SIDE{U'▌', LEFT_HALF};
constexpr Block RIGHT_SIDE{U'▐', ~LEFT_HALF};
constexpr Block FLAT_BOTTOM{U'▃', ~lower(3), true};

constexpr std::array BODY{OUTSIDE,    INSIDE,      UPPER_LEFT, UPPER_RIGHT,
                          LOWER_LEFT, LOWER_RIGHT, LEFT_SIDE,  RIGHT_SIDE};
constexpr std::array LAST_LINE{OUTSIDE, FLAT_BOTTOM, UPPER_LEFT, UPPER_RIGHT};
/// An eye is as light as its ring, so a hairline does not show.
constexpr std::array EYE{
    OUTSIDE,     INSIDE,    UPPER_LEFT, UPPER_RIGHT,           LOWER_LEFT,
    LOWER_RIGHT, LEFT_SIDE, RIGHT_SIDE, Block{U'▄', lower(4)}, Block{U'▀', ~lower(4)}};

/// Of a cell, in the circle whose radius is this share of a disc's.
Dots dotsInside(Point cell, Size square, double share) {
    const double halfHeight = (square.height - 0.375) / 2;
    const double halfWidth = square.width / 2.0 - 0.8;
    Dots inside = 0;
    for (int dot = 0; dot < 64; ++dot) {
        const int dotRow = dot / 8;
        const double x = cell.x + (dot % 8 + 0.5) / 8 - square.width / 2.0;
        const double y = cell.y + (dotRow + 0.5) / 8 - halfHeight;
        if (std::hypot(x / halfWidth, y / halfHeight) <= share) inside |= Dots{1} << dot;
    }
    return inside;
}

Piece pieceOf(const Block& block) {
    return {block.glyph, block.inverted, std::popcount(block.dots) > 32};
}

Piece nearestPiece(Dots inside, std::span<const Block> blocks) {
    return pieceOf(std::ranges::min(
        blocks, {}, [&](const Block& block) { return std::popcount(block.dots ^ inside); }));
}

/// Too few cells to follow a curve: a block with its corners taken off.
Piece pieceOfSmallDisc(Point cell, Size square) {
    const int margin = square.height - 2;
    const int left = margin;
    const int right = square.width - 1 - margin;
    if (cell.x < left || cell.x > right) return {};
    const bool isLast = cell.y == square.height - 1;
    if (cell.y > 0 && !isLast) return pieceOf(INSIDE);
    if (cell.x == left) return pieceOf(isLast ? UPPER_RIGHT : LOWER_RIGHT);
    if (cell.x == right) return pieceOf(isLast ? UPPER_LEFT : LOWER_LEFT);
    return pieceOf(isLast ? FLAT_BOTTOM : INSIDE);
}

Piece pieceOfTile(Point cell, Size square) {
    const int middle = (square.width - 1) / 2;
    const bool onTile = (cell.y < square.height - 1 || square.height == 1) &&
                        std::abs(cell.x - middle) < std::max(2, middle);
    return pieceOf(onTile ? INSIDE : OUTSIDE);
}

template <class PieceAt>
std::vector<Piece> shapeOf(Size square, PieceAt pieceAt) {
    std::vector<Piece> pieces;
    for (int y = 0; y < square.height; ++y) {
        for (int x = 0; x < square.width; ++x) pieces.push_back(pieceAt(Point{x, y}));
    }
    return pieces;
}

}  // namespace

std::vector<Piece> shapeOfDisc(Size square, Look look) {
    return shapeOf(square, [&](Point cell) {
        if (!look.unicode || square.height == 1) return pieceOfTile(cell, square);
        if (square.height <= 3) return pieceOfSmallDisc(cell, square);
        const Dots inside = dotsInside(cell, square, 1);
        return cell.y == square.height - 1 ? nearestPiece(inside, LAST_LINE)
                                           : nearestPiece(inside, BODY);
    });
}

std::vector<Piece> shapeOfEye(Size square) {
    return shapeOf(square,
                   [&](Point cell) { return nearestPiece(dotsInside(cell, square, 0.6), EYE); });
}

}  // namespace connect4::screen
