#include "textui/view/screen/disc_art.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <string_view>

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

/// At this size the nearest blocks make a star.
constexpr std::array<std::u32string_view, 3> SMALL_RING{U" ▄▀▀▀▄ ", U" █   █ ", U" ▀▄▄▄▀ "};

Ink inkOf(std::optional<Side> side) {
    if (side) return side == Side::RED ? Ink::RED : Ink::BLACK;
    return Ink::HOLE;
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
    const bool hasRing = look.unicode && look.colours > 0 && square.height >= 3;
    for (int y = 0; y < square.height; ++y) {
        for (int x = 0; x < square.width; ++x) {
            pieces_.push_back(pieceAt({x, y}, false));
            if (hasRing) ring_.push_back(pieceAt({x, y}, true));
        }
    }
}

/// The block that differs from the circle in the fewest dots.
DiscArt::Piece DiscArt::pieceAt(Point point, bool hollow) const {
    const int letterColumn = (square_.width - 1) / 2;
    if (hollow && square_.width == std::ssize(SMALL_RING[0]) &&
        square_.height == std::ssize(SMALL_RING)) {
        return {SMALL_RING.at(point.y)[point.x], false, false};
    }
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
        const double distance = std::hypot(x, y);
        if (distance <= radius && (!hollow || distance >= 0.68 * radius)) inside |= Dots{1} << dot;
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
    const Ink disc = inkOf(side);
    const Ink frame = mark >= Mark::WINNING ? Ink::GOLD : Ink::BOARD;
    return {piece.glyph, piece.inverted ? Style{frame, disc} : Style{disc, frame}};
}

Rect DiscArt::labelArea(Point corner) const {
    return {corner.x, corner.y + square_.height / 2, square_.width, 1};
}

void DiscArt::drawRing(Canvas& canvas, Point corner) const {
    for (int i = 0; i < std::ssize(ring_); ++i) {
        const Style style =
            ring_[i].inverted ? Style{Ink::BOARD, Ink::GOLD} : Style{Ink::GOLD, Ink::BOARD};
        canvas.put({corner.x + i % square_.width, corner.y + i / square_.width},
                   {ring_[i].glyph, style});
    }
    canvas.writeCentred(labelArea(corner), "*", {Ink::GOLD, Ink::BOARD, true});
}

void DiscArt::drawGhost(Canvas& canvas, Point corner, Side side, int number, Mark mark) const {
    const Ink pale = side == Side::RED ? Ink::PALE_RED : Ink::PALE_BLACK;
    for (int i = 0; i < std::ssize(pieces_); ++i) {
        Cell cell = cellOf(pieces_[i], std::nullopt, mark);
        if (cell.style.ink == Ink::HOLE) cell.style.ink = pale;
        if (cell.style.paper == Ink::HOLE) cell.style.paper = pale;
        canvas.put({corner.x + i % square_.width, corner.y + i / square_.width}, cell);
    }
    std::string label = std::to_string(number);
    if (look_.colours == 0) label += side == Side::RED ? 'r' : 'b';
    if (look_.colours == 0 && mark == Mark::MEANT && square_.width > 3) label += '*';
    canvas.writeCentred(labelArea(corner), label,
                        {look_.colours > 8 ? Ink::BLACK : Ink::WHITE, pale, true});
}

void DiscArt::draw(Canvas& canvas, Point corner, std::optional<Side> side, Mark mark) const {
    if (!side && mark == Mark::MEANT && !ring_.empty()) {
        drawRing(canvas, corner);
        return;
    }
    for (int i = 0; i < std::ssize(pieces_); ++i) {
        canvas.put({corner.x + i % square_.width, corner.y + i / square_.width},
                   cellOf(pieces_[i], side, mark));
    }
    std::string label = labelOf(side, mark);
    if (label.empty() && (look_.colours == 0 || square_.height == 1)) label = ".";
    Style style = side ? chipStyle(*side) : Style{Ink::BLACK, inkOf(side), mark == Mark::MEANT};
    style.reverse = look_.colours == 0 && look_.unicode && side == Side::RED;
    canvas.writeCentred(labelArea(corner), label, style);
}

}  // namespace connect4::screen
