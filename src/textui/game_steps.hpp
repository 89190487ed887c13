// Moving through a game. Where a person plays, undo and redo stop on that person's turns.
#pragma once

#include <string>

#include "textui/game.hpp"
#include "textui/terminal/action.hpp"

namespace connect4 {

bool hasHuman(const Game& game);
bool humanToMove(const Game& game);

/// Obeys UNDO, REDO, BACK or FORWARD. Returns why not if there is no move to step over.
std::optional<std::string> step(Game& game, Command command);

/// Whether the computer should wait for the person after this command, rather than move.
bool pausesAfter(const Game& game, Command command);

}  // namespace connect4
