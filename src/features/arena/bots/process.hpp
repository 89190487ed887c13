// A running bot: the pipes to it, and a thread that supervises all its processes.
#pragma once

#include <sys/types.h>

#include <array>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "features/arena/bots/sandbox.hpp"
#include "player/support/errors.hpp"
#include "player/support/file_handle.hpp"

namespace connect4 {

/// The program exited or crashed, as opposed to being stopped at a limit.
class BotEnded : public Forfeit {
public:
    using Forfeit::Forfeit;
};

/// Starts a program, holds it to its limits, and in the end kills all that it has started.
class Supervisor {
public:
    struct Ending {
        std::string cause;
        bool byItself = false;
    };

    /// The program gets these descriptors as 0 to 3, and no others. Throws MachineFault.
    Supervisor(const Launch& launch, const std::array<int, 4>& descriptors);
    Supervisor(const Supervisor&) = delete;
    Supervisor& operator=(const Supervisor&) = delete;
    ~Supervisor();

    /// Stops or continues all its processes, if it is confined.
    void setPaused(bool paused);
    std::optional<Ending> ending();

private:
    void supervise();
    std::optional<Ending> check();
    std::optional<Ending> checkPaused(const std::vector<pid_t>& processes);
    void signalAll(int signal) const;

    bool confined_;
    int megabytes_;
    pid_t child_ = -1;

    std::mutex mutex_;
    std::condition_variable changed_;
    std::chrono::milliseconds interval_{1};
    bool paused_ = false;
    bool quitting_ = false;
    bool reaped_ = false;
    /// Processor time in clock ticks: at the last check in this pause, and used in all pauses.
    std::optional<long> lastTicks_;
    long ticksWhilePaused_ = 0;
    std::optional<Ending> ending_;
    std::thread thread_;
};

/// A program that we talk to in lines. Whatever it does wrong is thrown as a Forfeit.
class Process {
public:
    /// `onNote` gets each line of standard error, and each line of output that nobody took.
    Process(const Launch& launch, std::function<void(std::string_view)> onNote);

    /// Begins a turn: nothing that it printed before can be the answer.
    void send(std::string_view text);
    /// Whether it has read all that was sent.
    bool hasRead() const;
    /// The next line of its standard output, or nothing if there is none in that time.
    std::optional<std::string> nextLine(std::chrono::milliseconds wait);
    /// Ends a turn. It gets no processor time until the next send().
    void pause() { supervisor_->setPaused(true); }
    /// Hands all that it has printed so far to `onNote`, unfinished lines too.
    void flushNotes();

private:
    enum Stream : std::uint8_t { OUTPUT, ERRORS };

    /// Returns false if nothing came.
    bool receive(std::chrono::milliseconds wait);
    void readFrom(Stream stream);
    void endLine(Stream stream);

    std::function<void(std::string_view)> onNote_;
    /// We hold both ends, so that writing to a program that has gone raises no SIGPIPE.
    std::array<FileHandle, 2> input_;
    std::array<FileHandle, 2> streams_;
    FileHandle lifeline_;
    std::optional<Supervisor> supervisor_;

    /// Until it is set, what goes wrong is the sandbox's fault and not the bot's.
    bool started_ = false;
    std::string sandboxError_;
    std::array<std::string, 2> partLines_;
    std::deque<std::string> lines_;
    std::size_t bytesThisTurn_ = 0;
};

}  // namespace connect4
