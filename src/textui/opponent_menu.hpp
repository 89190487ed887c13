// The menu's questions about a computer player.
#pragma once

#include <string>

#include "textui/activity.hpp"

namespace connect4 {

/// Asks each in turn. Cancelling one goes back to the one before, and cancelling the first throws
/// Interrupted.
void askInOrder(const std::vector<std::function<void()>>& questions);

/// Returns the number that the person sees, and makes it the default for next time.
int chooseAndRemember(View& view, Settings& settings, const std::string& name, Menu menu,
                      int fallback);

/// Asks how a computer plays. The answers are remembered under names that begin with `prefix`.
PlayerSpec askForComputer(View& view, Settings& settings, const Rules& rules,
                          const std::string& title, const std::string& prefix);

/// The person moves first.
GameStart gameAtLevel(int level, const Rules& rules, const Context& context);

}  // namespace connect4
