// What `move`, `solve` and `grade` share: reading a list of positions, and answering each in order.
#pragma once

#include <functional>

#include "features/formats/input.hpp"
#include "player/support/errors.hpp"

namespace connect4 {

struct ListItem {
    /// Its place in the list, from 1.
    std::size_t number = 0;
    /// The input's own name for it, such as a table's `id` column, as it was written. If the first
    /// position of a list has one they all do, and otherwise none does.
    std::optional<std::string> id{};
    /// As the program writes it. If it could not be read, the start of its text, safe to show.
    std::string name{};
};

struct ListedPosition : ListItem {
    /// It has no moves() if no game reaches it.
    const Board& board;
    const Claim& claim;
    /// Shows how its search is going, in place of the usual words, and in a log too if it is long.
    std::function<void(const std::string&, const SearchProgress&)> report;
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
    /// Sentences for standard error, each of which is said only once in a list.
    std::vector<std::string> notes{};
};

/// Several threads may call it at once. It throws BadInput, Forfeit or OutOfTime to refuse the
/// position.
using Answerer = std::function<Answer(const ListedPosition&, const SearchLimits&)>;

struct ListSettings {
    /// Whether a position that comes without a score is refused.
    bool expectScore = false;
    /// The line for a refused position, in place of `NAME ?`. Several threads may call it at once.
    std::function<std::string(const ListItem&)> lineOfRefusal{};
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
