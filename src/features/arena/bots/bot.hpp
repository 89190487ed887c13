// Outside programs as players. docs/bots.md describes the protocols.
#pragma once

#include "features/arena/bots/archive.hpp"
#include "features/arena/bots/process.hpp"
#include "player/search/timed_thinker.hpp"

namespace connect4::arena {

/// The kinds exec, kaggle, codingame and uci. Where a bot cannot be confined, making it or asking
/// it to move throws MachineFault.
std::vector<PlayerKind> botKinds();

/// Such a bot expects CodinGame's board, and may follow the game move by move from its start.
inline bool isCodinGame(const PlayerSpec& player) {
    return player.kind == "codingame";
}

inline Rules codinGameRules() {
    return {9, 7};
}

/// What all protocols share: the program's life, its clock, and the message of a forfeit. When it
/// is stopped it throws Interruption. Asked about the same position again, it goes on waiting.
class Bot : public Player, public TimedThinker {
public:
    Bot(PlayerSpec spec, SearchLimits limits)
        : spec_(std::move(spec)), limits_(std::move(limits)) {}

    int suggestMove(const Board& board) final;
    void setLimits(SearchLimits limits) final { limits_ = std::move(limits); }
    const Choice& lastChoice() const final { return lastChoice_; }
    /// How much of its latest turn it spent on starting, which is not thinking time.
    std::chrono::nanoseconds startupTime() const { return startupTime_; }

protected:
    /// What answerIn() returns for CodinGame's steal.
    static constexpr int STEALS = INT32_MIN;

    /// Changes what is run, which by default is the command, in a shell.
    virtual void prepare(Launch& /*launch*/, const Rules& /*rules*/) {}

    /// Speaks first to a program that has just started.
    virtual void greet(const Board& /*board*/) {}

    /// Whether the running program can be asked about this position. If not, it starts afresh.
    virtual bool canFollow(const Board& /*board*/) const { return true; }

    virtual std::string question(const Board& board) = 0;

    /// The column from 0, which may be off the board, or nothing if the line is only a note.
    virtual std::optional<int> answerIn(std::string_view line, const Board& board) = 0;

    /// As the protocol writes it.
    virtual std::string columnName(int column) const { return std::to_string(column); }

    /// The least time that its platform gives for a first move.
    virtual std::chrono::milliseconds firstMoveTime() const { return {}; }

    /// Sends the text, and waits until it has been read, or for this reply if one is given.
    void exchange(std::string_view text, std::string_view reply = "");
    std::chrono::milliseconds moveTime() const { return limits_.moveTime; }

    /// For files that it needs. It lasts as long as this object.
    const fs::path& temporaryFolder();

private:
    using Clock = std::chrono::steady_clock;

    void ask(const Board& board);
    bool isLate() const;
    /// Calls `isDone` with each line, and with nothing while none comes.
    void waitUntil(const std::function<bool(const std::optional<std::string>&)>& isDone);
    void note(std::string_view line);
    std::string explain(const Forfeit& forfeit, const Board& board) const;

    PlayerSpec spec_;
    SearchLimits limits_;
    /// The end of what it has printed, safe to show, with " | " between the lines.
    std::string printed_;
    std::chrono::nanoseconds startupTime_{};
    std::optional<TemporaryFolder> folder_;
    std::optional<Process> process_;
    /// The position that it is thinking about.
    std::optional<Board::Grid> asked_;
    /// Set until it reads its first position.
    std::optional<Clock::time_point> startingSince_;
    bool hasAnswered_ = false;
    Clock::time_point clockStart_;
    /// Zero for no limit.
    std::chrono::milliseconds allowed_{0};
    Choice lastChoice_;
};

}  // namespace connect4::arena
