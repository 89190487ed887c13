// What people are told when their game is over.
#pragma once

#include "textui/context.hpp"
#include "textui/scoreboard.hpp"
#include "textui/terminal/view.hpp"

namespace connect4 {

/// Only the headline, which needs no search.
Ending endingOf(const GameRecord& game, const Scoreboard& scoreboard);

/// Adds a brief review, and a line on how the game went. A request may interrupt it.
void sumUp(Ending& ending, const GameRecord& game, View& view, const Context& context);

}  // namespace connect4
