// A meeting is a game with a friend and its rematches. Whatever reads text here throws BadInput,
// with a message that is safe to show.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "features/online/invitation.hpp"
#include "textui/game.hpp"
#include "textui/storage/database.hpp"
#include "textui/storage/files.hpp"

namespace connect4::online {

using Millis = std::chrono::milliseconds;

/// It also serves as an index.
enum Role : std::uint8_t { HOST, GUEST };

constexpr Role otherThan(Role role) {
    return role == HOST ? GUEST : HOST;
}

struct TimeControl {
    /// Each side's time for a game. Zero if there is no clock.
    Millis start{};
    /// Added after each move.
    Millis increment{};

    bool isOn() const { return start > Millis{}; }
    bool operator==(const TimeControl&) const = default;
};

/// What the host decides.
struct Terms {
    /// A random number that identifies the meeting. It is 0 for a guest who has not yet joined.
    std::uint64_t id = 0;
    Rules rules{};
    /// In the first game.
    Side hostSide = Side::RED;
    TimeControl clock{};

    bool operator==(const Terms&) const = default;
};

struct Event {
    enum class Kind : std::uint8_t { MOVE, RESIGN, TIME, UNDO, DRAW, HINTS, REMATCH };

    Kind kind = Kind::MOVE;
    /// Who moves, resigns or runs out of time, or whose last move is taken back.
    Role who = HOST;
    int column = 0;
    /// What a move took on the clock. It is zero in a proposal.
    Millis took{};

    bool needsBoth() const { return kind >= Kind::UNDO; }
    bool operator==(const Event&) const = default;
};

/// All that has happened in a meeting. Only add() changes it, and an undo is one more event.
struct EventLog {
    /// Past this size there is no undo or rematch, so the log cannot grow without end.
    static constexpr std::size_t FULL = 4000;

    Terms terms{};
    std::vector<Event> events{};
    std::array<int, 2> wins{};

    // These describe the latest game.
    int gameNumber = 1;
    GameRecord game{terms.rules};
    bool hintsAgreed = false;
    /// As it was when the turn began.
    std::array<Millis, 2> timeLeft{terms.clock.start, terms.clock.start};

    Side sideOf(Role role) const;
    Role toMove() const;
    bool isTurnOf(Role role) const { return !game.isOver() && toMove() == role; }

    /// Whether the rules let it come next. They say nothing of who has agreed to it.
    bool allows(const Event& event) const;
    /// Throws BadInput unless it is allowed.
    void add(const Event& event);
};

/// All that one side needs to go on after a crash.
struct Meeting {
    Role role = HOST;
    std::string name{};
    /// Empty until the two have met.
    std::string friendName{};
    EventLog log{};
    /// What this side wants added to the log: a move, a resignation, offers and acceptances.
    std::vector<Event> proposals{};
    /// What the turn in progress has taken on the clock.
    Millis turnTime{};
    /// Whether the game is over, and both sides know it.
    bool concluded = false;

    /// Names it in the database, and begins the file names of its games. Empty until it is stored.
    std::string key{};
    Invitation invitation{};
    /// Whether release 1, which did not encrypt, may have sent the code over a network.
    bool codeWasExposed = false;

    bool isHost() const { return role == HOST; }
    bool hasMet() const { return !friendName.empty(); }
    bool isUnfinished() const { return hasMet() && !concluded; }

    /// The log as it will be once the host has added this side's move or resignation.
    EventLog expected() const;
    /// The latest game of expected(), with its players.
    GameRecord record() const;

    /// Adds the event to the log, and drops the proposals that it fulfils or answers.
    void add(const Event& event);
};

/// A line of the protocol or of the database, taken a word at a time.
struct Words {
    std::string_view rest;

    /// Empty at the end.
    std::string_view next();
    /// True for `first`, and false for `second`.
    bool either(std::string_view first, std::string_view second);
    Millis time();
    /// A number of events.
    std::size_t count();
    Event event();
    Terms terms();
};

// What Words reads.
std::string textOf(const Event& event);
std::string textOf(const Terms& terms);

/// Any text as a name that is short, safe to show and fit for a saved game.
std::string nameFrom(std::string_view text);

/// "4:59".
std::string describeTime(Millis time);
/// "5:00+3", or "none".
std::string describeClock(const TimeControl& clock);
/// The rules, and the clock if there is one.
std::string describeTerms(const Terms& terms);
/// "a draw", "a rematch".
std::string describeOffer(const Event& offer, const EventLog& log);

/// Reads a `.meeting` file of release 1. Throws BadInput.
Meeting parseOldMeeting(const std::vector<TextLine>& lines);

/// Keeps meetings in the database, and their games among the saved games. It saves one meeting at a
/// time, which it holds locked against other copies of the program.
class MeetingStore {
public:
    /// Imports the files of release 1.
    MeetingStore(std::shared_ptr<Database> database, std::filesystem::path stateFolder);

    /// Those that meet an SQL condition, the latest first.
    std::vector<Meeting> find(const std::string& condition,
                              const std::vector<Database::Value>& values = {}) const;

    bool isOpenElsewhere(const Meeting& meeting) const;
    /// Locks it and reads it afresh. Throws std::runtime_error if another copy has it.
    Meeting takeOver(const Meeting& meeting);
    void unlock();

    /// Once the two have met, this saves it and its latest game, and gives a new one its key.
    /// Trouble goes to the database's `warn`.
    void save(Meeting& meeting);
    /// Removes it from the database, and saves it no more. Its games stay.
    void forget(const Meeting& meeting);

private:
    // SQLite has no lock that lasts as long as a process does, so an open meeting has a lock file.
    std::filesystem::path lockOf(const std::string& key) const {
        return folder_ / ('.' + key + ".lock");
    }
    bool lock(const std::string& key);

    std::shared_ptr<Database> database_;
    std::filesystem::path folder_;
    std::string lockedKey_;
    FileHandle lock_;
    /// The path and the text of the game that was saved last.
    std::string savedGame_;
};

}  // namespace connect4::online
