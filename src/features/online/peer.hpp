#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "features/online/meeting.hpp"
#include "features/online/network.hpp"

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

}  // namespace connect4::online
