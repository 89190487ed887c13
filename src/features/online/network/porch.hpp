#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "features/online/pace.hpp"
#include "features/online/network/socket.hpp"
#include "textui/terminal/background_task.hpp"

namespace connect4::network {

using friends::Time;

/// Shortens the sleep so that it ends at `due`.
inline void wakeBy(PollSet& wakers, Time due, Time now) {
    wakers.within(std::chrono::ceil<friends::Millis>(std::max(due, now) - now));
}

/// The host's listening socket, and those who have connected but not yet given the code.
///
/// Codes are checked at a limited pace. Nobody is locked out for wrong ones, since through a tunnel
/// the friend has the same address as any stranger.
class Porch {
public:
    static constexpr std::size_t MAX_CALLERS = 64;
    static constexpr friends::Millis TIME_TO_SPEAK{10000};
    static constexpr int GUESSES_AT_ONCE = 5;
    static constexpr friends::Millis TIME_PER_GUESS{250};

    struct Guest {
        Wire wire;
        friends::Hello hello;
    };

    /// Port 0 takes any free one. Throws std::runtime_error.
    Porch(const Endpoint& where, std::string code, std::uint64_t id);

    const Endpoint& endpoint() const { return endpoint_; }

    void addTo(PollSet& wakers, Time now) const;

    /// Returns one who has given the code, if there is one.
    std::optional<Guest> serve(Time now);

private:
    struct Caller {
        Wire wire;
        std::string address;
        Time deadline;
        std::optional<friends::Hello> hello{};
    };

    void accept(Time now);
    void makeRoom();
    static void listenTo(Caller& caller, Time now);
    std::ptrdiff_t crowdOf(const Caller& caller) const;
    Caller* nextToCheck(Time now);

    FileHandle listener_;
    Endpoint endpoint_;
    std::string code_;
    std::uint64_t id_;
    /// In order of arrival.
    std::vector<Caller> callers_;
    friends::Pace guesses_{GUESSES_AT_ONCE, TIME_PER_GUESS};
    /// With no descriptor to spare, the listener would wake us without end.
    Time restUntil_{};
};

}  // namespace connect4::network
