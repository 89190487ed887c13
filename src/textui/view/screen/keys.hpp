#pragma once

#include <optional>
#include <string>

#include "textui/view/scene.hpp"

namespace connect4::screen {

/// A key is a character, or one of these. They lie beyond Unicode.
enum SpecialKey : char32_t {
    ENTER = '\n',
    ESCAPE = 0x1B,
    BACKSPACE = 0x7F,
    LEFT = 0x110000,
    RIGHT,
    UP,
    DOWN,
    PAGE_UP,
    PAGE_DOWN
};

inline constexpr char32_t HELP_KEY = '?';
inline constexpr char32_t ANIMATION_KEY = 'z';
inline constexpr char32_t MOVE_NOW_KEY = ' ';

/// On a wide board the small letters are columns, so commands that need one take its capital.
char keyFor(Command command, const Scene& scene);

/// What a key asks for in this scene, with the cursor over `cursor`.
std::optional<Request> requestFor(char32_t key, const Scene& scene, int cursor);

/// The key of a menu's item: 1 to 9, 0, and then capitals, unless it has a command's.
inline char32_t keyOfItem(const Menu& menu, int index) {
    if (const std::optional<Command> command = menu.items.at(index).command)
        return nameOf(*command).key;
    return index < 10 ? '0' + (index + 1) % 10 : 'A' + index - 10;
}

}  // namespace connect4::screen
