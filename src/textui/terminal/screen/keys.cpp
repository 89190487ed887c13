#include "textui/terminal/screen/keys.hpp"

#include <algorithm>
#include <numeric>

#include "textui/text.hpp"

namespace connect4::screen {
namespace {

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

std::optional<Command> commandOf(char32_t key, const Scene& scene) {
    const bool arrowsStep = scene.review || scene.board.isOver();
    if (key == UP || key == PAGE_UP || (key == LEFT && arrowsStep)) return Command::BACK;
    if (key == DOWN || key == PAGE_DOWN || (key == RIGHT && arrowsStep)) return Command::FORWARD;
    if (key == ESCAPE) return Command::DONE;
    if (key == BACKSPACE) return scene.dropper ? Command::BACK : Command::UNDO;
    if (key == ENTER) return scene.onEnter;
    for (const Command command : scene.commands) {
        if (key > 0 && key < 0x80 && toLower(static_cast<char>(key)) == nameOf(command).key)
            return command;
    }
    return std::nullopt;
}

}  // namespace

char keyFor(Command command, const Scene& scene) {
    const char key = nameOf(command).key;
    return columnOf(key, scene.notation) ? static_cast<char>(key - 'a' + 'A') : key;
}

char32_t keyOfItem(const Menu& menu, int index) {
    if (const std::optional<Command> command = menu.items.at(index).command) {
        return nameOf(*command).key;
    }
    return NUMBERED_ITEM + index;
}

TypedNumber TypedNumber::after(char32_t key, const Menu& menu) const {
    if (key < '0' || key > '9') return {};
    const auto last =
        std::ranges::count_if(menu.items, [](const Menu::Item& item) { return !item.command; });
    const int longer = number * 10 + static_cast<int>(key - '0');
    if (longer == 0 || longer > last) return {};
    return {longer, longer > last / 10};
}

bool needsAim(const Scene& scene) {
    using enum Command;
    return scene.offers(DROP) && scene.offers(NEXT) && scene.offers(DONE) && !scene.onEnter;
}

std::vector<int> listedOrder(const Menu& menu) {
    std::vector<int> order(menu.groups.empty() ? menu.items.size() : 0);
    std::iota(order.begin(), order.end(), 0);
    for (const Menu::Group& group : menu.groups) {
        order.insert(order.end(), group.items.begin(), group.items.end());
    }
    return order;
}

std::optional<Request> requestFor(char32_t key, const Scene& scene, int cursor) {
    const bool mayDrop = scene.offers(Command::DROP);
    if (mayDrop && key == ENTER && !scene.onEnter) return Request{Command::DROP, cursor};
    if (const std::optional<int> column = columnOf(key, scene.notation)) {
        return mayDrop ? std::optional(Request{Command::DROP, *column}) : std::nullopt;
    }
    const std::optional<Command> command = commandOf(key, scene);
    if (command && scene.offers(*command)) return Request{*command};
    return std::nullopt;
}

}  // namespace connect4::screen
