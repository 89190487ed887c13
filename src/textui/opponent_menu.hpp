#pragma once

#include "textui/activity.hpp"

namespace connect4 {

/// Returns the number that the person sees, and makes it the default for next time.
int chooseAndRemember(View& view, Preferences& preferences, const std::string& name, Menu menu,
                      int fallback);

/// Asks how a computer plays. The answers are remembered under names that begin with `prefix`.
PlayerSpec askForComputer(View& view, Preferences& preferences, const Rules& rules,
                          const std::string& title, const std::string& prefix);

/// The person moves first.
GameStart gameAtLevel(int level, const Rules& rules, const Context& context);

/// Asks for two computers, plays a match between them and says how it went.
void watchMatch(View& view, const Context& context, const Rules& rules);

}  // namespace connect4
