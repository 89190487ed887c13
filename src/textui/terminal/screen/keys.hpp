#pragma once

#include <optional>
#include <string>
#include <vector>

#include "textui/terminal/scene.hpp"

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
    /// With its index added, this stands for a click on a menu's numbered item.
    NUMBERED_ITEM
};

}  // namespace connect4::screen
