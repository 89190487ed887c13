// Bytes in, events out, however the bytes are cut into pieces. Curses' own decoder knows only one
// encoding of clicks, and passes on the digits of any sequence that it does not know.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "textui/terminal/screen/canvas.hpp"

namespace connect4::screen {

struct Event {
    /// NOTHING only asks for the screen to be drawn again. CLOSED means that the input has ended,
    /// or that a signal asks the program to.
    enum class Kind : std::uint8_t { NOTHING, KEY, CLICK, PASTE, CLOSED };

    Kind kind = Kind::NOTHING;
    char32_t key = 0;
    Point point{};
    /// What was pasted, with `\n` for each line end. It may hold any bytes.
    std::string text{};
};

class InputDecoder {
public:
    /// The rest of a longer paste is dropped.
    static constexpr std::size_t MAX_PASTED_BYTES = std::size_t{64} << 10;

    void feed(std::string_view bytes);

    /// No value until an event is complete. A sequence that means nothing here gives NOTHING.
    std::optional<Event> next();

    /// When next() has no value: how long to wait for more before giveUp(). No value if no event
    /// has begun. `escapeDelay` tells the Esc key from the start of a sequence.
    std::optional<std::chrono::milliseconds> timeout(std::chrono::milliseconds escapeDelay) const;

    /// Ends an unfinished event: a lone Esc is a key, and a paste is kept as far as it came.
    Event giveUp();

private:
    std::string pending_;
    bool gaveUpOnEscape_ = false;
};

}  // namespace connect4::screen
