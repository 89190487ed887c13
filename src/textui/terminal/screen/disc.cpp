// A round disc, made of block characters.

#include <vector>

#include "textui/terminal/screen/layout.hpp"

namespace connect4::screen {
namespace {

/// The upper half of a disc of each height from 2. It fills 86% of its square.
const std::vector<std::u32string_view>& upperHalfOf(int height) {
    // clang-format off
    static const std::vector<std::vector<std::u32string_view>> HALVES{
        {U"▗▆▇▆▖"},
        {U"▗▅▆▅▖",
         U"█████"},
        {U" ▃▅▆▅▃ ",
         U"▟█████▙"},
        {U"  ▃▅▅▅▃  ",
         U"▗███████▖",
         U"▐███████▌"},
        {U"  ▁▃▄▅▄▃▁  ",
         U" ▅███████▅ ",
         U"▐█████████▌"},
        {U"   ▁▃▄▄▄▃▁   ",
         U" ▗▆███████▆▖ ",
         U"▗███████████▖",
         U"▐███████████▌"},
        {U"    ▁▂▃▃▃▂▁    ",
         U"  ▗▆███████▆▖  ",
         U" ▟███████████▙ ",
         U"▗█████████████▖"},
        {U"      ▂▃▃▃▂      ",
         U"   ▃▆███████▆▃   ",
         U" ▗▇███████████▇▖ ",
         U" ███████████████ ",
         U" ███████████████ "}};
    // clang-format on
    return HALVES.at(height - 2);
}

// Each piece of those pictures, and how it is drawn in the upper half and in the lower. Where a
// font's blocks are lower than its lines, a piece that reaches the top of its cell would show a
// hairline. So the rest of that cell is drawn instead, with the two colours swapped.
constexpr std::u32string_view PIECES = U" ▗▖▐▌▁▂▃▄▅▆▇█▟▙";
constexpr std::u32string_view UPPER = U" ▗▖▐▌▁▂▃▄▅▆▇ ▘▝";
constexpr std::u32string_view LOWER = U" ▝▘▐▌▇▆▅▄▃▂▁ ▖▗";
constexpr std::u32string_view UPPER_DOTS = U" ⢠⡄⢸⡇⣀⣀⣤⣤⣶⣶⣿⣿⣾⣷";
constexpr std::u32string_view LOWER_DOTS = U" ⠘⠃⢸⡇⠉⠉⠛⠛⠿⠿⣿⣿⢿⡿";

/// Dots can slope, where a block cannot.
char32_t dotsOf(char32_t shape, Point at, int height) {
    const bool isLower = 2 * at.y >= height;
    if (shape == U'▅' && at.x != height - 1)
        return (isLower ? U"⠻⠟" : U"⣴⣦")[at.x < height ? 0 : 1];
    return (isLower ? LOWER_DOTS : UPPER_DOTS)[PIECES.find(shape)];
}

/// Whole cells cannot follow a small curve, and need an empty line between two discs.
bool fillsWholeCell(char32_t shape, Point at, int height) {
    const bool isLarge =
        height == 3 || PIECES.find(shape) >= PIECES.find(U'▄') || shape == U'▐' || shape == U'▌';
    return isLarge && at.y != height - 1;
}

Cell blockOf(char32_t shape, bool isLower, Style style, bool hasColour) {
    const std::size_t piece = PIECES.find(shape);
    const Style swapped =
        hasColour ? Style{style.background, style.foreground} : Style{.reverse = true};
    return {(isLower ? LOWER : UPPER)[piece],
            piece >= PIECES.find(isLower ? U'▁' : U'█') ? swapped : style};
}

}  // namespace

void drawDisc(Canvas& canvas, Point corner, int height, Style style, bool dotted) {
    const Colour ink = style.foreground;
    if (height == 1) {
        // On a single line only the font's own circle is round.
        canvas.put({corner.x + 1, corner.y}, {dotted ? U'o' : U'●', {ink, style.background, true}});
        return;
    }
    const bool hasColour = canvas.look().colours > 0;
    const Style plain{ink, style.background};
    const Cell solid = hasColour ? Cell{' ', {ink, ink}} : Cell{'#'};
    for (int i = 0; i < height * discWidth(height); ++i) {
        const Point at{i % discWidth(height), i / discWidth(height)};
        const Point place{corner.x + at.x, corner.y + at.y};
        const bool isLower = 2 * at.y >= height;
        const char32_t shape = upperHalfOf(height).at(isLower ? height - 1 - at.y : at.y).at(at.x);
        if (canvas.look().unicode) {
            canvas.put(place, dotted ? Cell{dotsOf(shape, at, height), plain}
                                     : blockOf(shape, isLower, plain, hasColour));
        } else if (fillsWholeCell(shape, at, height)) {
            canvas.put(place, dotted ? Cell{':', plain} : solid);
        }
    }
}

}  // namespace connect4::screen
