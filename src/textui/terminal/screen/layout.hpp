// State in, cells out. Nothing here knows of curses, time or input.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "textui/terminal/screen/canvas.hpp"
#include "textui/terminal/screen/keys.hpp"

namespace connect4::screen {

struct Dialog {
    Question question;
    /// Set if the question takes y or n, to the answer that Enter gives.
    std::optional<bool> yesOrNo{};
    std::string typed{};
    std::string complaint{};
};

/// A list in a box: the help, or the menu of a game.
struct Popup {
    std::string title;
    std::vector<Hint> rows;
    bool isNumbered = false;
    /// The help opens with no row chosen.
    ListCursor cursor{isNumbered ? 0 : -1};
};

struct ScreenState {
    /// At most one of these two.
    std::optional<Scene> scene{};
    std::optional<Menu> menu{};
    /// These lie over either, in this order.
    std::optional<Dialog> dialog{};
    std::optional<Popup> popup{};

    Aim aim{};
    ListCursor cursor{};
    std::vector<std::string> notes{};
    /// Why the last key did nothing.
    std::string advice{};
    /// "Black is thinking: depth 12, 1.5 s".
    std::string work{};
    /// Empty until the first column is known.
    Analysis analysis{};
    /// Discs that have been played but have not landed. The first has got as far as `fallingRow`.
    std::vector<Square> falling{};
    int fallingRow = 0;
    /// Which page is shown of words that are too many for the window.
    int page = 0;
};

struct Frame {
    Canvas canvas;
    /// If the screen does not fit, the canvas only says so.
    bool fits = true;
    int pages = 1;
};

Frame layOut(const ScreenState& state, Size size, Look look);

/// The keys of the open dialog, or else of the menu. The label is for the footer, and the detail is
/// for the help.
std::vector<Hint> keysOf(const ScreenState& state);

// The parts of layOut().

inline constexpr int HIGHEST_SQUARE = 9;

/// The columns that a disc takes in a square that is `height` lines high. A cell is about twice as
/// high as it is wide, and an odd width has a middle.
constexpr int discWidth(int height) {
    return height <= 2 ? 2 * height + 1 : 2 * height - 1;
}

constexpr Style styleOfTone(Tone tone) {
    return {.foreground = colours::TONES.at(static_cast<std::size_t>(tone)), .bold = true};
}

/// Draws in the style's foreground, on its background.
void drawDisc(Canvas& canvas, Point corner, int height, Style style, bool dotted);

/// The size of a board whose squares are `squareHeight` lines high, with all that goes around it.
Size sizeOfBoard(const Rules& rules, int squareHeight);
/// The part of that size, on the left, that is kept for the numbers of the rows.
inline constexpr int ROW_NUMBERS_WIDTH = 4;
void drawBoard(Canvas& canvas, Point corner, int squareHeight, const ScreenState& state,
               const Scene& scene);

/// Three cells wide, on the board and in its key.
void drawMark(Canvas& canvas, Point corner, const Mark& mark);

void drawPanel(Frame& frame, Rect area, const ScreenState& state, const Scene& scene);
void drawMenu(Frame& frame, const ScreenState& state);

/// Along a line. If they are too many, those just before the last two are left out.
void drawHints(Canvas& canvas, Rect line, std::vector<Hint> hints);

/// Rows of keys, labels and details, scrolled to keep `chosen` in sight. A row with no label is a
/// gap. The lines above and below the area say so if rows are hidden there.
void drawList(Canvas& canvas, Rect area, const std::vector<Hint>& rows, int chosen);
int widthOfList(const std::vector<Hint>& rows);

/// As Canvas::writeText(), but a text that is too long is shown a page at a time.
void drawPaged(Frame& frame, Rect& area, const Text& text, int page);

}  // namespace connect4::screen
