// The words for a game's state and for what the engine finds. A verdict is for the side to move on
// the board given.
#pragma once

#include <string>
#include <vector>

#include "board/text/notation.hpp"
#include "textui/game.hpp"
#include "textui/text.hpp"

namespace connect4 {

/// "depth 14, 2.1 s".
std::string describeProgress(const SearchProgress& progress);

/// "Red wins in 12 moves", "draw", or an estimate that says it is one.
std::string describeVerdict(const Board& board, const Verdict& verdict);

/// "Level 3", "Minimax, depth 4", or its own name.
std::string describePlayer(const PlayerSpec& player);

/// "Red to move", or the result line.
std::string describeStatus(const GameRecord& game);

/// "with hints and undos", or nothing if the game had no help.
std::string describeHelp(const GameRecord& game);

/// "4 4 5 3".
std::string describeLine(const std::vector<int>& line, const Notation& notation);

/// Empty, unless the computer had to move before it was ready.
std::string describeShortfall(const Choice& choice);

}  // namespace connect4
