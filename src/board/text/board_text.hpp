// A Board as text. This is a header of its own, so that a program with its own operator<< is free
// to leave it out.
#pragma once

#include <iosfwd>
#include <string_view>

#include "../board.hpp"

namespace connect4 {

/// Rows of `R`, `B` and `.`, the top one first, over the columns' labels.
std::ostream& operator<<(std::ostream& out, const Board& board);

/// The board after moves as people write them, with columns from 1: `4453`, `4 4 5 3` or `start`.
/// Throws a std::runtime_error that names the move and the cause.
Board afterMoves(const Board& board, std::string_view moves);

}  // namespace connect4
