#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "board/rules.hpp"

namespace connect4::screen {

/// A colour, named by its use. terminal.cpp decides what each looks like.
enum class Colour : std::uint8_t {
    DEFAULT,
    // The board, and what is drawn on it.
    BOARD,
    EMPTY_SQUARE,
    LABEL,
    HIGHLIGHT,
    SELECTION,
    RED,
    BLACK,
    PALE_RED,
    PALE_BLACK,
    WHITE,
    // The kinds of Mark, in their order.
    WIN_MARK,
    TAKE_MARK,
    PAIR_MARK,
    AVOID_MARK,
    SPARE_MARK,
    // Text on the terminal's own background, which may be dark or light.
    MUTED,
    ACCENT,
    GOOD,
    DOUBTFUL,
    BAD,
    VERY_BAD
};

struct Style {
    Colour foreground = Colour::DEFAULT;
    Colour background = Colour::DEFAULT;
    bool bold = false;
    bool reverse = false;

    friend bool operator==(const Style&, const Style&) = default;
};

inline constexpr Style BOLD{.bold = true};
inline constexpr Style MUTED{Colour::MUTED};
inline constexpr Style KEY_STYLE{.foreground = Colour::ACCENT, .bold = true};
inline constexpr Style ON_BOARD{Colour::LABEL, Colour::BOARD};

/// A side is always its disc's colour on the board's, since black on a dark terminal is invisible.
constexpr Style styleOf(Side side) {
    return {side == Side::RED ? Colour::RED : Colour::BLACK, Colour::BOARD, true};
}

struct Cell {
    /// Stands in the second cell of a wide character.
    static constexpr char32_t CONTINUATION = 0;

    char32_t glyph = ' ';
    Style style{};
    /// Combining characters, which take no cell of their own.
    std::u32string accents{};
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

    Rect line(int index) const { return {x, y + index, width, 1}; }

    /// These remove as many of the lines as there are, and return them.
    Rect takeTop(int lines);
    Rect takeBottom(int lines);
};

/// What the terminal can show.
struct Look {
    bool unicode = true;
    /// 0, 8 or 256.
    int colours = 256;
};

/// Text that is wrapped to a width before it is known where it goes, or how much of it fits.
struct Text {
    struct Line {
        std::string words{};
        Style style{};
    };

    int width = 0;
    std::vector<Line> lines{};

    int height() const { return static_cast<int>(lines.size()); }

    /// Adds lines at the bottom. They break at newlines and spaces, and inside a word only if it is
    /// too wide. A line that fits keeps its spaces, so tables stay aligned.
    Text& add(std::string_view words, Style style = {});
};

/// A screenful of cells, and what a click on each means. Drawing outside it does nothing.
class Canvas {
public:
    Canvas(Size size, Look look);

    Size size() const { return size_; }
    Look look() const { return look_; }
    const Cell& at(Point point) const { return cells_.at(point.y * size_.width + point.x); }

    /// Without Unicode, a line or a symbol becomes the nearest ASCII character.
    void put(Point point, Cell cell);
    void fill(Rect area, const Cell& cell);

    /// Returns the width written. Whatever could control the terminal becomes `?`.
    int write(Point point, std::string_view text, Style style = {});
    void writeCentred(Rect line, std::string_view text, Style style = {});
    /// As write(), with the words Red and Black in their own look.
    void writeProse(Point point, std::string_view text, Style style = {});
    /// Shows as much as fits, from the line `first` on, and takes those lines from the area.
    void writeText(Rect& area, const Text& text, int first = 0);

    /// Greys the text and forgets the clicks, before a box is drawn on top.
    void dim();

    /// A click in the area is as good as pressing the key.
    void bind(Rect area, char32_t key) { bindings_.emplace_back(area, key); }
    std::optional<char32_t> keyAt(Point point) const;

private:
    Cell* find(Point point);

    Size size_;
    Look look_;
    std::vector<Cell> cells_;
    std::vector<std::pair<Rect, char32_t>> bindings_;
};

/// The text, or as much of it as fits before an ellipsis.
std::string shortened(std::string_view text, int width);

}  // namespace connect4::screen
