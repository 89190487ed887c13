#include "textui/terminal/screen/keys.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

#include "textui/text.hpp"

namespace connect4::screen {
namespace {

using Place = Action::Place;

std::optional<int> columnOf(char32_t key, const Notation& notation) {
    for (int column = 0; column < notation.rules().columns(); ++column) {
        const bool isNumber =
            key >= '0' && key <= '9' && static_cast<int>(key - '0') == notation.numberOf(column);
        if (isNumber || key == static_cast<char32_t>(notation.column(column).front())) {
            return column;
        }
    }
    return std::nullopt;
}

/// What a click on the action presses. It stays the same when the scene changes behind a popup.
char32_t keyOf(const Action& action) {
    static std::map<std::string, char32_t> keys;
    return keys.try_emplace(std::string(action.word), FIRST_ACTION + keys.size()).first->second;
}

std::optional<Action> stepOf(char32_t key, const Scene& scene) {
    // A touch of the wheel must not take back a move of a game that is being played.
    const bool wheelSteps = scene.gameOver || scene.offers(actions::CLOSE);
    if ((key == WHEEL_UP || key == WHEEL_DOWN) && !wheelSteps) return std::nullopt;
    if ((key == LEFT || key == RIGHT) && arrowsAim(scene)) return std::nullopt;
    if (key == UP || key == LEFT || key == WHEEL_UP || key == BACKSPACE) return actions::STEP_BACK;
    if (key == DOWN || key == RIGHT || key == WHEEL_DOWN) return actions::STEP_FORWARD;
    return std::nullopt;
}

/// The action that a key means, whether or not the scene offers it.
std::optional<Action> actionOf(char32_t key, const Scene& scene) {
    if (key == ENTER && scene.controls.onEnter) return scene.controls.onEnter;
    if (key == ESCAPE) return actions::CLOSE;
    if (scene.offers(actions::PICK_SQUARE)) {
        if (key == ENTER || key == ' ' || indexIn(key, FIRST_SQUARE)) return actions::PICK_SQUARE;
    } else if (const std::optional<Action> step = stepOf(key, scene)) {
        return step;
    }
    for (const Action& action : scene.controls.actions) {
        const bool isItsLetter =
            key != 0 && key < 0x80 && toLower(static_cast<char>(key)) == action.key;
        if (isItsLetter || key == keyOf(action)) return action;
    }
    return std::nullopt;
}

/// The key's name as people read it. It is empty if only a list leads to the action.
std::string keyNameOf(const Action& action, const Scene& scene) {
    if (action == actions::DROP) return scene.notation.columnRange();
    if (action == actions::PICK_SQUARE) return scene.controls.onEnter ? "Space" : "Enter";
    if (action == actions::STEP_BACK) return arrowsAim(scene) ? "↑" : "←";
    if (action == actions::STEP_FORWARD) return arrowsAim(scene) ? "↓" : "→";
    if (action == actions::CLOSE) return "Esc";
    if (action.key == 0) return "";
    // On a wide board the small letters are columns.
    return {columnOf(action.key, scene.notation) ? toUpper(action.key) : action.key};
}

Hint hintFor(const Action& action, const Scene& scene) {
    // The scene's own copy has the wording for this screen.
    const auto found = std::ranges::find(scene.controls.actions, action);
    const Action& own = found == scene.controls.actions.end() ? action : *found;
    const bool needsMore = action == actions::DROP || action == actions::PASTE;
    return {keyNameOf(own, scene), std::string(own.label),
            needsMore ? char32_t{NO_KEY} : keyOf(action)};
}

void addHelp(std::vector<Hint>& rows, const Action& action, const Scene& scene) {
    Hint row = hintFor(action, scene);
    if (action == actions::PASTE) row.name = "paste";
    if (action == actions::DROP || action == actions::PICK_SQUARE) row.name += ", click";
    if (action == scene.controls.onEnter) row.name += row.name.empty() ? "Enter" : ", Enter";
    row.label = action.description;
    rows.push_back(row);
    if (action == actions::PICK_SQUARE) rows.push_back({"←↑↓→", "move the cursor"});
    if (action == actions::DROP && enterDrops(scene, {.moved = true})) {
        rows.push_back({"←→, Enter", "choose a column, and drop the disc there"});
    }
}

/// What the marks of this scene mean.
void addLegend(std::vector<Hint>& rows, const Scene& scene) {
    if (!scene.annotation.ghosts.empty()) {
        rows.push_back({"• ••", "pale discs are moves to come, and the dots give their order"});
    }
    for (const MoveList::Note& note : scene.moves.notes) {
        if (!note.sign.empty() && std::ranges::count(rows, note.sign, &Hint::name) == 0) {
            rows.push_back({note.sign, note.word});
        }
    }
}

}  // namespace

std::optional<int> indexIn(char32_t key, SpecialKey first) {
    if (key < first || key >= first + (FIRST_ACTION - FIRST_ROW)) return std::nullopt;
    return static_cast<int>(key - first);
}

bool arrowsAim(const Scene& scene) {
    return scene.offers(actions::PICK_SQUARE) ||
           (scene.offers(actions::DROP) && !scene.moves.focusOnNext && !scene.board.isOver());
}

bool enterDrops(const Scene& scene, const Aim& aim) {
    if (!arrowsAim(scene) || scene.offers(actions::PICK_SQUARE)) return false;
    return aim.moved || (!scene.controls.onEnter && !scene.controls.enterNeedsAim);
}

Aim aimAfter(char32_t key, const Scene& scene, Aim aim) {
    if (!arrowsAim(scene)) return aim;
    const Rules& rules = scene.board.rules();
    auto& [column, row] = aim.square;
    if (key == LEFT || key == RIGHT) aim.moved = true;
    if (key == LEFT) column = std::max(column - 1, 0);
    if (key == RIGHT) column = std::min(column + 1, rules.columns() - 1);
    column = columnOf(key, scene.notation).value_or(column);
    if (!scene.offers(actions::PICK_SQUARE)) return aim;
    if (key == DOWN) row = std::max(row - 1, 0);
    if (key == UP) row = std::min(row + 1, rules.rows() - 1);
    if (const std::optional<int> index = indexIn(key, FIRST_SQUARE)) {
        aim.square = {*index % rules.columns(), *index / rules.columns()};
    }
    return aim;
}

std::optional<Request> requestFor(char32_t key, const Scene& scene, const Aim& aim) {
    if (key == ENTER && enterDrops(scene, aim)) return Request{actions::DROP, aim.square};
    if (const std::optional<int> column = columnOf(key, scene.notation)) {
        if (!scene.offers(actions::DROP)) return std::nullopt;
        return Request{actions::DROP, {*column, aim.square.row}};
    }
    const std::optional<Action> action = actionOf(key, scene);
    if (action && scene.offers(*action)) return Request{*action, aim.square};
    return std::nullopt;
}

std::string adviceFor(char32_t key, const Scene& scene) {
    if (scene.offers(actions::PICK_SQUARE)) return "";
    if (key == ENTER && arrowsAim(scene))
        return "Press a column's key, or Left or Right and then Enter.";
    if (!columnOf(key, scene.notation)) return "";
    const Hint first = footerOf(scene, {}, false).front();
    return fmt::format("No disc can be dropped now. Press {} ({}), or ? for all keys.", first.name,
                       first.label);
}

std::vector<Hint> footerOf(const Scene& scene, const Aim& aim, bool working) {
    constexpr std::size_t MAX_ACTIONS = 6;
    const std::optional<Action> onEnter =
        enterDrops(scene, aim) ? std::nullopt : scene.controls.onEnter;
    std::vector<Hint> hints;
    if (onEnter && onEnter != actions::CLOSE) {
        hints.push_back({"Enter", hintFor(*onEnter, scene).label, ENTER});
    }
    if (scene.offers(actions::PICK_SQUARE)) hints.push_back({"←↑↓→", "move"});
    // One place serves both directions. In a game, stepping is left to the help.
    bool hasSteps = false;
    for (const Action& action : scene.controls.actions) {
        const bool isStep = action == actions::STEP_BACK || action == actions::STEP_FORWARD;
        const bool isShown =
            action.place == Place::FOOTER || (isStep && scene.offers(actions::CLOSE));
        const Hint hint = hintFor(action, scene);
        if (!isShown || hint.name.empty() || action == onEnter || action == actions::CLOSE ||
            (action == actions::DROP && scene.board.isOver()) || hints.size() == MAX_ACTIONS) {
            continue;
        }
        if (!isStep) {
            hints.push_back(hint);
        } else if (!std::exchange(hasSteps, true)) {
            hints.push_back({arrowsAim(scene) ? "↑↓" : "←→", "step", DOWN});
        }
    }
    // After the others, so that they stay where they are when work begins.
    if (working) hints.push_back({"Space", "hurry", HURRY_KEY});
    const bool closes = scene.offers(actions::CLOSE);
    hints.push_back({"Esc", closes ? hintFor(actions::CLOSE, scene).label : "menu", ESCAPE});
    hints.push_back({"?", "help", HELP_KEY});
    return hints;
}

std::vector<Hint> helpOf(const Scene& scene) {
    const bool hasMenu = !scene.offers(actions::CLOSE);
    std::vector<Hint> rows;
    std::vector<std::string> inMenu;
    for (const Action& action : scene.controls.actions) {
        const bool isInMenu = hasMenu && action.place == Place::GAME_MENU;
        if (isInMenu) inMenu.emplace_back(action.label);
        if (action.place != Place::HIDDEN && (!isInMenu || action.key != 0))
            addHelp(rows, action, scene);
    }
    if (hasMenu) rows.push_back({"Esc", "menu: " + listed(inMenu, std::identity{}, ", "), ESCAPE});
    if (hasMenu && !scene.gameOver)
        rows.push_back({"Space", "cut the computer's thinking short", HURRY_KEY});
    addLegend(rows, scene);
    return rows;
}

std::vector<Hint> gameMenuOf(const Scene& scene) {
    std::vector<Hint> rows;
    const auto add = [&](const Action& action) {
        Hint& row = rows.emplace_back(hintFor(action, scene));
        row.name = std::to_string(rows.size());
        row.label[0] = toUpper(row.label[0]);
        row.detail = action.description;
    };
    for (const Action& action : scene.controls.actions) {
        const bool leaves = Request{action}.leaves();
        if (action.place == Place::GAME_MENU && !leaves) add(action);
    }
    for (const Action& wayOut : {actions::MAIN_MENU, actions::QUIT}) {
        if (scene.offers(wayOut)) add(wayOut);
    }
    return rows;
}

bool ListCursor::take(char32_t key, int count) {
    const int before = std::exchange(typed, 0);
    const int last = count - 1;
    if (last < first) return false;
    if (key == UP) row = row > first ? row - 1 : last;
    if (key == DOWN) row = row < last ? row + 1 : first;
    if (key == WHEEL_UP || key == PAGE_UP) row = std::max(row - (key == PAGE_UP ? 10 : 1), first);
    if (key == WHEEL_DOWN || key == PAGE_DOWN) {
        row = std::min(row + (key == PAGE_DOWN ? 10 : 1), last);
    }
    if (const std::optional<int> line = indexIn(key, FIRST_ROW)) {
        row = first + *line;
        return true;
    }
    if (key < '0' || key > '9') return key == ENTER;
    const int number = before * 10 + static_cast<int>(key - '0');
    if (number == 0 || number > count) return false;
    row = number - 1;
    // With twelve rows, "1" may yet become "12", so it waits for another digit or for Enter.
    if (number * 10 <= count) typed = number;
    return typed == 0;
}

}  // namespace connect4::screen
