// Bytes in, events out, however the bytes are cut into pieces. Curses' own decoder knows only one
// encoding of clicks, and passes on the digits of any sequence that it does not know.
#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "textui/terminal/screen/event.hpp"

namespace connect4::screen {

class InputDecoder {
public:
    /// What a terminal's database says that its keys send. A key of 0 is swallowed.
    using KnownKeys = std::map<std::string, char32_t>;

    /// The rest of a longer paste is dropped.
    static constexpr std::size_t MAX_PASTED_BYTES = std::size_t{64} << 10;

    explicit InputDecoder(KnownKeys known = {}) : known_(std::move(known)) {}

    void feed(std::string_view bytes);

    /// No value until an event is complete. A sequence that means nothing here gives NOTHING.
    std::optional<Event> next();

    /// When next() has no value: how long a silence to bear before giveUp(). No value if no event
    /// has begun. `escapeDelay` tells the Esc key from the start of a sequence.
    std::optional<std::chrono::milliseconds> patience(std::chrono::milliseconds escapeDelay) const;

    /// Makes what it can of an event whose end has not come.
    Event giveUp();

private:
    std::string take(std::size_t count);
    std::optional<Event> nextSequence();
    std::optional<Event> nextCharacter();
    std::optional<Event> continuePaste();
    void keepPasted(std::size_t count);
    Event endPaste();

    KnownKeys known_;
    std::string pending_;
    /// Set inside a paste.
    std::optional<std::string> pasted_;
    bool gaveUpOnEscape_ = false;
};

}  // namespace connect4::screen
