#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "features/online/meeting_store.hpp"
#include "features/online/network.hpp"
#include "features/online/peer.hpp"
#include "textui/terminal/view.hpp"

namespace connect4::online {

/// Joins a Peer to the network and to its store. The view serves it whenever it waits. Nothing is
/// sent before it has been stored.
class Connection final : public BackgroundTask {
public:
    /// The host listens at `where`, and the guest calls it. Throws std::runtime_error.
    Connection(const Meeting& meeting, const Endpoint& where, std::shared_ptr<MeetingStore> store,
               View& view);
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;
    ~Connection() override;

    PollSet pollSet() const override;
    void serve() override;
    bool takeNews() override { return std::exchange(hasNews_, false); }
    bool isTooEarly(const std::optional<std::string>& line) const override;

    const Peer& peer() const { return peer_; }
    const Meeting& meeting() const { return peer_.meeting(); }
    Invitation invitation() const { return {Endpoint::parse(meeting().address), meeting().code}; }
    /// Whether the two have been connected since this was made, even if they no longer are.
    bool hasJoined() const { return hasJoined_; }
    /// Whether a guest has stopped calling.
    bool hasGivenUp() const { return !network_; }
    /// What last went wrong.
    const std::string& trouble() const { return trouble_; }

    /// The latest messages, and how many there have been in all.
    const std::vector<std::string>& messages() const { return messages_; }
    std::size_t messageCount() const { return messageCount_; }
    /// Red's and Black's. They are empty in a game with no clock.
    std::array<std::string, 2> clocks() const;

    // These act as Peer's do, and then store and send.
    bool propose(const Event& event);
    void decline(const Event& offer);
    bool say(const std::string& text);

    void addMessage(const std::string& text);

    /// Says goodbye, and waits a moment for the friend's last lines.
    void close();

    /// Called when there is news, and as the clocks change.
    std::function<void()> redraw;

private:
    void handle(const Network::Report& report, Time now);
    void receive(const std::string& line, Time now);
    void disconnect();
    void giveUp(const std::string& why);
    void turnAwayOldGuest(const std::string& hello);
    /// Stores what the peer has done, and then sends it.
    void flush();
    void takePeersMessages();

    std::shared_ptr<MeetingStore> store_;
    View& view_;
    Peer peer_;
    std::unique_ptr<Network> network_;
    /// Until a guest has joined, it calls only up to this time.
    std::optional<Time> callUntil_;
    bool hasJoined_ = false;
    bool flushIsDue_ = false;
    bool forgotten_ = false;
    bool closed_ = false;

    bool hasNews_ = false;
    std::array<std::string, 2> clocksDrawn_;
    std::vector<std::string> messages_;
    std::size_t messageCount_ = 0;
    std::string trouble_;
};

}  // namespace connect4::online
