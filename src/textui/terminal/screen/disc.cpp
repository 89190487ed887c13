// A round disc, made of block characters.

#include <vector>

#include "textui/terminal/screen/layout.hpp"

namespace connect4::screen {
namespace {

/// The upper half of a disc of each height from 2. It fills 86% of its square.
const std::vector<std::u32string_view>& upperHalfOf(int height) {
    // clang-format off
    static const std::vector<std::vector<std::u32string_view>> halves{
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
    return halves.at(height - 2);
}

// Each piece of those pictures, and how it is drawn in the upper half and in the lower. Where a
// font's blocks are lower than its lines, a piece that reaches the top of its cell would show a
// hairline. So the rest of that cell is drawn instead, with the two colours swapped.
constexpr std::u32string_view PIECES = U" ▗▖▐▌▁▂▃▄▅▆▇█▟▙";
constexpr std::u32string_view UPPER = U" ▗▖▐▌▁▂▃▄▅▆▇ ▘▝";
constexpr std::u32string_view LOWER = U" ▝▘▐▌▇▆▅▄▃▂▁ ▖▗";
constexpr std::u32string_view UPPER_DOTS = U" ⢠⡄⢸⡇⣀⣀⣤⣤⣶⣶⣿⣿⣾⣷";
constexpr std::u32string_view LOWER_DOTS = U" ⠘⠃⢸⡇⠉⠉⠛⠛⠿⠿⣿⣿⢿⡿";

}  // namespace

void drawDisc(Canvas& canvas, Point corner, int height, Style style, bool dotted) {
    const Colour ink = style.foreground;
    if (height == 1) {
        // On a single line only the font's own circle is round.
        canvas.put({corner.x + 1, corner.y}, {dotted ? U'o' : U'●', {ink, style.background, true}});
        return;
    }
    const bool hasColour = canvas.look().colours > 0;
    const Style swapped = hasColour ? Style{style.background, ink} : Style{.reverse = true};
    for (int i = 0; i < height * discWidth(height); ++i) {
        const Point at{i % discWidth(height), i / discWidth(height)};
        const bool isLower = 2 * at.y >= height;
        const char32_t shape = upperHalfOf(height).at(isLower ? height - 1 - at.y : at.y).at(at.x);
        const std::size_t piece = PIECES.find(shape);
        Cell cell{' ', {ink, style.background}};
        if (!canvas.look().unicode) {
            // Whole cells cannot follow a small curve, and need an empty line between two discs.
            const bool isLarge =
                height == 3 || piece >= PIECES.find(U'▄') || shape == U'▐' || shape == U'▌';
            if (!isLarge || at.y == height - 1) continue;
            cell = dotted ? Cell{':', cell.style} : hasColour ? Cell{' ', {ink, ink}} : Cell{'#'};
        } else if (dotted && shape == U'▅' && at.x != height - 1) {
            // Dots can slope, where a block cannot.
            cell.glyph = (isLower ? U"⠻⠟" : U"⣴⣦")[at.x < height ? 0 : 1];
        } else if (dotted) {
            cell.glyph = (isLower ? LOWER_DOTS : UPPER_DOTS)[piece];
        } else {
            cell.glyph = (isLower ? LOWER : UPPER)[piece];
            if (piece >= PIECES.find(isLower ? U'▁' : U'█')) cell.style = swapped;
        }
        canvas.put({corner.x + at.x, corner.y + at.y}, cell);
    }
}

}  // namespace connect4::screen
