// State in, cells out. Nothing here knows of curses, time or input.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "textui/terminal/scene.hpp"
#include "textui/terminal/screen/canvas.hpp"

namespace connect4::screen {

/// A disc on its way down to `target`. A row above the board hides it.
struct FallingDisc {
    Square target;
    int row = 0;
};

struct Dialog {
    Question question;
    std::string typed{};
    std::string complaint{};
};

struct ScreenState {
    /// At most one of these two.
    std::optional<Scene> scene{};
    std::optional<Menu> menu{};
    /// These lie over either.
    std::optional<Dialog> dialog{};
    bool help = false;

    /// The column or the menu item that Enter means.
    int cursor = 0;
    std::vector<std::string> notes{};
    /// "Black is thinking: depth 12, 1.5 s".
    std::string work{};
    /// Empty until the first column is known.
    Analysis analysis{};
    std::vector<FallingDisc> falling{};
    bool animation = true;
    /// How often the person has asked for more of the words that the panel cannot hold at once.
    int page = 0;
};

Canvas layOut(const ScreenState& state, Size size, Look look);

/// If not, layOut() shows only a message.
bool fitsWindow(const ScreenState& state, Size size, Look look);

// The parts of layOut(). The first two return false if the canvas is too small for them.
bool drawGame(Canvas& canvas, const ScreenState& state, const Scene& scene, Look look);
bool drawMenu(Canvas& canvas, const ScreenState& state, Look look);
void drawPanel(Canvas& canvas, Rect area, const ScreenState& state, const Scene& scene,
               bool withMoves, Look look);
bool panelHoldsItsWords(Rect area, const ScreenState& state, const Scene& scene);
void drawFooter(Canvas& canvas, Rect area, const ScreenState& state, const Scene& scene);

/// A name and a rule, along the top of the area.
void drawHeading(Canvas& canvas, Rect area, const std::string& name, Look look);

struct KeyHint {
    std::string name;
    std::string label;
    /// What a click on it presses, if anything.
    char32_t key = 0;
};

void drawKeys(Canvas& canvas, Point at, const std::vector<KeyHint>& hints);

Style styleOf(Judgement judgement);

/// The moves as close together as the width allows.
void drawMoves(Canvas& canvas, Rect area, const Scene& scene);
int linesOfMoves(const Scene& scene, int width);

/// The moves in a column of their own.
inline constexpr int MOVES_WIDTH = 20;
void drawMoveColumn(Canvas& canvas, Rect area, const Scene& scene, Look look);

inline constexpr int CHART_HEIGHT = 6;
void drawChart(Canvas& canvas, Rect area, const Review& review, int currentMove, Look look);

}  // namespace connect4::screen
