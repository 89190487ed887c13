#pragma once

#include <filesystem>
#include <string>

#include "textui/registry.hpp"

namespace connect4 {

/// Asks how a computer plays. The answers are remembered under names that begin with `prefix`.
PlayerSpec askForComputer(View& view, const Context& context, const Rules& rules,
                          const std::string& title, const std::string& prefix);

/// The person moves first.
GameStart gameAtLevel(int level, const Rules& rules, const Context& context);

/// When it was played and how it ended, and who played it.
Menu::Item describeStoredGame(const std::filesystem::path& path);

/// Goes on with the game or, if it is finished, opens it at its end. If the file cannot be read,
/// the person is told why.
Next openStoredGame(const std::filesystem::path& path, View& view, const Context& context);

/// Lists the games a page at a time, and opens the one that the person chooses.
Next askForStoredGame(View& view, const Context& context, const Rules& /*rules*/);

/// The main menu, and the questions that set up a game.
class SetupMenu {
public:
    SetupMenu(View& view, const Context& context);

    /// Returns a game to play, unless the person has gone back, quit, or done something else.
    Next ask();

    void setRules(const Rules& rules) { rules_ = rules; }

private:
    View& view_;
    const Context& context_;
    /// Those of the next game.
    Rules rules_;
};

}  // namespace connect4
