#include "textui/terminal/screen/signals.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <system_error>

namespace connect4::screen {
namespace {

// A signal handler can reach nothing but globals.
std::array<int, 2> wakePipe{-1, -1};
std::atomic<bool> resized = false;
std::atomic<bool> suspendWanted = false;
std::atomic<bool> continued = false;
std::atomic<int> endedBy = 0;
void (*crashHook)() = nullptr;

void note(int signal) {
    const int savedErrno = errno;
    if (signal == SIGWINCH) {
        resized = true;
    } else if (signal == SIGCONT) {
        continued = true;
    } else if (signal == SIGTSTP) {
        suspendWanted = true;
    } else {
        endedBy = signal;
    }
    Signals::wake();
    errno = savedErrno;
}

void crash(int signal) {
    std::signal(signal, SIG_DFL);
    crashHook();
    std::raise(signal);
}

}  // namespace

Signals::Signals(void (*onCrash)()) {
    if (pipe(wakePipe.data()) != 0) throw std::system_error(errno, std::generic_category(), "pipe");
    for (const int end : wakePipe) fcntl(end, F_SETFL, O_NONBLOCK);
    crashHook = onCrash;
    for (const int signal : {SIGWINCH, SIGCONT, SIGTSTP, SIGINT, SIGTERM, SIGHUP, SIGQUIT}) {
        handle(signal, note);
    }
    for (const int signal : {SIGABRT, SIGSEGV, SIGBUS, SIGFPE, SIGILL}) handle(signal, crash);
}

Signals::~Signals() {
    for (const auto& [signal, action] : previous_) sigaction(signal, &action, nullptr);
    for (const int end : wakePipe) close(end);
}

void Signals::handle(int signal, void (*handler)(int)) {
    struct sigaction action{};
    action.sa_handler = handler;
    action.sa_flags = SA_RESTART;
    struct sigaction before{};
    sigaction(signal, &action, &before);
    previous_.emplace_back(signal, before);
}

int Signals::descriptor() {
    return wakePipe[0];
}

void Signals::drain() {
    std::array<char, 256> bytes{};
    while (read(wakePipe[0], bytes.data(), bytes.size()) > 0) {
    }
}

void Signals::wake() {
    // If the pipe is full, the interface thread is about to wake anyway.
    [[maybe_unused]] const ssize_t written = write(wakePipe[1], "", 1);
}

bool Signals::takeResize() {
    return resized.exchange(false);
}

bool Signals::takeSuspend() {
    return suspendWanted.exchange(false);
}

bool Signals::takeContinue() {
    return continued.exchange(false);
}

void Signals::suspend() {
    struct sigaction ours{};
    sigaction(SIGTSTP, nullptr, &ours);
    std::signal(SIGTSTP, SIG_DFL);
    std::raise(SIGTSTP);
    sigaction(SIGTSTP, &ours, nullptr);
}

bool Signals::inBackground() {
    const pid_t foreground = tcgetpgrp(STDIN_FILENO);
    return foreground > 0 && foreground != getpgrp();
}

bool Signals::awaitForeground() {
    // `kill %1` sends SIGTERM with SIGCONT, and another thread may be the one to note it.
    constexpr int GRACE_MILLISECONDS = 200;
    while (endedBy == 0 && inBackground()) {
        poll(nullptr, 0, GRACE_MILLISECONDS);
        if (endedBy == 0 && inBackground()) suspend();
    }
    continued = false;
    return endedBy == 0;
}

int Signals::endSignal() {
    return endedBy;
}

}  // namespace connect4::screen
