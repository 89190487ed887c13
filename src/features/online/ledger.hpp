// All that two friends agree on: the terms, and a list of entries that each side referees.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <optional>
#include <vector>

#include "textui/game.hpp"

namespace connect4::friends {

using Millis = std::chrono::milliseconds;

enum class Role : std::uint8_t { HOST, GUEST };

constexpr Role otherThan(Role role) {
    return role == Role::HOST ? Role::GUEST : Role::HOST;
}

/// For whatever is kept as the host's, then the guest's.
constexpr std::size_t seatOf(Role role) {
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
    /// Random, and told only to someone who has given the code.
    std::uint64_t id = 0;
    Rules rules{};
    /// In the first game.
    Side hostSide = Side::RED;
    TimeControl clock{};

    friend bool operator==(const Terms&, const Terms&) = default;
};

struct Entry {
    enum class Kind : std::uint8_t { MOVE, RESIGN, TIME, UNDO, DRAW, HINTS, REMATCH };

    Kind kind = Kind::MOVE;
    /// Who moves, resigns or runs out of time, or whose last move is taken back.
    Role who = Role::HOST;
    int column = 0;
    /// What a move took on the clock.
    Millis took{};

    bool needsBoth() const { return kind >= Kind::UNDO; }
    bool isSameActAs(const Entry& other) const {
        return kind == other.kind && who == other.who && column == other.column;
    }

    friend bool operator==(const Entry&, const Entry&) = default;
};

/// A game and its rematches. It only grows: an undo is one more entry.
class Ledger {
public:
    /// Past this there is no undo or rematch, so that only the end of one game can follow.
    static constexpr std::size_t FULL = 4000;

    explicit Ledger(const Terms& terms = {});

    /// Whether the rules let it come next. They say nothing of who has agreed to it.
    bool allows(const Entry& entry) const;

    /// Throws std::invalid_argument unless it is allowed.
    void add(const Entry& entry);

    const Terms& terms() const { return terms_; }
    const std::vector<Entry>& entries() const { return entries_; }
    std::size_t size() const { return entries_.size(); }

    // Of the latest game.
    int gameNumber() const { return gameNumber_; }
    const Board& board() const { return board_; }
    bool isOver() const { return settled_ || board_.isOver(); }
    bool hintsAgreed() const { return hintsAgreed_; }
    Side sideOf(Role role) const;
    Role toMove() const;
    /// As the turn began.
    Millis timeLeft(Role role) const { return timeLeft_.at(seatOf(role)); }
    /// With no players.
    GameRecord record() const;

    int winsOf(Role role) const { return wins_.at(seatOf(role)); }
    int draws() const { return draws_; }

private:
    void beginGame();
    void countResult();

    Terms terms_;
    std::vector<Entry> entries_;
    int gameNumber_ = 0;
    Board board_;
    std::optional<Settlement> settled_;
    bool hintsAgreed_ = false;
    std::array<Millis, 2> timeLeft_{};
    std::array<int, 2> wins_{};
    int draws_ = 0;
};

}  // namespace connect4::friends
