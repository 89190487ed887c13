#pragma once

#include <cstdint>
#include <string>

#include "textui/terminal/screen/canvas.hpp"

namespace connect4::screen {

struct Event {
    enum class Kind : std::uint8_t {
        /// Time has passed, a worker has news, or the window has changed: draw again.
        NOTHING,
        KEY,
        CLICK,
        PASTE,
        /// The input has ended, or a signal asks the program to.
        CLOSED
    };

    Kind kind = Kind::NOTHING;
    char32_t key = 0;
    Point point{};
    /// What was pasted, with `\n` for each line end. It may hold any bytes.
    std::string text{};
};

}  // namespace connect4::screen
