#include "textui/view/screen/disc_art.hpp"

#include <array>
#include <bit>
#include <cmath>

namespace connect4::screen {
namespace {

/// A character as 8 by 8 dots: a byte for each row from the top, and a bit for each dot from the
/// left.
using Dots = std::uint64_t;

struct Block {
    char32_t glyph;
    Dots dots;
};

constexpr Dots lower(int eighths) {
    return ~Dots{0} << (8 * (8 - eighths));
}

constexpr Dots left(int eighths) {
    return Dots{0x0101010101010101} * ((1U << eighths) - 1);
}

/// Each also serves for its negative.
constexpr auto BLOCKS = std::to_array<Block>({
    {U' ', 0},
    {U'▄', lower(4)},
    {U'▌', left(4)},
    {U'▁', lower(1)},
    {U'▂', lower(2)},
    {U'▃', lower(3)},
    {U'▅', lower(5)},
    {U'▆', lower(6)},
    {U'▇', lower(7)},
    {U'▎', left(2)},
    {U'▊', left(6)},
    {U'▖', lower(4) & left(4)},
    {U'▗', lower(4) & ~left(4)},
    {U'▘', ~lower(4) & left(4)},
    {U'▝', ~lower(4) & ~left(4)},
});

Ink inkOf(std::optional<Side> side, Mark mark) {
    if (side) return side == Side::RED ? Ink::RED : Ink::BLACK;
    return mark == Mark::MEANT ? Ink::GOLD : Ink::HOLE;
}

std::string labelOf(std::optional<Side> side, Mark mark) {
    if (!side) return mark == Mark::MEANT ? "*" : "";
    std::string letter = nameOf(*side).substr(0, 1);
    if (mark == Mark::NONE) return letter;
    if (mark == Mark::LAST_MOVE) return '(' + letter + ')';
    return '*' + letter + '*';
}

}  // namespace

Style chipStyle(Side side) {
    return {Ink::WHITE, side == Side::RED ? Ink::RED : Ink::BLACK, true};
}

DiscArt::DiscArt(Size square, Look look) : square_(square), look_(look) {
    for (int y = 0; y < square.height; ++y) {
        for (int x = 0; x < square.width; ++x) pieces_.push_back(pieceAt({x, y}));
    }
}

/// The block that differs from the circle in the fewest dots.
DiscArt::Piece DiscArt::pieceAt(Point point) const {
    const int letterColumn = (square_.width - 1) / 2;
    if (!look_.unicode) {
        // Whole characters cannot make a circle, so this is a tile with a gap around it.
        const int fromLetter = std::abs(point.x - letterColumn);
        const bool onTile =
            (point.y > 0 || square_.height == 1) && fromLetter < std::max(2, letterColumn);
        return {' ', onTile, onTile};
    }
    // Measured in character widths; a character is twice as high. The circle is centred on its
    // letter, as nearly as an even height allows.
    const double radius = std::max(1.3, 0.42 * std::min(square_.width, 2 * square_.height));
    const double centreX = letterColumn + 0.5;
    const double centreY = square_.height % 2 != 0 ? square_.height : 2 * square_.height - radius;
    Dots inside = 0;
    for (int dot = 0; dot < 64; ++dot) {
        const int dotRow = dot / 8;
        const double x = point.x + (dot % 8 + 0.5) / 8 - centreX;
        const double y = 2 * (point.y + (dotRow + 0.5) / 8) - centreY;
        if (std::hypot(x, y) <= radius) inside |= Dots{1} << dot;
    }
    Piece best{' ', false, std::popcount(inside) > 12};
    int leastError = 64;
    for (const Block& block : BLOCKS) {
        const int error = std::popcount(block.dots ^ inside);
        if (std::min(error, 64 - error) >= leastError) continue;
        leastError = std::min(error, 64 - error);
        best = {block.glyph, error > 32, best.mostlyInside};
    }
    return best;
}

Cell DiscArt::cellOf(const Piece& piece, std::optional<Side> side, Mark mark) const {
    if (look_.colours == 0) {
        if (!side || square_.height == 1) return {};
        if (side == Side::RED && look_.unicode) return {piece.glyph, {.reverse = piece.inverted}};
        if (!piece.mostlyInside) return {};
        if (side == Side::RED) return {U'#'};
        return {look_.unicode ? U'░' : U':'};
    }
    const Ink disc = inkOf(side, mark);
    const Ink frame = side && mark >= Mark::WINNING ? Ink::GOLD : Ink::BOARD;
    return {piece.glyph, piece.inverted ? Style{frame, disc} : Style{disc, frame}};
}

void DiscArt::draw(Canvas& canvas, Point corner, std::optional<Side> side, Mark mark) const {
    for (int i = 0; i < std::ssize(pieces_); ++i) {
        canvas.put({corner.x + i % square_.width, corner.y + i / square_.width},
                   cellOf(pieces_[i], side, mark));
    }
    std::string label = labelOf(side, mark);
    if (label.empty() && (look_.colours == 0 || square_.height == 1)) label = ".";
    Style style =
        side ? chipStyle(*side) : Style{Ink::BLACK, inkOf(side, mark), mark == Mark::MEANT};
    style.reverse = look_.colours == 0 && look_.unicode && side == Side::RED;
    canvas.writeCentred({corner.x, corner.y + square_.height / 2, square_.width, 1}, label, style);
}

}  // namespace connect4::screen
