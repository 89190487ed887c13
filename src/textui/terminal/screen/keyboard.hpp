#pragma once

#include <chrono>
#include <optional>

#include "textui/terminal/screen/input_decoder.hpp"

namespace connect4::screen {

/// Reads standard input into a decoder, and keeps the time for it. It never waits.
class Keyboard {
public:
    /// Takes the wait after an Esc from ESCDELAY, as curses does.
    explicit Keyboard(InputDecoder::KnownKeys known);

    std::optional<Event> read();

    /// How soon read() may have an event even if no more input comes.
    std::optional<std::chrono::milliseconds> timeLeft() const;

private:
    InputDecoder decoder_;
    std::chrono::milliseconds escapeDelay_;
    std::chrono::steady_clock::time_point lastInput_;
};

}  // namespace connect4::screen
