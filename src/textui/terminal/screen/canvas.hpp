#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace connect4::screen {

/// A colour by its use. The terminal decides what each looks like.
enum class Ink : std::uint8_t {
    DEFAULT,
    BOARD,
    HOLE,
    RED,
    BLACK,
    WHITE,
    GOLD,
    GREEN,
    MUTED,
    PALE_RED,
    PALE_BLACK
};

struct Style {
    Ink ink = Ink::DEFAULT;
    Ink paper = Ink::DEFAULT;
    bool bold = false;
    bool reverse = false;
};

inline constexpr Style BOLD{.bold = true};
inline constexpr Style MUTED{Ink::MUTED};

struct Cell {
    char32_t glyph = ' ';
    Style style{};
};

struct Size {
    int width = 0;
    int height = 0;
};

struct Point {
    int x = 0;
    int y = 0;
};

struct Rect {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;
};

/// What the terminal can show.
struct Look {
    bool unicode = true;
    /// 0, 8 or 256.
    int colours = 256;
};

/// A screenful of cells, and what a click on each means. Drawing outside it does nothing.
class Canvas {
public:
    explicit Canvas(Size size);

    Size size() const { return size_; }
    const Cell& at(Point point) const { return cells_.at(point.y * size_.width + point.x); }

    void put(Point point, Cell cell);
    void fill(Rect area, Cell cell);

    /// Returns the width written. A character that may not be one cell wide becomes `?`.
    int write(Point point, std::string_view text, Style style = {});
    void writeCentred(Rect area, std::string_view text, Style style = {});

    /// A click in the area is as good as pressing the key.
    void bind(Rect area, char32_t key) { bindings_.emplace_back(area, key); }
    void unbindAll() { bindings_.clear(); }
    std::optional<char32_t> keyAt(Point point) const;

private:
    Size size_;
    std::vector<Cell> cells_;
    std::vector<std::pair<Rect, char32_t>> bindings_;
};

int widthOf(std::string_view text);

/// Breaks lines at newlines and spaces, and inside a word only if it is wider than a line.
std::vector<std::string> wrap(std::string_view text, int width);

}  // namespace connect4::screen
