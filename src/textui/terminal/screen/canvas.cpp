#include "textui/terminal/screen/canvas.hpp"

#include <algorithm>

#include "textui/text.hpp"

namespace connect4::screen {
namespace {

bool contains(Rect area, Point point) {
    return point.x >= area.x && point.x < area.x + area.width && point.y >= area.y &&
           point.y < area.y + area.height;
}

char32_t inAscii(char32_t glyph) {
    constexpr std::u32string_view SYMBOLS = U"─│╭╮╰╯·•★▼›←→↑↓…●";
    constexpr std::u32string_view STAND_INS = U"-|++++.o*v><>^v~O";
    if (glyph < 0x80) return glyph;
    const std::size_t at = SYMBOLS.find(glyph);
    return at == std::u32string_view::npos ? U'?' : STAND_INS[at];
}

/// Removes and returns as many characters as fit, each with its accents.
std::string takeWidth(std::string_view& text, int width) {
    std::string_view rest = text;
    for (std::string_view next = rest; !next.empty(); rest = next) {
        width -= widthOf(takeCharacter(next));
        if (width < 0) break;
    }
    const std::string_view taken = text.substr(0, text.size() - rest.size());
    text = rest;
    return std::string(taken);
}

/// Removes and returns as many whole words as fit, or else the start of the first.
std::string takeLine(std::string_view& paragraph, int width) {
    const std::string_view whole = paragraph;
    std::string line = takeWidth(paragraph, width);
    const std::size_t space = whole.rfind(' ', line.size());
    if (!paragraph.empty() && space != std::string_view::npos) {
        line.resize(space);
        paragraph = trimmed(whole.substr(space), " ");
    }
    return line;
}

}  // namespace

Rect Rect::takeTop(int lines) {
    lines = std::clamp(lines, 0, std::max(height, 0));
    y += lines;
    height -= lines;
    return {x, y - lines, width, lines};
}

Rect Rect::takeBottom(int lines) {
    lines = std::clamp(lines, 0, std::max(height, 0));
    height -= lines;
    return {x, y + height, width, lines};
}

Canvas::Canvas(Size size, Look look)
    : size_(size), look_(look), cells_(static_cast<std::size_t>(size.width) * size.height) {}

Cell* Canvas::find(Point point) {
    const bool inside = contains({0, 0, size_.width, size_.height}, point);
    return inside ? &cells_[point.y * size_.width + point.x] : nullptr;
}

void Canvas::put(Point point, Cell cell) {
    Cell* place = find(point);
    if (place == nullptr) return;
    // Half of a wide character cannot be shown, so covering one half blanks the other.
    if (place->glyph == Cell::CONTINUATION) place[-1] = {' ', place->style};
    Cell* next = find({point.x + 1, point.y});
    if (next != nullptr && next->glyph == Cell::CONTINUATION) next->glyph = ' ';
    if (!look_.unicode) cell.glyph = inAscii(cell.glyph);
    *place = std::move(cell);
}

void Canvas::fill(Rect area, const Cell& cell) {
    for (int y = 0; y < area.height; ++y) {
        for (int x = 0; x < area.width; ++x) put({area.x + x, area.y + y}, cell);
    }
}

int Canvas::write(Point point, std::string_view text, Style style) {
    const std::string safe = printable(text, text.size());
    Point at = point;
    Cell* last = nullptr;
    for (std::string_view rest = safe; !rest.empty();) {
        const char32_t character = takeCharacter(rest);
        const int width = widthOf(character);
        if (width == 0) {
            if (last != nullptr && look_.unicode) last->accents += character;
            continue;
        }
        fill({at.x, at.y, width, 1}, {' ', style});
        Cell* end = find({at.x + width - 1, at.y});
        last = end == nullptr ? nullptr : find(at);
        if (last != nullptr) put(at, {character, style});
        if (last != nullptr && width > 1) end->glyph = look_.unicode ? Cell::CONTINUATION : U'?';
        at.x += width;
    }
    return at.x - point.x;
}

void Canvas::writeCentred(Rect line, std::string_view text, Style style) {
    write({line.x + (line.width - widthOf(text)) / 2, line.y}, text, style);
}

void Canvas::writeProse(Point point, std::string_view text, Style style) {
    write(point, text, style);
    for (const std::string_view word : split(text, " .,:;!?()'\"")) {
        for (const Side side : {Side::RED, Side::BLACK}) {
            if (word != nameOf(side)) continue;
            const auto offset = static_cast<std::size_t>(word.data() - text.data());
            write({point.x + widthOf(text.substr(0, offset)), point.y}, word, styleOf(side));
        }
    }
}

void Canvas::writeText(Rect& area, const Text& text, int first) {
    const Rect used = area.takeTop(text.height() - first);
    for (int i = 0; i < used.height; ++i) {
        const auto& [words, style] = text.lines.at(first + i);
        writeProse({used.x, used.y + i}, words, style);
    }
}

void Canvas::dim() {
    bindings_.clear();
    for (Cell& cell : cells_) {
        if (cell.style.background == Colour{}) cell.style = MUTED;
    }
}

std::optional<char32_t> Canvas::keyAt(Point point) const {
    for (const auto& [area, key] : bindings_) {
        if (contains(area, point)) return key;
    }
    return std::nullopt;
}

Text& Text::add(std::string_view words, Style style) {
    constexpr int WIDEST_CHARACTER = 2;
    while (!words.empty()) {
        std::string_view paragraph = words.substr(0, words.find('\n'));
        words.remove_prefix(std::min(paragraph.size() + 1, words.size()));
        do {
            lines.push_back({takeLine(paragraph, std::max(width, WIDEST_CHARACTER)), style});
        } while (!paragraph.empty());
    }
    return *this;
}

std::string shortened(std::string_view text, int width) {
    if (widthOf(text) <= width) return std::string(text);
    return width < 2 ? "" : takeWidth(text, width - 1) + "…";
}

}  // namespace connect4::screen
