// The few keys that matter now: Enter, the first of the scene's commands, and the way out. The
// rest are left to the help.

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "textui/terminal/screen/keys.hpp"
#include "textui/terminal/screen/layout.hpp"

namespace connect4::screen {
namespace {

constexpr std::size_t MAX_ACTIONS = 4;
constexpr int KEY_SPACING = 3;

bool isLeftToHelp(Command command) {
    using enum Command;
    static constexpr std::array SELDOM{REDO,  SWAP, SAVE,    LOAD, PASTE, RETURN, COLOUR,
                                       CLEAR, COPY, PICTURE, DONE, MENU,  QUIT};
    return std::ranges::count(SELDOM, command) > 0;
}

std::string footerWordFor(Command command) {
    switch (command) {
        case Command::AGAIN: return "rematch";
        case Command::LEVEL: return "new level";
        case Command::MISTAKE: return "key moment";
        case Command::PLAY: return "play on";
        default: return std::string(nameOf(command).word);
    }
}

KeyHint hintFor(Command command, const Scene& scene) {
    if (command == scene.onEnter) return {"Enter", footerWordFor(command), ENTER};
    if (command == Command::DROP)
        return {scene.notation.columnRange(), scene.review ? "try" : "drop"};
    const char key = keyFor(command, scene);
    // Where Enter is not for going on, going on leaves something undone.
    return {std::string(1, key), command == Command::NEXT ? "skip" : footerWordFor(command),
            static_cast<char32_t>(key)};
}

std::vector<KeyHint> actionsOf(const ScreenState& state, const Scene& scene) {
    std::vector<KeyHint> hints;
    if (!state.work.empty()) hints.push_back({"Space", "hurry", MOVE_NOW_KEY});
    if (scene.onEnter && !isLeftToHelp(*scene.onEnter))
        hints.push_back(hintFor(*scene.onEnter, scene));
    // One place serves both steps, unless Enter has taken one of them.
    const bool stepsBothWays = scene.offers(Command::BACK) && scene.offers(Command::FORWARD) &&
                               scene.onEnter != Command::BACK && scene.onEnter != Command::FORWARD;
    for (const Command command : scene.commands) {
        if (hints.size() == MAX_ACTIONS) break;
        if (isLeftToHelp(command) || command == scene.onEnter) continue;
        if (stepsBothWays && command == Command::BACK) {
            hints.push_back({"Up/Down", "step", DOWN});
        } else if (!stepsBothWays || command != Command::FORWARD) {
            hints.push_back(hintFor(command, scene));
        }
    }
    return hints;
}

int widthOfHints(const std::vector<KeyHint>& hints) {
    int width = -KEY_SPACING;
    for (const KeyHint& hint : hints) width += widthOf(hint.name + ' ' + hint.label) + KEY_SPACING;
    return width;
}

}  // namespace

void drawKeys(Canvas& canvas, Point at, const std::vector<KeyHint>& hints) {
    for (const KeyHint& hint : hints) {
        const int nameWidth = canvas.write(at, hint.name, BOLD);
        const int width =
            nameWidth + canvas.write({at.x + nameWidth, at.y}, ' ' + hint.label, MUTED);
        if (hint.key != 0) canvas.bind({at.x, at.y, width, 1}, hint.key);
        at.x += width + KEY_SPACING;
    }
}

void drawFooter(Canvas& canvas, Rect area, const ScreenState& state, const Scene& scene) {
    std::vector<KeyHint> hints = actionsOf(state, scene);
    for (const Command wayOut : {Command::DONE, Command::MENU, Command::QUIT}) {
        if (!scene.offers(wayOut)) continue;
        hints.push_back(hintFor(wayOut, scene));
        break;
    }
    hints.push_back({"?", "help", HELP_KEY});
    while (hints.size() > 1 && widthOfHints(hints) > area.width) hints.erase(hints.end() - 2);
    drawKeys(canvas, {area.x, area.y}, hints);
}

}  // namespace connect4::screen
