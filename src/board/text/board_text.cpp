#include "board/text/board_text.hpp"

#include <ostream>

#include "board/text/notation.hpp"

namespace connect4 {

std::ostream& operator<<(std::ostream& out, const Board& board) {
    const int columns = board.rules().columns();
    const auto endOf = [&](int column) { return column + 1 < columns ? ' ' : '\n'; };
    for (int row = board.rules().rows() - 1; row >= 0; --row) {
        for (int column = 0; column < columns; ++column) {
            const std::optional<Side> side = board.sideAt({column, row});
            out << (side ? nameOf(*side).front() : '.') << endOf(column);
        }
    }
    for (int column = 0; column < columns; ++column) {
        out << Notation(board.rules()).column(column) << endOf(column);
    }
    return out;
}

Board afterMoves(const Board& board, std::string_view moves) {
    return Notation(board.rules()).play(board, moves);
}

}  // namespace connect4
