// What can be seen on a Board with no search. A *threat* is an empty square that would complete a
// line.
#pragma once

#include <optional>
#include <vector>

#include "player/search/engine.hpp"

namespace connect4 {

/// All of a side's threats, from left to right and from the bottom up.
inline std::vector<Square> threatsOf(const Board& board, Side side) {
    std::vector<Square> threats;
    for (int column = 0; column < board.rules().columns(); ++column) {
        for (int row = board.height(column); row < board.rules().rows(); ++row) {
            if (board.wouldWin(side, {column, row})) threats.push_back({column, row});
        }
    }
    return threats;
}

/// Those that a disc could land on now.
inline std::vector<Square> playableThreatsOf(const Board& board, Side side) {
    std::vector<Square> threats = threatsOf(board, side);
    std::erase_if(threats,
                  [&](Square threat) { return threat.row != board.height(threat.column); });
    return threats;
}

/// Whether the side gets this row if the board fills up with each disc answered on top.
inline bool rowFallsTo(const Board& board, Side side, int row) {
    const bool movesLast = (board.emptySquares() % 2 != 0) == (side == board.sideToMove());
    return ((board.rules().rows() - 1 - row) % 2 == 0) == movesLast;
}

/// The first of these columns in which the side to move stops a win.
inline std::optional<int> firstBlockAmong(const Board& board, const std::vector<int>& columns) {
    const Side opponent = opponentOf(board.sideToMove());
    for (const int column : columns) {
        if (board.wouldWin(opponent, {column, board.height(column)})) return column;
    }
    return std::nullopt;
}

/// If even the best move loses at once, returns a block instead, as a person would play.
inline int blockIfLost(const Board& board, int bestColumn, const Verdict& verdict) {
    if (verdict.score != -winScore(board.emptySquares() - 1)) return bestColumn;
    return firstBlockAmong(board, board.legalColumns()).value_or(bestColumn);
}

/// The column of a given rank when counting outwards from the centre: 3 2 4 1 5 0 6 on 7x6.
constexpr int centreFirst(int columns, int rank) {
    return columns / 2 + (rank % 2 == 0 ? rank / 2 : -(rank + 1) / 2);
}

/// The legal columns in that order.
inline std::vector<int> centreFirstColumns(const Board& board) {
    std::vector<int> columns;
    for (int rank = 0; rank < board.rules().columns(); ++rank) {
        const int column = centreFirst(board.rules().columns(), rank);
        if (board.isLegal(column)) columns.push_back(column);
    }
    return columns;
}

}  // namespace connect4
