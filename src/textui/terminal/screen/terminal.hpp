#pragma once

#include "textui/terminal/console.hpp"
#include "textui/terminal/screen/input_decoder.hpp"

namespace connect4::screen {

/// Whether NO_COLOR is unset and TERM names a terminal that has colours.
bool colourIsWelcome();

/// The full screen, from construction until destruction restores the terminal. Meanwhile a signal
/// is only noted, and wait() acts on it. Only one may exist at a time.
class Terminal {
public:
    /// Whether TERM names a terminal that understands the ANSI codes.
    static bool isUsable();

    Terminal();
    Terminal(const Terminal&) = delete;
    Terminal& operator=(const Terminal&) = delete;
    ~Terminal();

    Look look() const { return look_; }
    static Size size();
    static void draw(const Canvas& canvas);

    /// A terminal may ignore this.
    static void copyToClipboard(std::string_view text);

    /// Sleeps until there is an event, one of `others`, or a wake(), which any thread may call.
    /// Unless it may suspend the program, Ctrl-Z is only a key. Throws Interrupted with QUIT when
    /// the input has ended, or a signal asks the program to.
    Event wait(PollSet others, bool readKeys, bool maySuspend);
    static void wake();

    /// The signal that has asked the program to end, or 0.
    static int endSignal();

private:
    Look look_;
    InputDecoder decoder_;
};

}  // namespace connect4::screen
