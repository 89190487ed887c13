#include "features/formats/reading.hpp"

#include "textui/text.hpp"

namespace connect4 {

std::optional<Side> sideNamed(std::string_view name) {
    const std::string lower = lowerCase(name);
    for (const std::string_view red : {"red", "r", "x", "1"}) {
        if (lower == red) return Side::RED;
    }
    for (const std::string_view black : {"black", "b", "o", "yellow", "y", "blue", "2", "-1"}) {
        if (lower == black) return Side::BLACK;
    }
    return std::nullopt;
}

std::string nameOfPosition(const Board& board, bool zeroBased) {
    const Rules& rules = board.rules();
    if (hasAllMoves(board)) return Notation(rules, zeroBased).moves(board.moves());
    // Red stands for whoever began, so that the counts show the side to move.
    const Side began =
        board.discCount() % 2 == 0 ? board.sideToMove() : opponentOf(board.sideToMove());
    std::string rows;
    for (int row = rules.rows() - 1; row >= 0; --row) {
        for (int column = 0; column < rules.columns(); ++column) {
            const std::optional<Side> side = board.sideAt({column, row});
            const char disc = side == began ? 'R' : 'B';
            rows += side ? disc : '.';
        }
        if (row > 0) rows += '/';
    }
    return rows;
}

}  // namespace connect4
