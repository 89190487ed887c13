#pragma once

#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "features/online/party.hpp"
#include "features/online/network/dialler.hpp"
#include "features/online/friend_file.hpp"

namespace connect4::network {

/// Joins a Party to its connection and its file. Nothing is sent before it is stored, and a lost
/// connection is made again.
class Link {
public:
    /// The host listens at `where`, and the guest calls it. Throws std::runtime_error.
    Link(const Meeting& meeting, const Endpoint& where, MeetingStore store);

    friends::Party& party() { return party_; }
    const friends::Party& party() const { return party_; }
    const Endpoint& endpoint() const { return endpoint_; }
    const std::string& code() const { return code_; }

    PollSet wakers(Time now) const;
    void serve(Time now);

    /// Stores and sends what the party has done.
    void flush();
    void saveGame();

    /// Says goodbye, and waits a moment for the friend's last words.
    void close();

    /// A guest that has not joined by then gives up, once any call in progress has failed.
    void callUntil(Time limit) { callUntil_ = limit; }

    /// Whether a guest no longer calls.
    bool hasGivenUp() const { return !porch_ && !dialler_ && !wire_.isOpen(); }

    /// What has gone wrong, in words.
    std::vector<std::string> takeTroubles() { return std::exchange(troubles_, {}); }

private:
    static constexpr std::chrono::seconds TIME_FOR_BUSY_HOST{60};

    void answerOrCall(Time now);
    void read(Time now);
    void takeRefusal(friends::Refusal reason);
    void takeBreach(const std::string& what);
    void storing(const std::function<void()>& save);

    friends::Party party_;
    Endpoint endpoint_;
    std::string code_;
    MeetingStore store_;
    std::optional<Porch> porch_;
    std::optional<Dialler> dialler_;
    Wire wire_;
    /// The party's revisions that the two files hold, and the id in them.
    std::optional<std::uint64_t> stored_;
    std::optional<std::uint64_t> gameStored_;
    std::uint64_t storedId_;
    bool forgotten_ = false;
    bool warned_ = false;
    std::optional<Time> callUntil_;
    bool foundBusy_ = false;
    std::vector<std::string> troubles_;
};

}  // namespace connect4::network
