#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "features/online/pace.hpp"
#include "features/online/standing.hpp"
#include "features/online/welcome.hpp"

namespace connect4::friends {

/// Something to tell the person.
struct Notice {
    enum class Kind : std::uint8_t { JOINED, BEGAN_ANEW, LEFT, LOST, SAID, DECLINED, AGREED };

    Kind kind;
    Entry entry{};
    std::string text{};
};

/// One side of the protocol, with no socket and no clock of its own: lines and times in, lines out.
///
/// Each side tells the other what it wishes. The host puts an entry in the ledger once all whom it
/// needs have wished it, which settles whatever crosses on the way. The guest referees each entry,
/// and takes none that is made in its name against its wish.
///
/// Whoever drives it stores standing() before sending takeOutput().
class Party {
public:
    static constexpr Millis HEARTBEAT{5000};
    static constexpr Millis LONGEST_SILENCE{20000};

    explicit Party(Standing standing) : standing_(std::move(standing)) {}

    const Standing& standing() const { return standing_; }
    bool isConnected() const { return connected_; }
    bool friendHasLeft() const { return friendSaidBye_; }
    /// What the friend wishes, and this side has not answered.
    const std::vector<Entry>& offers() const { return offers_; }
    Millis timeLeft(Role role, Time now) const;
    bool clockRuns() const;

    /// The host takes in a guest who has given the code.
    void admit(const Hello& hello, Time now);
    /// The guest begins a connection.
    void knock(const std::string& code, Time now);
    /// Throws BadInput if the friend breaks the protocol, and Refused.
    void receive(std::string_view line, Time now);
    void disconnect(Time now);

    /// When tick() next has something to do on a connection.
    Time due() const;
    void tick(Time now);
    bool hasFallenSilent(Time now) const { return now >= heardAt_ + LONGEST_SILENCE; }

    /// Returns false if the rules do not allow it now.
    bool wish(const Entry& entry, Time now);
    void decline(const Entry& offer);
    /// Returns false if it comes too soon after the others.
    bool say(std::string_view text, Time now);
    void sayGoodbye() { send("bye"); }

    std::string takeOutput() { return std::exchange(output_, ""); }
    std::vector<Notice> takeNotices() { return std::exchange(notices_, {}); }
    /// Grows whenever standing() changes.
    std::uint64_t revision() const { return revision_; }

private:
    bool isHost() const { return standing_.role == Role::HOST; }
    const Ledger& ledger() const { return standing_.ledger; }
    Millis spent(Time now) const;
    bool isOutOfTime(Time now) const;
    void send(const std::string& line);
    void sendWishes();
    void sendClock(Time now);
    void sendSeen();
    void connect(Time now);
    void receiveWelcome(std::string_view line, Time now);
    void catchUpWith(const Ledger& hosts, Time now);
    void receiveEntry(const Entry& entry, Time now);
    void receiveWish(Words words, Time now);
    void receiveDecline(Words words);
    void settle(Time now);
    void enter(const Entry& entry, Time now);

    Standing standing_;
    std::uint64_t revision_ = 0;
    std::vector<Entry> offers_;
    /// How many of the wishes the friend has been told since the last entry.
    std::size_t told_ = 0;
    bool connected_ = false;
    bool friendSaidBye_ = false;
    std::optional<Welcome> welcome_;
    Time heardAt_{};
    Time beatAt_{};
    /// This turn had taken so long by that time.
    Millis spent_{};
    Time spentBy_{};
    /// The listener's is the wider, since lines may bunch up on the way.
    Pace speaking_{5, Millis(1000)};
    Pace listening_{10, Millis(1000)};
    std::string output_;
    std::vector<Notice> notices_;
};

}  // namespace connect4::friends
