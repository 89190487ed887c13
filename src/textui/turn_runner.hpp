#pragma once

#include <functional>
#include <set>
#include <string>

#include "textui/context.hpp"
#include "textui/terminal/view.hpp"

namespace connect4 {

/// Runs a computer's turn in front of a person. The move is refereed, and the thinking happens
/// where the view can show its progress, cut it short and go on answering keys.
class TurnRunner {
public:
    TurnRunner(View& view, const Context& context) : view_(view), context_(context) {}

    /// Whether the player to move may run. A command that came from a file is shown to the person,
    /// who must agree to it once.
    bool mayRun(const Game& game);

    /// Throws Forfeit.
    Choice run(const Game& game, const std::function<int()>& suggestMove);

private:
    View& view_;
    const Context& context_;
    std::set<std::string> agreed_;
};

}  // namespace connect4
