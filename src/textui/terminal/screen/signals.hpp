#pragma once

#include <csignal>
#include <vector>

namespace connect4::screen {

/// While it exists, a signal only sets a flag and wakes the interface thread, which acts on it
/// where that is safe. Only one may exist at a time.
class Signals {
public:
    /// `onCrash` runs inside the handler of a fatal signal, just before the program dies, so it
    /// must be async-signal-safe.
    explicit Signals(void (*onCrash)());
    Signals(const Signals&) = delete;
    Signals& operator=(const Signals&) = delete;
    ~Signals();

    /// Becomes readable on each signal and each wake(), until drained.
    static int descriptor();
    static void drain();
    /// Any thread may call it.
    static void wake();

    /// These three answer true once for each request.
    static bool takeResize();
    static bool takeSuspend();
    static bool takeContinue();

    /// Stops the process as Ctrl-Z would have, and returns when it is continued.
    static void suspend();

    /// Whether another job has the terminal. A signal handler may call it.
    static bool inBackground();

    /// Stays stopped for as long as another job has the terminal. False if the program must end.
    static bool awaitForeground();

    /// The signal that has asked the program to end, or 0. It can be read after the object has
    /// gone.
    static int endSignal();

private:
    void handle(int signal, void (*handler)(int));

    std::vector<std::pair<int, struct sigaction>> previous_;
};

}  // namespace connect4::screen
