#pragma once

#include <string>

#include "board/board.hpp"

namespace connect4 {

/// The same for positions with the same discs, in any order of moves, and for their mirror images.
std::string shapeOf(const Board& board);

bool isOwnMirrorImage(const Board& board);

}  // namespace connect4
