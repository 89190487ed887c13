#pragma once

#include <poll.h>

#include <chrono>
#include <optional>
#include <vector>

namespace connect4 {

/// What ends a sleep: any of these descriptors, or this much time.
struct Wakers {
    std::vector<pollfd> descriptors{};
    std::optional<std::chrono::milliseconds> timeout{};

    void within(std::chrono::milliseconds time) {
        if (!timeout || time < *timeout) timeout = time;
    }

    /// Sleeps, and leaves in each descriptor what happened to it.
    void sleep() {
        poll(descriptors.data(), descriptors.size(),
             timeout ? static_cast<int>(timeout->count()) : -1);
    }
};

/// What a view looks after whenever it waits, on the same thread: the connection to a friend.
class Background {
public:
    virtual ~Background() = default;

    virtual Wakers wakers() const = 0;

    /// Does what is due, without waiting.
    virtual void serve() = 0;

    /// Whether anything has happened that the person should see. True once for each such time.
    virtual bool takeNews() = 0;
};

}  // namespace connect4
