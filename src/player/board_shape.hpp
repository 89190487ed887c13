#pragma once

#include <algorithm>
#include <string>

#include "board/board.hpp"

namespace connect4 {

inline std::string discsByColumn(const Board& board, bool fromTheRight) {
    const int columns = board.rules().columns();
    std::string text;
    for (int i = 0; i < columns; ++i) {
        const int column = fromTheRight ? columns - 1 - i : i;
        for (int row = 0; row < board.height(column); ++row) {
            text += board.sideAt({column, row}) == Side::RED ? 'R' : 'B';
        }
        text += '/';
    }
    return text;
}

/// The same for positions with the same discs, in any order of moves, and for their mirror images.
inline std::string shapeOf(const Board& board) {
    return std::min(discsByColumn(board, false), discsByColumn(board, true));
}

inline bool isOwnMirrorImage(const Board& board) {
    return discsByColumn(board, false) == discsByColumn(board, true);
}

}  // namespace connect4
