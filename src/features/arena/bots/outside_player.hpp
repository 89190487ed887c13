#pragma once

#include <chrono>
#include <functional>
#include <optional>

#include "features/arena/bots/process.hpp"
#include "features/arena/bots/protocols.hpp"
#include "player/search/timed_thinker.hpp"

namespace connect4 {

/// What all protocols share: the program's life, its clock, and the words of a forfeit.
class OutsidePlayer : public Player, public TimedThinker {
public:
    /// Allowed beyond the move time, for the pipe and a busy machine.
    static constexpr std::chrono::milliseconds GRACE{100};

    explicit OutsidePlayer(BotSetup setup) : setup_(std::move(setup)) {}

    int suggestMove(const Board& board) final;

    void setLimits(SearchLimits limits) final { setup_.limits = std::move(limits); }
    const Choice& lastChoice() const final { return lastChoice_; }

protected:
    /// By default, the command for a shell.
    virtual std::vector<std::string> arguments() const;

    /// Speaks first to a program that has just started. Returns whether its start-up is over,
    /// which is known only if it has answered.
    virtual bool greet(const Board& /*board*/) { return false; }

    /// Whether the running program can be asked about this position. If not, it starts afresh.
    virtual bool canFollow(const Board& /*board*/) const { return true; }

    virtual std::string question(const Board& board) = 0;

    /// The column from 0, which may be off the board, or nothing if the line is only a note.
    virtual std::optional<int> answerIn(std::string_view line, const Board& board) = 0;

    /// How the protocol numbers the columns, for a message.
    virtual std::string columnRange(const Rules& rules) const;

    /// Sends the text, and waits within the allowance for start-up for this line.
    void exchange(std::string_view text, std::string_view reply);

    const BotSetup& setup() const { return setup_; }

private:
    using Clock = std::chrono::steady_clock;

    void ask(const Board& board);
    void awaitLine(const std::function<bool(const std::string&)>& isIt,
                   const std::string& lateness);

    BotSetup setup_;
    std::optional<Process> process_;
    /// The position that it is thinking about.
    std::optional<Board::Grid> asked_;
    std::optional<Clock::time_point> deadline_;
    std::string allowed_;
    Choice lastChoice_;
};

}  // namespace connect4
