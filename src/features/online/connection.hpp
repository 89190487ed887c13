// The conversation with a friend: Peer has its rules, and Connection carries it out.
//
// Protocol 2 is lines of UTF-8 inside TLS 1.3 (network.hpp), with the key that invitation.cpp makes
// of the code. Times are in milliseconds, and columns count from 1. After the welcome, a line with
// an unknown first word is ignored.
//
//   guest  hello 2 NAME
//   host   welcome ID COLUMNS ROWS CONNECT yes|no red|black START INCREMENT N NAME, and N events
//   host   refused WHY
//   host   event N EVENT
//   both   propose N EVENT, decline N EVENT   these hold only while the log has N events
//   host   clock TIME                         what this turn has taken
//   guest  seen N                             answers each clock, and the end of a game
//   both   say TEXT, bye
//
// An EVENT is `move WHO COLUMN TIME`, `resign WHO`, `time WHO`, `undo WHO`, `draw`, `hints` or
// `rematch`, where WHO is `host` or `guest`.
#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "features/online/meeting.hpp"
#include "features/online/network.hpp"
#include "textui/activity.hpp"

namespace connect4::online {

/// One side of the protocol. It has no socket: it is given lines and the time, and leaves lines to
/// be sent.
///
/// Each side proposes events. The host adds one to the log once everyone concerned has proposed it,
/// which settles proposals that cross on the way. The guest checks each event against the rules,
/// and refuses one that was made in its name without its proposal.
class Peer {
public:
    /// After this the connection counts as broken.
    static constexpr Millis LONGEST_SILENCE{20000};

    explicit Peer(Meeting stored) : meeting(std::move(stored)) {}
    virtual ~Peer() = default;

    Meeting meeting;
    /// Whether the meeting needs storing, which must be done before the output is sent.
    bool changed = false;
    std::string output;
    /// What the friend has proposed, and this side has not answered.
    std::vector<Event> offers;
    /// Whether the two have greeted each other on the present connection.
    bool connected = false;
    bool friendHasLeft = false;
    Time heardAt{};
    /// The latest chat and news, and how many such messages there have been in all.
    std::vector<std::string> messages;
    std::size_t messageCount = 0;

    /// A new connection has opened.
    void open(Time now);
    /// Throws BadInput if the friend breaks the protocol, and std::runtime_error if the host
    /// refuses.
    void receive(std::string_view line, Time now);
    void disconnect();

    /// When the host's next heartbeat is due. It is a line with the clock, which the guest answers.
    Time heartbeatDue() const;
    void tick(Time now);
    Millis timeLeft(Role role, Time now) const;

    /// Proposing what the friend has offered accepts it. Returns false if it is not allowed now.
    bool propose(const Event& event, Time now = Clock::now());
    void decline(Event offer);
    /// Returns false if the friend is away, or if it comes too soon after other lines.
    bool say(std::string_view text);
    void addMessage(const std::string& text);

protected:
    /// The guest's stored meeting with this id, if there is one.
    virtual std::optional<Meeting> recall(std::uint64_t /*id*/) { return std::nullopt; }

    const EventLog& log() const { return meeting.log; }
    void send(const std::string& line);

private:
    /// The host's greeting, which its whole log follows.
    struct Welcome {
        EventLog log;
        std::size_t finalSize = 0;
        std::string hostName{};
    };

    Millis turnTime(Time now) const;
    void checkFlag(Time now);
    void sendProposal(const Event& event);
    void add(const Event& event, Time now);
    void greet(const std::string& name);
    void receiveHello(Words words, Time now);
    void receiveWelcome(Words words, Time now);
    void receiveEvent(const Event& event, Time now);
    void receiveProposal(Words words, Time now);

    std::optional<Welcome> welcome_;
    Time heartbeatAt_{};
    /// The moment up to which Meeting::turnTime has been counted.
    Time countedUntil_{};
    /// More may be heard than said, since lines can bunch up on the way.
    RateLimit saying_{5, Millis(1000)};
    RateLimit hearing_{10, Millis(1000)};
};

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
