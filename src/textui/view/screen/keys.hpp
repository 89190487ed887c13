#pragma once

#include <optional>
#include <string>
#include <vector>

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
    PAGE_DOWN,
    /// With its index added, this stands for a click on a menu's item that has no key.
    UNKEYED_ITEM
};

inline constexpr char32_t HELP_KEY = '?';
inline constexpr char32_t ANIMATION_KEY = 'z';
inline constexpr char32_t MOVE_NOW_KEY = ' ';
inline constexpr char32_t NEXT_PAGE_KEY = '\t';

/// On a wide board the small letters are columns, so commands that need one take its capital.
char keyFor(Command command, const Scene& scene);

/// What a key asks for in this scene, with the cursor over `cursor`.
std::optional<Request> requestFor(char32_t key, const Scene& scene, int cursor);

/// The key of a menu's item: 1 to 9, 0, and then capitals, unless it has a command's.
char32_t keyOfItem(const Menu& menu, int index);

/// The indexes of the items, from the top of the screen down.
std::vector<int> listedOrder(const Menu& menu);

}  // namespace connect4::screen
