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

inline constexpr char32_t HELP_KEY = '?';
inline constexpr char32_t ANIMATION_KEY = 'z';
inline constexpr char32_t MOVE_NOW_KEY = ' ';
inline constexpr char32_t NEXT_PAGE_KEY = '\t';

/// On a wide board the small letters are columns, so commands that need one take its capital.
char keyFor(Command command, const Scene& scene);

/// What a key asks for in this scene, with the cursor over `cursor`.
std::optional<Request> requestFor(char32_t key, const Scene& scene, int cursor);

/// Whether Enter drops a disc only once an arrow has been pressed. In the course Enter also leads
/// from board to board, and one too many would count as a slip.
bool needsAim(const Scene& scene);

/// What a click on a menu's item presses: its command's key, if it has one.
char32_t keyOfItem(const Menu& menu, int index);

/// The digits typed so far in a menu.
struct TypedNumber {
    /// That of an item, or 0.
    int number = 0;
    /// Whether no further digit could make it another item's.
    bool isComplete = false;

    TypedNumber after(char32_t key, const Menu& menu) const;
};

/// The indexes of the items, from the top of the screen down.
std::vector<int> listedOrder(const Menu& menu);

}  // namespace connect4::screen
