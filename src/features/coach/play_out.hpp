// "Play it out": a person carries out a plan against varied defences, or tries to beat it.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "features/coach/reasons/explain.hpp"
#include "textui/activity.hpp"

namespace connect4 {

namespace actions::coach {
inline constexpr Action PLAY_OUT{"out", 'o', "play it out",
                                 "carry out the plan, or try to beat it"};
}  // namespace actions::coach

/// What a plan says at one of its turns.
struct Guidance {
    /// At least one column. The computer plays the first.
    std::vector<int> allowed;
    /// New words and marks, if those on the board no longer serve.
    std::optional<Annotation> annotation{};
};

struct PlayOut {
    /// Either side may be to move.
    Board board;
    /// The side that follows the plan, which the person plays at first.
    Side planner = Side::RED;
    Annotation annotation{};
    /// Called once for each of the planner's turns. Each game gets a fresh copy.
    std::function<Guidance(const Board&, const SearchLimits&)> guide{};
    std::string title = "Play it out";
    /// Called when the person has carried the plan to the end, with the number of their moves that
    /// it refused. It returns a sentence to show. If it is set, Enter then closes the screen.
    std::function<std::string(int slips)> onCarriedOut{};
};

Next playOut(const PlayOut& start, View& view, const Context& context);

/// Whether a reason has a proven win or draw that takes more than its one move.
bool canPlayOut(const Reason& reason);

/// The coach's plan: a new reason at each turn, until a method starts.
PlayOut planOf(const Board& board, const Reason& reason, const Context& context);

}  // namespace connect4
