#pragma once

#include <vector>

#include "board/board.hpp"

namespace connect4 {

/// The shortest win that starts with one of `columns`, in which each of the opponent's moves is a
/// forced block. It holds both sides' moves, and is empty if none was found.
std::vector<int> shortestForcingLine(const Board& board, const std::vector<int>& columns);

/// The shortest that the opponent would have if the side to move could pass.
std::vector<int> threatenedLine(const Board& board);

/// Whether the side to move has such a win in any column.
bool hasForcingWin(const Board& board);

}  // namespace connect4
