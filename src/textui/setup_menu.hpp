#pragma once

#include <vector>

#include "textui/registry.hpp"

namespace connect4 {

/// The main menu, and the questions that set up a game.
class SetupMenu {
public:
    SetupMenu(View& view, const Context& context);

    /// Returns a game to play, unless the person has gone back, quit, or done something else.
    Next ask();

    void setRules(const Rules& rules) { rules_ = rules; }

private:
    std::vector<MenuEntry> entries();
    MenuEntry suggestion() const;

    Next humanAgainstComputer();
    Next computerAgainstComputer();
    Next askForRules();
    Next newGame(const PlayerSpec& red, const PlayerSpec& black) const;

    View& view_;
    const Context& context_;
    Settings& settings_ = *context_.settings;
    /// Those of the next game.
    Rules rules_;
};

}  // namespace connect4
