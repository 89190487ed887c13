#include "features/formats/reading.hpp"

#include <bit>
#include <utility>

#include "features/formats/move_order.hpp"

namespace connect4 {
namespace {

Board::Grid gridOf(const Stacks& stacks, const Board& empty) {
    Board::Grid grid = empty.grid();
    for (int column = 0; column < empty.rules().columns(); ++column) {
        for (int row = 0; row < stacks[column].height; ++row) {
            grid[row][column] =
                empty.player((stacks[column].red >> row & 1) != 0 ? Side::RED : Side::BLACK);
        }
    }
    return grid;
}

/// Nothing if the game is won before its last move.
std::optional<Board> replayed(Board board, const std::vector<int>& moves) {
    for (const int column : moves) {
        if (board.isOver()) return std::nullopt;
        board.drop(column);
    }
    return board;
}

/// A game of a board that is won must end with the disc that won it.
std::optional<Board> gameEndingInWin(const Stacks& stacks, const Board& won, const Board& empty,
                                     Side first) {
    for (const Square square : won.winningSquares()) {
        Stacks before = stacks;
        Stack& stack = before[square.column];
        if (--stack.height != square.row) continue;
        stack.red &= ~(1U << square.row);
        MoveOrder order = findMoveOrder(before, empty.rules().columns(), first);
        order.moves.push_back(square.column);
        if (std::optional<Board> game = order.found() ? replayed(empty, order.moves) : std::nullopt)
            return game;
    }
    return std::nullopt;
}

}  // namespace

int redsLead(const Stacks& stacks) {
    int lead = 0;
    for (const Stack& stack : stacks) lead += 2 * std::popcount(stack.red) - stack.height;
    return lead;
}

Reading readStacks(const Stacks& stacks, const Rules& rules, Side mover) {
    const Board empty = analysisBoard(rules);
    const int columns = rules.columns();
    const int lead = redsLead(stacks);
    const Side first = lead == 0 ? mover : opponentOf(mover);
    const bool countsFit = lead == 0 || lead == (mover == Side::BLACK ? 1 : -1);

    const MoveOrder order = countsFit ? findMoveOrder(stacks, columns, first) : MoveOrder{};
    std::optional<Board> game = order.found() ? replayed(empty, order.moves) : std::nullopt;
    if (game && first == Side::RED) return {.board = std::move(*game), .movesAreInferred = true};

    // A Board checks the counts and the lines, and says what is wrong with them.
    const auto drawn = fromInput<Board>(empty.player(Side::RED), empty.player(Side::BLACK),
                                        gridOf(stacks, empty), mover, empty.rules());
    if (!game && drawn.winner()) game = gameEndingInWin(stacks, drawn, empty, first);
    Reading reading{.board = game.value_or(drawn), .movesAreInferred = game.has_value()};
    if (!game) {
        const std::string games = "game with " + nameOf(first) + " first";
        reading.remark = order.search == MoveOrder::Search::GAVE_UP
                             ? "the search for a " + games + " that reaches this board was given up"
                             : "no " + games + " reaches this board";
    } else if (first == Side::BLACK) {
        reading.asDrawn = drawn;
    }
    return reading;
}

Reading withMoveOrder(const Board& board) {
    const bool redBegan = (board.discCount() % 2 == 0) == (board.sideToMove() == Side::RED);
    if (redBegan && hasAllMoves(board)) return {board};
    Stacks stacks{};
    for (int column = 0; column < board.rules().columns(); ++column) {
        Stack& stack = stacks.at(column);
        for (; stack.height < board.height(column); ++stack.height) {
            if (board.sideAt({column, stack.height}) == Side::RED) stack.red |= 1U << stack.height;
        }
    }
    return readStacks(stacks, board.rules(), board.sideToMove());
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
