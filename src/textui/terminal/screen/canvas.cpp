#include "textui/terminal/screen/canvas.hpp"

#include "textui/text.hpp"

namespace connect4::screen {
namespace {

bool contains(Rect area, Point point) {
    return point.x >= area.x && point.x < area.x + area.width && point.y >= area.y &&
           point.y < area.y + area.height;
}

/// Latin, Greek and Cyrillic, without control characters and combining marks.
bool isOneCellWide(char32_t c) {
    return (c >= ' ' && c < 0x7F) || (c >= 0xA0 && c < 0x300) || (c >= 0x391 && c < 0x483);
}

}  // namespace

Canvas::Canvas(Size size)
    : size_(size), cells_(static_cast<std::size_t>(size.width) * size.height) {}

void Canvas::put(Point point, Cell cell) {
    if (contains({0, 0, size_.width, size_.height}, point)) {
        cells_[point.y * size_.width + point.x] = cell;
    }
}

void Canvas::fill(Rect area, Cell cell) {
    for (int y = 0; y < area.height; ++y) {
        for (int x = 0; x < area.width; ++x) put({area.x + x, area.y + y}, cell);
    }
}

int Canvas::write(Point point, std::string_view text, Style style) {
    int width = 0;
    for (; !text.empty(); ++width) {
        const char32_t character = takeCharacter(text);
        put({point.x + width, point.y}, {isOneCellWide(character) ? character : '?', style});
    }
    return width;
}

void Canvas::writeCentred(Rect area, std::string_view text, Style style) {
    write({area.x + std::max(0, area.width - widthOf(text)) / 2, area.y + (area.height - 1) / 2},
          text, style);
}

std::optional<char32_t> Canvas::keyAt(Point point) const {
    for (const auto& [area, key] : bindings_) {
        if (contains(area, point)) return key;
    }
    return std::nullopt;
}

int widthOf(std::string_view text) {
    int width = 0;
    for (; !text.empty(); ++width) takeCharacter(text);
    return width;
}

std::vector<std::string> wrap(std::string_view text, int width) {
    std::vector<std::string> lines;
    for (const std::string_view paragraph : split(text, "\n")) {
        lines.emplace_back();
        for (std::string_view word : split(paragraph, " ")) {
            if (widthOf(lines.back()) + 1 + widthOf(word) > width && !lines.back().empty()) {
                lines.emplace_back();
            }
            if (!lines.back().empty()) lines.back() += ' ';
            while (!word.empty()) {
                if (widthOf(lines.back()) >= width) lines.emplace_back();
                appendCharacter(lines.back(), takeCharacter(word));
            }
        }
    }
    return lines;
}

}  // namespace connect4::screen
