// What `move`, `solve` and `grade` share: reading positions, and answering each in order.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "player/support/errors.hpp"
#include "textui/options.hpp"
#include "textui/terminal/console.hpp"

namespace connect4 {

struct ListedPosition {
    const Board& board;
    /// As the program writes it. The board has no moves() if no game reaches it.
    std::string name;
    Claim claim;
    /// Its place in the list.
    std::size_t number = 0;
    /// Shows how its search is going, in place of the usual words, and in a log too if it is long.
    const std::function<void(const std::string&, const SearchProgress&)>& report;
};

struct Answer {
    /// The line for standard output.
    std::string line{};
    /// For standard error.
    std::string remark{};
    bool failed = false;
    /// For a command that sums up in place of a line. It is called in the order of the list, by
    /// one thread at a time, and whatever it throws ends the list.
    std::function<void()> inTurn{};
};

/// Several threads may call it at once. It throws BadInput, Forfeit or OutOfTime to refuse the
/// position.
using Answerer = std::function<Answer(const ListedPosition&, const SearchLimits&)>;

struct ListTally {
    std::size_t positions = 0;
    std::size_t failures = 0;

    int exitStatus() const { return failures == 0 ? 0 : EXIT_BAD_DATA; }
};

/// Whether a refused line has an answer on standard output, beside its cause on standard error.
enum class Refusals : std::uint8_t { ANSWERED, LEFT_OUT };

/// Takes positions from the arguments, the file or standard input. A line is answered as soon as
/// it arrives. Lines that are already waiting are spread over the threads, and a line that comes
/// alone gets them all.
ListTally answerPositions(const Options& options, const Console& console,
                          const SearchLimits& limits, const Answerer& answer,
                          Refusals refusals = Refusals::ANSWERED);

}  // namespace connect4
