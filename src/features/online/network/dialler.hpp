#pragma once

#include <optional>
#include <string>
#include <vector>

#include "features/online/network/porch.hpp"

namespace connect4::network {

/// The guest's calls to the host, repeated less and less often.
class Dialler {
public:
    /// Throws std::runtime_error if the name is not known.
    explicit Dialler(const Endpoint& host) : addresses_(resolve(host)) {}

    void addTo(PollSet& wakers, Time now) const;

    /// Returns a connection, if one has been made.
    std::optional<Wire> serve(Time now);

    /// After a call that led to a game, the next need not wait long.
    void reset() { pause_ = SHORTEST_PAUSE; }

    /// Whether an answer is awaited, or the host has an address that is still to be tried.
    bool isCalling() const { return call_.isOpen() || (next_ > 0 && due_ == Time{}); }

    /// Why the last call failed.
    const std::string& failure() const { return failure_; }

private:
    static constexpr friends::Millis SHORTEST_PAUSE{50};
    static constexpr friends::Millis LONGEST_PAUSE{2000};
    static constexpr friends::Millis TIME_TO_ANSWER{5000};

    void fail(int cause, Time now);
    void pause(Time now);

    std::vector<Address> addresses_;
    std::size_t next_ = 0;
    FileHandle call_;
    /// When the call is given up, or else when the next is made.
    Time due_{};
    friends::Millis pause_ = SHORTEST_PAUSE;
    std::string failure_ = "no call was made";
};

}  // namespace connect4::network
