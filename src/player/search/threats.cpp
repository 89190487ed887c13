#include "player/search/threats.hpp"

namespace connect4 {

std::vector<Square> threatsOf(const Board& board, Side side) {
    std::vector<Square> threats;
    for (int column = 0; column < board.rules().columns(); ++column) {
        for (int row = board.height(column); row < board.rules().rows(); ++row) {
            if (board.wouldWin(side, {column, row})) threats.push_back({column, row});
        }
    }
    return threats;
}

std::vector<Square> playableThreatsOf(const Board& board, Side side) {
    std::vector<Square> threats = threatsOf(board, side);
    std::erase_if(threats,
                  [&](Square threat) { return threat.row != board.height(threat.column); });
    return threats;
}

bool rowFallsTo(const Board& board, Side side, int row) {
    const bool movesLast = (board.emptySquares() % 2 != 0) == (side == board.sideToMove());
    return ((board.rules().rows() - 1 - row) % 2 == 0) == movesLast;
}

int centreDiscsOf(const Board& board, Side side) {
    const int columns = board.rules().columns();
    int discs = 0;
    for (int column = (columns - 1) / 2; column <= columns / 2; ++column) {
        for (const auto& row : board.grid())
            discs += static_cast<int>(row[column] == board.player(side));
    }
    return discs;
}

std::optional<int> firstBlockAmong(const Board& board, const std::vector<int>& columns) {
    const Side opponent = opponentOf(board.sideToMove());
    for (const int column : columns) {
        if (board.wouldWin(opponent, {column, board.height(column)})) return column;
    }
    return std::nullopt;
}

int blockIfLost(const Board& board, int bestColumn, const Verdict& verdict) {
    if (verdict.score != -winScore(board.emptySquares() - 1)) return bestColumn;
    return firstBlockAmong(board, board.legalColumns()).value_or(bestColumn);
}

std::vector<int> centreFirstColumns(const Board& board) {
    std::vector<int> columns;
    for (int rank = 0; rank < board.rules().columns(); ++rank) {
        const int column = centreFirst(board.rules().columns(), rank);
        if (board.isLegal(column)) columns.push_back(column);
    }
    return columns;
}

}  // namespace connect4
