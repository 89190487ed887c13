// What `move`, `solve` and `grade` share: reading a list of positions, and answering each in order.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>

#include "features/formats/input.hpp"
#include "player/support/errors.hpp"

namespace connect4 {

struct ListedPosition {
    const Board& board;
    /// As the program writes it. The board has no moves() if no game reaches it.
    std::string name;
    Claim claim;
    /// Its place in the list, from 1.
    std::size_t number = 0;
    /// Shows how its search is going, in place of the usual words, and in a log too if it is long.
    const std::function<void(const std::string&, const SearchProgress&)>& report;
    /// The input's own name for it, such as a table's `id` column, as it was written. If the first
    /// position of a list has one they all do, and otherwise none does.
    std::optional<std::string> id{};
};

struct RefusedPosition {
    /// Its name if it could be read, and otherwise the start of its text, safe to show.
    std::string name;
    std::string cause;
    std::size_t number = 0;
    std::optional<std::string> id{};
};

struct Answer {
    /// The line for standard output.
    std::string line{};
    /// For standard error.
    std::string remark{};
    bool failed = false;
    /// For a command that sums up in place of a line. It is called in the order of the list, by
    /// one thread at a time, before `line` is printed. Whatever it throws ends the list.
    std::function<void()> inTurn{};
};

/// Several threads may call it at once. It throws BadInput, Forfeit or OutOfTime to refuse the
/// position.
using Answerer = std::function<Answer(const ListedPosition&, const SearchLimits&)>;

struct ListSettings {
    /// Whether a position that comes without a score is refused.
    bool expectScore = false;
    /// Answers a refused position, whose cause goes to standard error in any case. Without this,
    /// the answer is `NAME ?`, or a JSON object under --json. Several threads may call it at once.
    std::function<Answer(const RefusedPosition&)> answerRefused{};
};

struct ListTally {
    std::size_t positions = 0;
    std::size_t failures = 0;

    int exitStatus() const { return failures == 0 ? 0 : EXIT_BAD_DATA; }
};

/// Takes positions from the arguments, the file or standard input, and answers each as soon as it
/// is complete. Those that are already waiting are spread over the threads, and one that comes
/// alone gets them all.
ListTally answerPositions(const InputFlags& input, const Options& options, const Console& console,
                          const SearchLimits& limits, const Answerer& answer,
                          const ListSettings& settings = {});

}  // namespace connect4
