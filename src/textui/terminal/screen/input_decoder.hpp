// Bytes in, events out, however slowly the bytes come. Curses' own decoder knows only one encoding
// of clicks, and passes on the digits of any sequence that it does not know, which would be moves.
#pragma once

#include <chrono>
#include <functional>

#include "textui/terminal/screen/canvas.hpp"
#include "textui/terminal/screen/keys.hpp"

namespace connect4::screen {

struct Event {
    /// NO_KEY only asks for the screen to be drawn again.
    char32_t key = NO_KEY;
    /// Of a CLICK.
    Point point{};
    /// What was PASTED, with `\n` for each line end. It may hold any bytes.
    std::string text{};
};

class InputDecoder {
public:
    using Wait = std::chrono::milliseconds;
    /// Returns the next byte, or nothing if none comes in time.
    using Source = std::function<std::optional<char>(Wait)>;

    /// The rest of a longer paste is dropped.
    static constexpr std::size_t MAX_PASTED_BYTES = std::size_t{64} << 10;

    /// `escapeDelay` tells the Esc key from the start of a sequence.
    InputDecoder(Source source, Wait escapeDelay)
        : source_(std::move(source)), escapeDelay_(escapeDelay) {}

    /// Nothing if no byte is waiting. Otherwise it waits for the rest of the event.
    std::optional<Event> next();

private:
    int peek(Wait wait);
    bool take(std::string& bytes, int lowest = 0, int highest = 0xFF);
    Event readSequence();
    Event readPaste();

    Source source_;
    Wait escapeDelay_;
    std::optional<char> ahead_;
    bool afterLoneEscape_ = false;
};

}  // namespace connect4::screen
