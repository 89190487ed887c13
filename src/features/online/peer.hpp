#pragma once

#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "features/online/protocol.hpp"
#include "features/online/rate_limit.hpp"

namespace connect4::online {

/// One side of the protocol. It has no socket and reads no clock: it is given lines and the time,
/// and returns lines.
///
/// Each side proposes events. The host adds one to the log once everyone concerned has proposed it,
/// which settles proposals that cross on the way. The guest checks each event against the rules,
/// and refuses one that was made in its name without its proposal.
///
/// Its owner must store meeting() before sending takeOutput().
class Peer {
public:
    static constexpr int VERSION = 2;
    /// In characters.
    static constexpr std::size_t LONGEST_CHAT = 200;
    /// How often the host sends a line that the guest answers, without a clock and with one.
    static constexpr Millis HEARTBEAT{5000};
    static constexpr Millis CLOCK_HEARTBEAT{250};
    /// A silence that is longer than this is an outage, and none of it is charged to a clock.
    static constexpr Millis LONGEST_LAG{1000};
    /// After this the connection counts as broken.
    static constexpr Millis LONGEST_SILENCE{20000};

    /// Returns the guest's stored meeting with this id, if there is one.
    using Recall = std::function<std::optional<Meeting>(std::uint64_t id)>;

    explicit Peer(Meeting meeting, Recall recall = {})
        : meeting_(std::move(meeting)), recall_(std::move(recall)) {}

    const Meeting& meeting() const { return meeting_; }
    void setInvitation(const std::string& address, const std::string& code);
    /// Whether the two have greeted each other on the present connection.
    bool isConnected() const { return connected_; }
    bool friendHasLeft() const { return friendHasLeft_; }
    /// What the friend has proposed, and this side has not answered.
    const std::vector<Event>& offers() const { return offers_; }
    Millis timeLeft(Role role, Time now) const;

    /// A new connection has opened.
    void open(Time now);
    /// Throws BadInput if the friend breaks the protocol, and any other std::runtime_error if the
    /// two cannot play on.
    void receive(std::string_view line, Time now);
    void disconnect();

    /// When tick() or hasFallenSilent() next needs a call.
    Time due() const;
    void tick(Time now);
    bool hasFallenSilent(Time now) const { return now >= heardAt_ + LONGEST_SILENCE; }

    /// Proposing what the friend has offered accepts it. Returns false if it is not allowed now.
    bool propose(const Event& event, Time now);
    void decline(Event offer);
    /// Returns false if the friend is away, or if it comes too soon after other lines.
    bool say(std::string_view text, Time now);
    void sayGoodbye() { send("bye"); }

    std::string takeOutput() { return std::exchange(output_, ""); }
    /// Sentences for the person, and the chat.
    std::vector<std::string> takeMessages() { return std::exchange(messages_, {}); }
    /// Whether meeting() needs storing. True once for each such time.
    bool takeChange() { return std::exchange(changed_, false); }

private:
    /// The host's greeting, which its whole log follows.
    struct Welcome {
        EventLog log;
        std::size_t finalSize = 0;
        std::string hostName{};
    };

    const EventLog& log() const { return meeting_.log; }
    Millis turnTime(Time now) const;
    void setTurnTime(Millis time, Time now);
    Millis heartbeat() const;
    void checkFlag(Time now);

    void send(const std::string& line);
    void sendProposals();
    void sendClock(Time now);
    void add(const Event& event, Time now);

    void setFriendName(const std::string& name);
    void receiveHello(Words words, Time now);
    void receiveWelcome(Words words, Time now);
    void catchUpWith(const EventLog& hosts, Time now);
    void receiveEvent(const Event& event, Time now);
    void receiveProposal(Words words, Time now);
    void receiveDecline(Words words);

    Meeting meeting_;
    Recall recall_;
    bool changed_ = false;
    std::vector<Event> offers_;
    /// How many of the proposals have been sent since the last event.
    std::size_t proposalsSent_ = 0;

    bool connected_ = false;
    bool friendHasLeft_ = false;
    std::optional<Welcome> welcome_;
    Time heardAt_{};
    Time heartbeatAt_{};
    /// The moment up to which Meeting::turnTime has been counted.
    Time countedUntil_{};

    /// More may be heard than said, since lines can bunch up on the way.
    RateLimit saying_{5, Millis(1000)};
    RateLimit hearing_{10, Millis(1000)};
    std::string output_;
    std::vector<std::string> messages_;
};

}  // namespace connect4::online
