#pragma once

#include "../player.hpp"

namespace connect4 {

/// Makes this program a bot that connect4 can seat as `exec:COMMAND`. It answers each position on
/// standard input with the player's move, and returns the status for main() to return. Whatever
/// the player prints goes to standard error, so it cannot be taken for an answer.
int runBot(Player& player);

}  // namespace connect4
