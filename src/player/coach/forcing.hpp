#pragma once

#include <vector>

#include "board/board.hpp"

namespace connect4 {

/// A line that starts with `column` and wins with the mover's `moves`th disc, in which each of the
/// opponent's moves is a forced block. It holds both sides' moves, and is empty if there is none.
std::vector<int> forcingLine(const Board& board, int column, int moves);

}  // namespace connect4
