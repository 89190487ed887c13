#include "textui/terminal/screen/disc_art.hpp"

namespace connect4::screen {
namespace {

Ink inkOf(std::optional<Side> side) {
    if (side) return side == Side::RED ? Ink::RED : Ink::BLACK;
    return Ink::HOLE;
}

Ink frameOf(Mark mark) {
    return mark >= Mark::WINNING ? Ink::GOLD : Ink::BOARD;
}

Cell cellOf(const Piece& piece, Ink inside, Ink outside) {
    return {piece.glyph, piece.inverted ? Style{outside, inside} : Style{inside, outside}};
}

std::string labelOf(std::optional<Side> side, Mark mark, bool isNarrow) {
    if (!side) return mark == Mark::MEANT ? "*" : "";
    std::string letter = nameOf(*side).substr(0, 1);
    if (mark == Mark::NONE) return letter;
    if (isNarrow) return letter + (mark == Mark::LAST_MOVE ? '<' : '*');
    return mark == Mark::LAST_MOVE ? '(' + letter + ')' : '*' + letter + '*';
}

}  // namespace

Style chipStyle(Side side) {
    return {Ink::WHITE, side == Side::RED ? Ink::RED : Ink::BLACK, true};
}

DiscArt::DiscArt(Size square, Look look)
    : square_(square), look_(look), pieces_(shapeOfDisc(square, look)) {
    if (look.unicode && look.colours > 0 && square.height >= 3) eye_ = shapeOfEye(square);
}

Point DiscArt::placeOf(Point corner, int piece) const {
    return {corner.x + piece % square_.width, corner.y + piece / square_.width};
}

void DiscArt::paint(Canvas& canvas, Point corner, Ink disc, Ink frame) const {
    for (int i = 0; i < std::ssize(pieces_); ++i) {
        canvas.put(placeOf(corner, i), cellOf(pieces_[i], disc, frame));
    }
}

void DiscArt::paintWithoutColour(Canvas& canvas, Point corner, std::optional<Side> side) const {
    const auto cellFor = [&](const Piece& piece) -> Cell {
        if (!side || square_.height == 1) return {};
        if (side == Side::RED && look_.unicode) return {piece.glyph, {.reverse = piece.inverted}};
        if (!piece.isSolid()) return {piece.mostlyInside ? U'░' : U' '};
        if (side == Side::RED) return {U'#'};
        return {look_.unicode ? U'░' : U':'};
    };
    for (int i = 0; i < std::ssize(pieces_); ++i)
        canvas.put(placeOf(corner, i), cellFor(pieces_[i]));
}

void DiscArt::label(Canvas& canvas, Point corner, const std::string& text, Style style) const {
    canvas.writeCentred({corner.x, corner.y + middleLineOf(square_), square_.width, 1}, text,
                        style);
}

/// In a single line, only the font's own circles are round.
void DiscArt::drawDot(Canvas& canvas, Point corner, std::optional<Side> side, Mark mark) const {
    const Ink paper = mark >= Mark::WINNING ? Ink::GOLD : Ink::HOLE;
    canvas.fill({corner.x, corner.y, square_.width, 1}, {' ', {Ink::BOARD, paper}});
    if (mark == Mark::LAST_MOVE && side) label(canvas, corner, "( )", {Ink::BLACK, paper});
    Cell dot{mark == Mark::MEANT ? U'*' : U'·', {Ink::BOARD, paper}};
    if (side) dot = {side == Side::RED ? U'◉' : U'●', {inkOf(side), paper}};
    canvas.put({corner.x + square_.width / 2, corner.y}, dot);
}

void DiscArt::drawRing(Canvas& canvas, Point corner) const {
    paint(canvas, corner, Ink::GOLD, Ink::BOARD);
    for (int i = 0; i < std::ssize(eye_); ++i) {
        if (pieces_[i].isSolid())
            canvas.put(placeOf(corner, i), cellOf(eye_[i], Ink::HOLE, Ink::GOLD));
    }
    label(canvas, corner, "*", {Ink::BLACK, Ink::HOLE, true});
}

void DiscArt::drawGhost(Canvas& canvas, Point corner, Side side, int number, Mark mark) const {
    const Ink pale = side == Side::RED ? Ink::PALE_RED : Ink::PALE_BLACK;
    std::string text = std::to_string(number);
    if (look_.colours == 0) {
        paintWithoutColour(canvas, corner, std::nullopt);
        text += side == Side::RED ? 'r' : 'b';
        if (mark == Mark::MEANT && square_.width > 3) text += '*';
    } else {
        paint(canvas, corner, pale, frameOf(mark));
    }
    label(canvas, corner, text, {look_.colours > 8 ? Ink::BLACK : Ink::WHITE, pale, true});
}

void DiscArt::draw(Canvas& canvas, Point corner, std::optional<Side> side, Mark mark) const {
    const bool isRich = look_.unicode && look_.colours > 0;
    if (isRich && square_.height == 1) {
        drawDot(canvas, corner, side, mark);
        return;
    }
    if (!side && mark == Mark::MEANT && !eye_.empty()) {
        drawRing(canvas, corner);
        return;
    }
    if (isRich && !side && mark == Mark::NONE && square_.height == 2) {
        // A board full of holes made of so few blocks would look like tiles.
        paint(canvas, corner, Ink::BOARD, Ink::BOARD);
        canvas.put({corner.x + (square_.width - 1) / 2, corner.y}, {U'●', {Ink::HOLE, Ink::BOARD}});
        return;
    }
    look_.colours == 0 ? paintWithoutColour(canvas, corner, side)
                       : paint(canvas, corner, inkOf(side), frameOf(mark));
    std::string text = labelOf(side, mark, look_.unicode && square_.width == 4);
    if (text.empty() && (look_.colours == 0 || square_.height == 1)) text = ".";
    Style style = side ? chipStyle(*side) : Style{Ink::BLACK, inkOf(side), mark == Mark::MEANT};
    style.reverse = look_.colours == 0 && look_.unicode && side == Side::RED;
    label(canvas, corner, text, style);
}

}  // namespace connect4::screen
