#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "board/rules.hpp"

namespace connect4::screen {

/// Its number on a terminal with 256 colours, and on one with 8. -1 is the terminal's own colour.
struct Colour {
    short of256 = -1;
    short of8 = -1;

    friend bool operator==(const Colour&, const Colour&) = default;
};

namespace colours {

// The board, and what is drawn on it. Red is much brighter than Black, so that they differ even to
// someone who cannot tell red from green.
inline constexpr Colour BOARD{153, 7};
inline constexpr Colour EMPTY_SQUARE{67, 4};
inline constexpr Colour LABEL{24, 4};
inline constexpr Colour HIGHLIGHT{229, 3};
inline constexpr Colour SELECTION{231, 6};
inline constexpr Colour RED{160, 1};
inline constexpr Colour BLACK{233, 0};
inline constexpr Colour PALE_RED{217, 1};
inline constexpr Colour PALE_BLACK{247, 0};
inline constexpr Colour WHITE{231, 7};
/// In the order of Mark::Kind.
inline constexpr std::array<Colour, 5> MARKS{{{130, 5}, {28, 2}, {26, 4}, {90, 1}, {240, 0}}};

// Text, which can be read on a dark terminal and on a light one.
inline constexpr Colour GREY{244, -1};
inline constexpr Colour ACCENT{32, -1};
/// In the order of Tone.
inline constexpr std::array<Colour, 5> TONES{{{}, {35, 2}, {136, -1}, {166, 5}, {163, 5}}};

}  // namespace colours

struct Style {
    Colour foreground{};
    Colour background{};
    bool bold = false;
    bool reverse = false;

    friend bool operator==(const Style&, const Style&) = default;
};

inline constexpr Style BOLD{.bold = true};
inline constexpr Style MUTED{colours::GREY};
inline constexpr Style KEY_STYLE{.foreground = colours::ACCENT, .bold = true};
inline constexpr Style ON_BOARD{colours::LABEL, colours::BOARD};

/// A side is always its disc's colour on the board's, since black on a dark terminal is invisible.
constexpr Style styleOf(Side side) {
    return {side == Side::RED ? colours::RED : colours::BLACK, colours::BOARD, true};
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
