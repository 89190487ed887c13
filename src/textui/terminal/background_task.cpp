#include "textui/terminal/background_task.hpp"

#include <sys/select.h>

#include <algorithm>
#include <cerrno>

namespace connect4 {
namespace {

/// Does the work of poll() with select(). It changes nothing if select() cannot be used either.
void sleepInSelect(PollSet& set) {
    fd_set reading{};
    fd_set writing{};
    int count = 0;
    for (const pollfd& entry : set.descriptors) {
        if (entry.fd >= FD_SETSIZE) return;
        if (entry.fd < 0) continue;
        if ((entry.events & POLLIN) != 0) FD_SET(entry.fd, &reading);
        if ((entry.events & POLLOUT) != 0) FD_SET(entry.fd, &writing);
        count = std::max(count, entry.fd + 1);
    }
    const auto time = set.timeout.value_or(std::chrono::milliseconds{0}).count();
    timeval limit{static_cast<time_t>(time / 1000), static_cast<suseconds_t>(time % 1000 * 1000)};
    const int ready = select(count, &reading, &writing, nullptr, set.timeout ? &limit : nullptr);
    // A descriptor that really is closed fails here too, and keeps the answer of poll().
    if (ready < 0 && errno == EBADF) return;
    for (pollfd& entry : set.descriptors) {
        entry.revents = 0;
        if (ready <= 0 || entry.fd < 0) continue;
        if (FD_ISSET(entry.fd, &reading)) entry.revents |= POLLIN;
        if (FD_ISSET(entry.fd, &writing)) entry.revents |= POLLOUT;
    }
}

}  // namespace

void PollSet::sleep() {
    if (timeout) timeout = std::max(*timeout, std::chrono::milliseconds{0});
    poll(descriptors.data(), descriptors.size(), timeout ? static_cast<int>(timeout->count()) : -1);
    // On macOS poll() cannot wait for /dev/tty, and calls it invalid.
    const auto isRefused = [](const pollfd& entry) { return (entry.revents & POLLNVAL) != 0; };
    if (std::ranges::any_of(descriptors, isRefused)) sleepInSelect(*this);
}

bool isReadable(int descriptor) {
    PollSet set{{{descriptor, POLLIN, 0}}, std::chrono::milliseconds{0}};
    set.sleep();
    return (set.descriptors.front().revents & (POLLIN | POLLHUP)) != 0;
}

}  // namespace connect4
