#pragma once

#include <poll.h>

#include <chrono>
#include <optional>
#include <string>
#include <vector>

namespace connect4 {

/// What ends a sleep: any of these descriptors, or this much time.
struct PollSet {
    std::vector<pollfd> descriptors{};
    std::optional<std::chrono::milliseconds> timeout{};

    void within(std::chrono::milliseconds time) {
        if (!timeout || time < *timeout) timeout = time;
    }

    /// Sleeps, and leaves in each descriptor what happened to it.
    void sleep();
};

/// Whether reading would return at once, with input or with its end.
bool isReadable(int descriptor);

/// Work that a view serves on its own thread whenever it waits, such as a network connection.
class BackgroundTask {
public:
    virtual ~BackgroundTask() = default;

    virtual PollSet pollSet() const = 0;

    /// Does what is due, without waiting.
    virtual void serve() = 0;

    /// Whether anything has happened that the person should see. True once for each such time.
    virtual bool takeNews() = 0;

    /// A script cannot see whose turn it is. So the plain view holds back a piped line, or the end
    /// of the input (no line), for as long as this returns true. The line is in lower case.
    virtual bool isTooEarly(const std::optional<std::string>& line) const = 0;
};

}  // namespace connect4
