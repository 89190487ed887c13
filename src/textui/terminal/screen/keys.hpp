// What each key means on a screen, and the words that tell people so.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "textui/terminal/menu.hpp"
#include "textui/terminal/scene.hpp"

namespace connect4::screen {

/// A key is a character, or one of these. The named keys lie beyond Unicode.
enum SpecialKey : char32_t {
    NO_KEY = 0,
    TAB = '\t',
    ENTER = '\n',
    CONTROL_L = 0x0C,
    CONTROL_Z = 0x1A,
    ESCAPE = 0x1B,
    BACKSPACE = 0x7F,
    LEFT = 0x110000,
    RIGHT,
    UP,
    DOWN,
    PAGE_UP,
    PAGE_DOWN,
    WHEEL_UP,
    WHEEL_DOWN,
    CLICK,
    PASTED,
    // A click counts as one of these keys, with an index added to it.
    FIRST_ROW = 0x200000,
    FIRST_ACTION = 0x300000,
    FIRST_SQUARE = 0x400000
};

inline constexpr char32_t HELP_KEY = '?';
inline constexpr char32_t HURRY_KEY = ' ';

/// The index that was added to `first`, if the key is one of that kind.
std::optional<int> indexIn(char32_t key, SpecialKey first);

/// Where the arrows have put the cursor on the board.
struct Aim {
    Square square{};
    /// Whether an arrow has been pressed in this position.
    bool moved = false;
};

/// Whether Left and Right move a cursor. Otherwise they step through the game.
bool arrowsAim(const Scene& scene);
bool enterDrops(const Scene& scene, const Aim& aim);

/// The cursor after a key.
Aim aimAfter(char32_t key, const Scene& scene, Aim aim);

/// What a key asks for in this scene.
std::optional<Request> requestFor(char32_t key, const Scene& scene, const Aim& aim);

/// What to tell a person whose key asked for nothing, if it looks like an attempt to move.
std::string adviceFor(char32_t key, const Scene& scene);

/// A key and its meaning, in the footer or in a list.
struct Hint {
    std::string name{};
    std::string label{};
    /// What choosing it presses, if anything.
    char32_t key = NO_KEY;
    /// More words, in a column of their own.
    std::string detail{};
};

/// The few keys that matter now. The last two are the way out and the help.
std::vector<Hint> footerOf(const Scene& scene, const Aim& aim, bool working);

std::vector<Hint> helpOf(const Scene& scene);

/// The numbered list that Esc opens in a scene that does not offer CLOSE.
std::vector<Hint> gameMenuOf(const Scene& scene);

/// The choice in a list of `count` rows, which are numbered from 1.
struct ListCursor {
    int row = 0;
    /// It is -1 where a line with no number stands above the rows.
    int first = 0;
    /// The digits typed so far.
    int typed = 0;

    /// Follows an arrow, the wheel, a click or a digit. Returns whether the key chose the row.
    bool take(char32_t key, int count);
};

}  // namespace connect4::screen
