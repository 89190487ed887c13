// Lines of text between two computers, encrypted by TLS 1.3 with a key that both already have.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "features/online/invitation.hpp"
#include "textui/terminal/console.hpp"

namespace connect4::online {

using Clock = std::chrono::steady_clock;
using Time = Clock::time_point;

/// Lets a burst through at once, and after that one in each interval.
struct RateLimit {
    int burst;
    std::chrono::milliseconds interval;
    /// When the next may pass.
    Time due{};

    bool admits(Time now) {
        if (now < due) return false;
        due = std::max(due, now - interval * (burst - 1)) + interval;
        return true;
    }
};

/// Shortens the sleep so that it ends at `due`.
inline void wakeBy(PollSet& set, Time due, Time now) {
    set.within(std::chrono::ceil<std::chrono::milliseconds>(std::max(due, now) - now));
}

/// Keeps at most one connection, to someone who has proved that they know the key, and makes
/// another when it breaks. Once it has been made, nothing in it waits.
class Network {
public:
    static constexpr std::size_t LONGEST_LINE = 1024;
    /// How many may be connected to the host without having proved the key yet.
    static constexpr std::size_t MAX_STRANGERS = 8;

    struct Report {
        enum class Kind : std::uint8_t {
            /// A connection has opened. Any earlier one has been told that it is replaced.
            OPENED,
            LINE,
            CLOSED,
            /// The guest could not reach the host. The text says why.
            UNREACHABLE,
            /// The guest reached something that did not complete the handshake, as the text says.
            REJECTED,
            /// A guest with release 1 has been turned away. The text is what it sent, unencrypted.
            OLD_GUEST
        };

        Kind kind;
        std::string text{};
    };

    // These two throw std::runtime_error. For port 0 the host takes any free one.
    static std::unique_ptr<Network> listen(const Endpoint& where, const Key& key);
    static std::unique_ptr<Network> connect(const Endpoint& where, const Key& key);
    virtual ~Network() = default;

    virtual bool isOpen() const = 0;
    virtual PollSet pollSet(Time now) const = 0;
    /// Does what is due, and returns the next thing that has happened.
    virtual std::optional<Report> serve(Time now) = 0;

    virtual void send(const std::string& text) = 0;
    /// Ends the connection once all has been sent. No CLOSED follows.
    virtual void hangUp() = 0;

    Endpoint endpoint;
    /// A change applies to the connections that are yet to open.
    Key key{};
};

}  // namespace connect4::online
