// What two friends agree on: the terms of their games, and a list of all that has happened in them.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "textui/game.hpp"

namespace connect4::online {

using Millis = std::chrono::milliseconds;

enum class Role : std::uint8_t { HOST, GUEST };

constexpr Role otherThan(Role role) {
    return role == Role::HOST ? Role::GUEST : Role::HOST;
}

constexpr std::size_t indexOfRole(Role role) {
    return role == Role::HOST ? 0 : 1;
}

struct TimeControl {
    static constexpr Millis LONGEST = std::chrono::hours(10);

    /// Each side's time for a game. Zero if there is no clock.
    Millis start{};
    /// Added after each move.
    Millis increment{};

    bool isOn() const { return start > Millis{}; }

    friend bool operator==(const TimeControl&, const TimeControl&) = default;
};

/// What the host decides.
struct Terms {
    /// A random number that identifies the meeting. It is 0 for a guest who has not yet joined.
    std::uint64_t id = 0;
    Rules rules{};
    /// In the first game.
    Side hostSide = Side::RED;
    TimeControl clock{};

    friend bool operator==(const Terms&, const Terms&) = default;
};

struct Event {
    enum class Kind : std::uint8_t { MOVE, RESIGN, TIME, UNDO, DRAW, HINTS, REMATCH };

    Kind kind = Kind::MOVE;
    /// Who moves, resigns or runs out of time, or whose last move is taken back.
    Role who = Role::HOST;
    int column = 0;
    /// What a move took on the clock. It is zero in a proposal.
    Millis took{};

    /// Whether both sides must agree to it.
    bool needsBoth() const { return kind >= Kind::UNDO; }
    Event asProposal() const { return {kind, who, column}; }

    friend bool operator==(const Event&, const Event&) = default;
};

/// A game and its rematches. It only grows: an undo is one more event.
class EventLog {
public:
    /// Past this size there is no undo or rematch, so the log cannot grow without end.
    static constexpr std::size_t FULL = 4000;

    explicit EventLog(const Terms& terms = {});

    /// Whether the rules let it come next. They say nothing of who has agreed to it.
    bool allows(const Event& event) const;

    /// Throws BadInput unless it is allowed.
    void add(const Event& event);

    const Terms& terms() const { return terms_; }
    const std::vector<Event>& events() const { return events_; }
    std::size_t size() const { return events_.size(); }

    // These describe the latest game.
    int gameNumber() const { return gameNumber_; }
    const Board& board() const { return board_; }
    bool isOver() const { return settled_ || board_.isOver(); }
    bool hintsAgreed() const { return hintsAgreed_; }
    Side sideOf(Role role) const;
    Role toMove() const;
    /// As it was when the turn began.
    Millis timeLeft(Role role) const { return timeLeft_.at(indexOfRole(role)); }
    /// With no players.
    GameRecord record() const;

    int winsOf(Role role) const { return wins_.at(indexOfRole(role)); }
    int draws() const { return draws_; }

private:
    void beginGame();
    void countResult();

    Terms terms_;
    std::vector<Event> events_;
    int gameNumber_ = 0;
    Board board_;
    std::optional<Settlement> settled_;
    bool hintsAgreed_ = false;
    std::array<Millis, 2> timeLeft_{};
    std::array<int, 2> wins_{};
    int draws_ = 0;
};

/// One side's knowledge of a game with a friend and its rematches: all that it needs to go on
/// after a crash.
struct Meeting {
    Role role = Role::HOST;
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
    /// Where the host listens, or where the guest finds it: `HOST:PORT`.
    std::string address{};
    std::string code{};
    /// Whether release 1, which did not encrypt, may have sent the code over a network.
    bool codeWasExposed = false;

    bool isHost() const { return role == Role::HOST; }
    bool hasMet() const { return !friendName.empty(); }
    bool isUnfinished() const { return hasMet() && !concluded; }

    /// The log as it will be once the host has added this side's move or resignation.
    EventLog expected() const;
    bool isMyTurn() const;

    /// The latest game of expected(), with its players.
    GameRecord record() const;

    /// Adds the event to the log, and drops the proposals that it fulfils or answers.
    void add(const Event& event);
};

}  // namespace connect4::online
