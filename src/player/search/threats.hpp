// What can be seen on a Board with no search. A *threat* is an empty square that would complete a
// line.
#pragma once

#include <optional>
#include <vector>

#include "player/search/engine.hpp"

namespace connect4 {

/// All of a side's threats, from left to right and from the bottom up.
std::vector<Square> threatsOf(const Board& board, Side side);

/// Those that a disc could land on now.
std::vector<Square> playableThreatsOf(const Board& board, Side side);

/// Whether the side gets this row if the board fills up with each disc answered on top.
bool rowFallsTo(const Board& board, Side side, int row);

/// In the centre column, or the two of them.
int centreDiscsOf(const Board& board, Side side);

/// The first of these columns in which the side to move stops a win.
std::optional<int> firstBlockAmong(const Board& board, const std::vector<int>& columns);

/// Where the best move loses at once, they all do. It is then natural to block something.
int blockIfLost(const Board& board, int bestColumn, const Verdict& verdict);

/// The column of a given rank when counting outwards from the centre: 3 2 4 1 5 0 6 on 7x6.
constexpr int centreFirst(int columns, int rank) {
    return columns / 2 + (rank % 2 == 0 ? rank / 2 : -(rank + 1) / 2);
}

/// The legal columns in that order.
std::vector<int> centreFirstColumns(const Board& board);

}  // namespace connect4
