#include <map>

#include "features/formats/reading.hpp"
#include "support/boards.hpp"
#include "support/catch.hpp"

namespace {

Board boardOf(const Board::Grid& grid, const Board& like) {
    return {like.player(Side::RED), like.player(Side::BLACK), grid, like.sideToMove(),
            like.rules()};
}

/// Tries every order.
bool anyOrderFits(const Board& sofar, const Board& goal) {
    const auto leadsThere = [&](int column) {
        return goal.sideAt({column, sofar.height(column)}) == sofar.sideToMove() &&
               anyOrderFits(sofar.after(column), goal);
    };
    return sofar.grid() == goal.grid() || std::ranges::any_of(sofar.legalColumns(), leadsThere);
}

}  // namespace

TEST_CASE("The discs of any game are put back in an order, on every size of board") {
    Dice dice(30, 0);
    for (const Rules& rules : everyRuleSet()) {
        for (int round = 0; round < rounds(3, 300); ++round) {
            // A player who keeps to one column, and seldom takes a win, makes hard boards.
            Board game = analysisBoard(rules);
            std::array<int, 2> favourite{};
            const int loyalty = dice.below(100);
            const int discs = dice.below(rules.squares() + 1);
            while (game.discCount() < discs && !game.isOver()) {
                int& column = favourite.at(indexOf(game.sideToMove()));
                if (!game.isLegal(column) || dice.below(100) >= loyalty)
                    column = dice.pick(game.legalColumns());
                game.drop(column);
                if (game.winner() && dice.below(1000) > 0) game.undo();
            }
            INFO(movesOf(game));
            const Reading read = withMoveOrder(boardOf(game.grid(), game));
            REQUIRE(analysisBoard(rules, read.board.moves()).grid() == game.grid());
        }
    }
}

TEST_CASE("A board is called unreachable just when no order fits") {
    Dice dice(31, 0);
    const Rules rules(4, 9, 6);
    std::map<bool, int> seen;
    for (int round = 0; round < 3000; ++round) {
        // With so few discs, nobody has six in a row.
        Board game = analysisBoard(rules);
        for (int discs = 2 + dice.below(9); discs > 0; --discs)
            game.drop(dice.pick(game.legalColumns()));
        Board::Grid grid = game.grid();
        for (int column = 0; column < rules.columns(); ++column) {
            if (game.height(column) > 1 && dice.below(2) == 0)
                std::swap(grid[0][column], grid[game.height(column) - 1][column]);
        }
        const Board board = boardOf(grid, game);
        const bool fits = anyOrderFits(analysisBoard(rules), board);
        const Reading read = withMoveOrder(board);
        REQUIRE(hasAllMoves(read.board) == fits);
        REQUIRE(read.isUnreachable == !fits);
        ++seen[fits];
    }
    CHECK(seen[true] > 100);
    CHECK(seen[false] > 100);
}
