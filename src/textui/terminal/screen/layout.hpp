// State in, cells out. Nothing here knows of curses, time or input.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "textui/terminal/screen/canvas.hpp"
#include "textui/terminal/screen/keys.hpp"

namespace connect4::screen {

/// A disc on its way down to `target`. A row above the board hides it.
struct FallingDisc {
    Square target;
    int row = 0;
};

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
    /// "Black is thinking: depth 12, 1.5 s".
    std::string work{};
    /// Empty until the first column is known.
    Analysis analysis{};
    std::vector<FallingDisc> falling{};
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

// The parts of layOut().

/// The size of a board whose squares are `squareHeight` lines high, with all that goes around it.
Size sizeOfBoard(const Rules& rules, int squareHeight);
/// The part of that size, on the left, that is kept for the numbers of the rows.
inline constexpr int ROW_NUMBERS_WIDTH = 4;
void drawBoard(Canvas& canvas, Point corner, int squareHeight, const ScreenState& state,
               const Scene& scene);

void drawPanel(Frame& frame, Rect area, const ScreenState& state, const Scene& scene);
void drawMenu(Frame& frame, const ScreenState& state);

/// Along a line. If they are too many, those just before the last two are left out.
void drawHints(Canvas& canvas, Rect line, std::vector<Hint> hints);

/// Rows of keys, labels and details, scrolled to keep `chosen` in sight. A row with no label is a
/// gap. The lines above and below the area say so if rows are hidden there.
void drawList(Canvas& canvas, Rect area, const std::vector<Hint>& rows, int chosen);
int widthOfList(const std::vector<Hint>& rows);

/// Which of `count` lines go into the area. If not all do, the area's last line names the key for
/// the next page.
struct Page {
    int first = 0;
    int count = 0;
};
Page turnToPage(Frame& frame, Rect area, int count, int page);

}  // namespace connect4::screen
