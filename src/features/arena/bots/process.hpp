// A running bot: the pipes to it, and a thread that holds all its processes to their limits.
#pragma once

#include <sys/types.h>

#include <array>
#include <chrono>
#include <condition_variable>
#include <functional>
#include <future>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "features/arena/bots/sandbox.hpp"
#include "player/support/errors.hpp"
#include "player/support/file_handle.hpp"

namespace connect4::arena {

/// The program exited or crashed, as opposed to being stopped at a limit.
class BotEnded : public Forfeit {
public:
    using Forfeit::Forfeit;
};

/// A program that we talk to in lines. What it does wrong is thrown as a Forfeit, and what the
/// system refuses as a MachineFault. The destructor kills all that it has started.
class Process {
public:
    /// `onNote` gets each line of standard error, and each line of output that nobody took.
    Process(const Launch& launch, std::function<void(std::string_view)> onNote);
    ~Process();

    /// Begins a turn: nothing that it printed before can be the answer.
    void send(std::string_view text);
    /// Whether it has read all that was sent.
    bool hasRead() const;
    /// The next line of its standard output, or nothing if there is none in that time.
    std::optional<std::string> nextLine(std::chrono::milliseconds wait);
    /// A confined program gets no processor time while it is paused.
    void setPaused(bool paused);
    /// Hands all that it has printed so far to `onNote`, unfinished lines too.
    void flushNotes();

private:
    struct Stream {
        FileHandle pipe;
        /// What has come and has not been taken yet.
        std::string text;

        /// With `evenUnfinished`, or once the pipe has closed, a line needs no line break.
        std::optional<std::string> takeLine(bool evenUnfinished = false);
    };

    void supervise(const Launch& launch, std::array<FileHandle, 3> itsEnds);
    std::string limitPassed();
    /// Returns false if nothing came.
    bool receive(std::chrono::milliseconds wait);

    std::function<void(std::string_view)> onNote_;
    /// We hold both ends, so that writing to a program that has gone raises no SIGPIPE.
    std::array<FileHandle, 2> input_;
    Stream output_;
    Stream errors_;
    /// Never written to. It closes when we end, however that comes about.
    FileHandle lifeline_;
    std::size_t bytesThisTurn_ = 0;
    /// Until it is set, what goes wrong is the sandbox's fault and not the bot's.
    bool started_ = false;
    std::string lastError_;

    /// Guards the rest, which the supervising thread shares.
    std::mutex mutex_;
    std::condition_variable changed_;
    /// Zero while no program runs.
    pid_t child_ = 0;
    bool paused_ = false;
    bool quitting_ = false;
    /// Processor time in clock ticks: at the last check in this pause, and used in all pauses.
    std::optional<long> lastTicks_;
    long ticksWhilePaused_ = 0;
    /// Holds an exception that says how the program ended.
    std::shared_future<void> ending_;
};

}  // namespace connect4::arena
