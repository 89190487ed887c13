#pragma once

#include <memory>
#include <string_view>

#include "textui/terminal/background_task.hpp"
#include "textui/terminal/screen/canvas.hpp"
#include "textui/terminal/screen/input_decoder.hpp"
#include "textui/terminal/screen/signals.hpp"

namespace connect4::screen {

/// Whether NO_COLOR is unset and TERM names a terminal that has colours.
bool colourIsWelcome();

/// The full screen, from construction until destruction restores the terminal.
class Terminal {
public:
    /// Null if TERM is unknown, or too simple to move the cursor. An unknown xterm-* is taken
    /// for xterm-256color.
    static std::unique_ptr<Terminal> open();

    Terminal(const Terminal&) = delete;
    Terminal& operator=(const Terminal&) = delete;
    ~Terminal();

    Look look() const { return look_; }
    static Size size();

    /// A terminal may ignore this.
    static void copyToClipboard(std::string_view text);

    void draw(const Canvas& canvas) const;

    /// Sleeps until there is an event, or one of `others`. Without `readKeys`, keys are left
    /// unread.
    static Event wait(PollSet others, bool readKeys);

private:
    Terminal();

    /// First, because curses installs its own handlers for signals that have none.
    Signals signals_;
    void* screen_ = nullptr;
    Look look_;
};

}  // namespace connect4::screen
