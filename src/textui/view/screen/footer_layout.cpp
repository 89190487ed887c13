// The keys, in the order of the scene's commands. Those that do not fit are left to the help.

#include <string>
#include <utility>
#include <vector>

#include "textui/view/screen/keys.hpp"
#include "textui/view/screen/layout.hpp"

namespace connect4::screen {
namespace {

std::vector<std::pair<char, std::string>> keysOnOffer(const ScreenState& state,
                                                      const Scene& scene) {
    std::vector<std::pair<char, std::string>> keys;
    if (!state.work.empty()) keys.emplace_back(MOVE_NOW_KEY, "now");
    for (const Command command : scene.commands) {
        if (command == Command::DROP || command == Command::PASTE) continue;
        std::string label(nameOf(command).word);
        if (command == Command::AGAIN) label = "rematch";
        if (command == Command::MISTAKE) label = "next key moment";
        keys.emplace_back(keyFor(command, scene), label);
    }
    return keys;
}

}  // namespace

void drawFooter(Canvas& canvas, Rect area, const ScreenState& state, const Scene& scene) {
    constexpr int SPACING = 2;
    constexpr int HELP_WIDTH = 6;
    const int right = area.x + area.width;
    const int lastLine = area.y + area.height - 1;
    Point at{area.x, area.y};
    const auto draw = [&](char key, const std::string& label) {
        const std::string name = key == MOVE_NOW_KEY ? "Space" : std::string(1, key);
        const int width = widthOf(name) + 1 + widthOf(label);
        if (at.x + width > right && at.y < lastLine) at = {area.x, at.y + 1};
        const int kept = at.y == lastLine && key != HELP_KEY ? SPACING + HELP_WIDTH : 0;
        if (at.x + width + kept > right) return false;
        canvas.write(at, name, BOLD);
        canvas.write({at.x + widthOf(name) + 1, at.y}, label, MUTED);
        canvas.bind({at.x, at.y, width, 1}, key);
        at.x += width + SPACING;
        return true;
    };
    for (const auto& [key, label] : keysOnOffer(state, scene)) {
        if (!draw(key, label)) break;
    }
    draw(HELP_KEY, "help");
}

}  // namespace connect4::screen
