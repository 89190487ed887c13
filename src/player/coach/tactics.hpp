// Threats, as the coach speaks of them. A *threat* is an empty square that would complete a line.
#pragma once

#include <vector>

#include "player/search/engine.hpp"

namespace connect4 {

/// All of a side's threats, from left to right and from the bottom up.
std::vector<Square> threatsOf(const Board& board, Side side);

/// Those that a disc could land on now.
std::vector<Square> playableThreatsOf(const Board& board, Side side);

/// Where the best move loses at once, they all do. It is then natural to block something.
int blockIfLost(const Board& board, int bestColumn, const Verdict& verdict);

/// A line that starts with `column` and wins with the mover's `moves`th disc, in which each of the
/// opponent's moves is a forced block. It holds both sides' moves, and is empty if there is none.
std::vector<int> forcingLine(const Board& board, int column, int moves);

}  // namespace connect4
