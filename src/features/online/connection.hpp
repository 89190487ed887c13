#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "features/online/meeting_store.hpp"
#include "features/online/peer.hpp"
#include "textui/activity.hpp"

namespace connect4::online {

/// A Peer with a network and a store. The view serves it whenever it waits.
class Connection final : public Peer, public BackgroundTask {
public:
    /// The host listens at the invitation's address, and the guest calls it. A meeting that has
    /// been stored is locked and read afresh. Throws std::runtime_error.
    Connection(const Meeting& start, View& view, const Context& context);
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;
    ~Connection() override;

    PollSet pollSet() const override;
    void serve() override;
    bool takeNews() override { return std::exchange(hasNews_, false); }
    bool isTooEarly(const std::optional<std::string>& line) const override;

    /// Whether the two have been connected since this was made, even if they no longer are.
    bool hasJoined() const { return hasJoined_; }
    /// Whether a guest has stopped calling. The last message says why.
    bool hasGivenUp() const { return !network_; }
    /// Red's and Black's. They are empty in a game with no clock.
    std::array<std::string, 2> clocks() const;

    /// Stores what has been done, and only then sends it.
    void flush();
    /// Says goodbye, and waits a moment for the friend's last lines.
    void close();

    /// Called when there is news, and as the clocks change.
    std::function<void()> redraw;

private:
    std::optional<Meeting> recall(std::uint64_t id) override;
    void handle(const Network::Report& report);
    void handleLine(const std::string& line);
    void hangUp();
    void giveUp(const std::string& why);

    MeetingStore store_;
    /// Null once this is closed.
    View* view_;
    std::unique_ptr<Network> network_;
    /// Until a guest has joined, it calls only up to this time.
    Time callUntil_ = Time::max();
    bool hasJoined_ = false;
    bool hasNews_ = false;
    std::array<std::string, 2> clocksDrawn_;
};

/// The latest game of a meeting whose two sides have met, for TextUI to play (friend_game.cpp).
GameStart gameWithFriend(std::shared_ptr<Connection> connection);

}  // namespace connect4::online
