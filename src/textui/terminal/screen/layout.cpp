#include "textui/terminal/screen/layout.hpp"

#include <algorithm>

#include "textui/text.hpp"
#include "textui/terminal/screen/keys.hpp"

namespace connect4::screen {
namespace {

/// Clears a framed box in the middle of the canvas, and returns its inside.
Rect drawBox(Canvas& canvas, Size inside, Look look) {
    const Rect box{std::max(0, (canvas.size().width - inside.width - 4) / 2),
                   std::max(0, (canvas.size().height - inside.height - 2) / 2), inside.width + 4,
                   inside.height + 2};
    const std::u32string_view parts = look.unicode ? U"─│┌┐└┘" : U"-|++++";
    canvas.unbindAll();
    canvas.fill(box, {parts[0]});
    canvas.fill({box.x, box.y + 1, box.width, inside.height}, {parts[1]});
    canvas.fill({box.x + 1, box.y + 1, box.width - 2, inside.height}, {});
    for (int corner = 0; corner < 4; ++corner) {
        canvas.put({box.x + corner % 2 * (box.width - 1), box.y + corner / 2 * (box.height - 1)},
                   {parts[2 + corner]});
    }
    return {box.x + 2, box.y + 1, inside.width, inside.height};
}

/// Returns false if part of it is out of sight, since nobody should answer what they cannot read.
bool drawDialog(Canvas& canvas, const Dialog& dialog, Look look) {
    const int width =
        std::clamp(canvas.size().width - 4, 1, dialog.question.prompt.size() > 200 ? 76 : 52);
    const std::vector<std::string> prompt = wrap(dialog.question.prompt, width);
    const std::vector<std::string> complaint = wrap(dialog.complaint, width);
    const Rect inside =
        drawBox(canvas, {width, static_cast<int>(prompt.size() + complaint.size()) + 4}, look);
    int y = inside.y;
    for (const std::string& line : prompt) canvas.write({inside.x, y++}, line, BOLD);

    std::string_view typed = dialog.typed;
    while (!typed.empty() && widthOf(typed) > width - 3) takeCharacter(typed);
    int x = inside.x + canvas.write({inside.x, ++y}, "> ");
    x += typed.empty() ? canvas.write({x, y}, dialog.question.fallback, MUTED)
                       : canvas.write({x, y}, typed);
    canvas.put({x, y++}, {'_', BOLD});
    for (const std::string& line : complaint) canvas.write({inside.x, y++}, line, {Ink::RED});
    canvas.write({inside.x, y + 1}, "Enter accepts, Esc cancels", MUTED);
    return inside.y + std::ssize(prompt) + 2 <= canvas.size().height;
}

void drawHelp(Canvas& canvas, const ScreenState& state, const Scene& scene, Look look) {
    std::vector<std::pair<std::string, std::string>> rows;
    for (const Command command : scene.commands) {
        std::string keys(1, keyFor(command, scene));
        if (command == Command::PASTE) keys = "paste";
        if (command == scene.onEnter) keys += " or Enter";
        if (command == Command::BACK) keys += " or Up";
        if (command == Command::FORWARD) keys += " or Down";
        if (command == Command::DROP) {
            if (!scene.review)
                rows.emplace_back("Left, Right", "choose a column; Enter drops the disc");
            keys = scene.notation.columnRange() + " or click";
        }
        const bool triesMove = command == Command::DROP && scene.review;
        rows.emplace_back(
            keys, triesMove ? "try that move on the analysis board" : scene.meaningOf(command));
    }
    rows.emplace_back("Space", "cut the computer's thinking short");
    rows.emplace_back(std::string(1, ANIMATION_KEY),
                      state.animation ? "turn the animation off" : "turn the animation on");
    if (scene.offers(Command::ANALYSIS)) {
        rows.emplace_back("W3 D L5 62%", "win in 3, draw, loss in 5, estimate");
    }
    if (scene.review) rows.emplace_back("?! ? ??", "inaccuracy, mistake, blunder");

    int keysWidth = 0;
    for (const auto& row : rows) keysWidth = std::max(keysWidth, widthOf(row.first));
    const Rect inside = drawBox(canvas, {keysWidth + 42, static_cast<int>(rows.size()) + 2}, look);
    int y = inside.y;
    for (const auto& [keys, meaning] : rows) {
        canvas.write({inside.x, y}, keys, BOLD);
        canvas.write({inside.x + keysWidth + 2, y++}, meaning);
    }
    canvas.write({inside.x, y + 1}, "Any key closes this help", MUTED);
}

Canvas tooSmall(Size size) {
    Canvas canvas(size);
    int y = 0;
    for (const std::string& line :
         wrap("The window is too small. Make it larger, or press q to quit.", size.width)) {
        canvas.write({0, y++}, line);
    }
    return canvas;
}

bool drawGameOrMenu(Canvas& canvas, const ScreenState& state, Look look) {
    return state.scene ? drawGame(canvas, state, *state.scene, look)
                       : drawMenu(canvas, state, look);
}

}  // namespace

void drawHeading(Canvas& canvas, Rect area, const std::string& name, Look look) {
    canvas.fill({area.x, area.y, area.width, 1}, {look.unicode ? U'─' : U'-', MUTED});
    canvas.write({area.x, area.y}, name + ' ', MUTED);
}

bool fitsWindow(const ScreenState& state, Size size, Look look) {
    Canvas canvas(size);
    return drawGameOrMenu(canvas, state, look) &&
           (!state.dialog || drawDialog(canvas, *state.dialog, look));
}

Canvas layOut(const ScreenState& state, Size size, Look look) {
    Canvas canvas(size);
    if (!drawGameOrMenu(canvas, state, look)) return tooSmall(size);
    if (state.help && state.scene) drawHelp(canvas, state, *state.scene, look);
    if (state.dialog && !drawDialog(canvas, *state.dialog, look)) return tooSmall(size);
    return canvas;
}

}  // namespace connect4::screen
