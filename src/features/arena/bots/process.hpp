#pragma once

#include <array>
#include <chrono>
#include <deque>
#include <optional>
#include <string>
#include <string_view>

#include "features/arena/bots/keeper.hpp"
#include "player/support/file_handle.hpp"

namespace connect4 {

/// An outside program that we talk to in lines. Whatever goes wrong with it is thrown as a Forfeit.
class Process {
public:
    static constexpr std::size_t MAX_BYTES_PER_TURN = std::size_t{4} << 20;

    /// The launch's environment is added to ours.
    explicit Process(Launch launch);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    /// Returns once it and all that it started are gone.
    ~Process();

    /// Begins a turn: nothing that it printed before can be the answer.
    void send(std::string_view text);

    /// The next line of its standard output, or nothing if there is none in that time.
    std::optional<std::string> nextLine(std::chrono::milliseconds wait);

    /// The end of all that it has printed, on one line and safe to show.
    std::string lastWords() const;

private:
    enum Source : std::uint8_t { OUTPUT, ERRORS, KEEPER };

    /// Returns false if nothing came.
    bool receive(std::chrono::milliseconds wait);
    void readFrom(Source source);
    void takeOutput(std::string_view bytes);
    std::string describeEnding() const;

    int megabytes_;
    pid_t keeper_ = -1;
    FileHandle input_;
    /// Held open, so that writing to a program that has gone raises no SIGPIPE.
    FileHandle inputReader_;
    std::array<FileHandle, 3> sources_;
    std::optional<Ending> ending_;

    std::deque<std::string> lines_;
    std::string partLine_;
    std::string tail_;
    std::size_t bytesThisTurn_ = 0;
};

}  // namespace connect4
