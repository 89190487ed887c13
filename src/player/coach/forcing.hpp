#pragma once

#include <vector>

#include "board/board.hpp"

namespace connect4 {

/// A line that starts with `column` and wins with the mover's `moves`th disc, in which each of the
/// opponent's moves is a forced block. It holds both sides' moves, and is empty if there is none.
std::vector<int> forcingLine(const Board& board, int column, int moves);

/// The shortest such line that starts with one of `columns`.
std::vector<int> shortestForcingLine(const Board& board, const std::vector<int>& columns);

/// The shortest that the opponent would have if the side to move could pass.
std::vector<int> threatenedLine(const Board& board);

}  // namespace connect4
