#pragma once

#include <optional>

#include "textui/activity.hpp"

namespace connect4 {

/// Asks the setup questions. Scripts pipe answers to them, so their order and numbers are fixed:
/// a new choice gets a letter, in FrontDoor.
class SetupMenu {
public:
    SetupMenu(View& view, const Context& context);

    /// Returns a game to play, unless the person has gone back, quit, or done something else.
    Next ask();

    void setRules(const Rules& rules) { rules_ = rules; }

private:
    Menu firstQuestion() const;
    Next follow(int entry);
    Next newGame(const PlayerSpec& red, const PlayerSpec& black) const;
    void askForRules();

    View& view_;
    const Context& context_;
    Rules rules_;
};

}  // namespace connect4
