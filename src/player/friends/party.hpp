#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "player/friends/pace.hpp"
#include "player/friends/protocol.hpp"

namespace connect4::friends {

/// What one side must store to go on after a crash.
struct Standing {
    Role role = Role::HOST;
    std::string name{};
    /// Empty until the two have met.
    std::string friendName{};
    Ledger ledger{};
    /// What this side wants entered next: a move, a resignation, offers and acceptances.
    std::vector<Entry> wishes{};
    /// Whether the game is over, and both sides know it.
    bool concluded = false;

    bool hasMet() const { return !friendName.empty(); }

    /// The ledger as it will be once the host has entered this side's move or resignation.
    Ledger expected() const;

    /// The latest game of that, with its players.
    GameRecord record() const;
};

/// Something to tell the person.
struct Notice {
    enum class Kind : std::uint8_t { JOINED, LEFT, LOST, SAID, DECLINED, AGREED };

    Kind kind;
    Entry entry{};
    std::string text{};
};

/// The host has ended the connection on purpose.
struct Refused {
    Refusal reason;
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
    /// The guest's reading of the ledger that follows a welcome.
    struct CatchUp {
        std::string hostName;
        std::size_t length = 0;
        std::size_t read = 0;
        /// Set if the guest knows nothing of this game, and so must take the host's word.
        std::optional<Ledger> unknown{};
    };

    bool isHost() const { return standing_.role == Role::HOST; }
    const Ledger& ledger() const { return standing_.ledger; }
    Millis spent(Time now) const;
    bool isOutOfTime(Time now) const;
    void send(const std::string& line);
    void sendWishes();
    void sendClock(Time now);
    void connect(Time now);
    void receiveBeginning(std::string_view line, Time now);
    void receiveWelcome(Words words);
    void receiveEntry(Words words, Time now);
    void receiveWish(Words words, Time now);
    void receiveDecline(Words words);
    void finishCatchUp(Time now);
    void settle(Time now);
    void enter(const Entry& entry, Time now);
    void keepWishesAfter(const Entry& entry);

    Standing standing_;
    std::uint64_t revision_ = 0;
    std::vector<Entry> offers_;
    /// How many of the wishes the friend has been told since the last entry.
    std::size_t told_ = 0;
    bool connected_ = false;
    bool friendSaidBye_ = false;
    std::optional<CatchUp> catchUp_;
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
