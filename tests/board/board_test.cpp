#include <unordered_set>

#include "support/boards.hpp"
#include "support/catch.hpp"

namespace {

/// Rows from the top, as they would be drawn.
Board fromPicture(const std::vector<std::string>& picture, Side toMove) {
    const Board empty = analysisBoard();
    Board::Grid grid = empty.grid();
    for (std::size_t row = 0; row < picture.size(); ++row) {
        for (int column = 0; column < NUM_COLUMNS; ++column) {
            const char disc = picture[picture.size() - 1 - row][column];
            if (disc != '.') {
                grid[row][column] = empty.player(disc == 'R' ? Side::RED : Side::BLACK);
            }
        }
    }
    return {empty.player(Side::RED), empty.player(Side::BLACK), grid, toMove};
}

char letterOf(std::optional<Side> side) {
    return side ? nameOf(*side).front() : '.';
}

std::string cellsOf(const Board& board) {
    std::string cells;
    for (int square = 0; square < board.rules().squares(); ++square) {
        cells +=
            letterOf(board.sideAt({square / board.rules().rows(), square % board.rules().rows()}));
    }
    return cells;
}

std::string cellsOf(const NaiveGame& game, const Rules& rules) {
    std::string cells;
    for (int square = 0; square < rules.squares(); ++square) {
        cells += game.at(square / rules.rows(), square % rules.rows());
    }
    return cells;
}

}  // namespace

TEST_CASE("Rules refuse what cannot be played") {
    CHECK_THROWS_WITH(Rules(3, 6), has("columns must be from 4 to 12"));
    CHECK_THROWS_WITH(Rules(7, 10), has("rows must be from 4 to 9"));
    CHECK_THROWS_WITH(Rules(7, 6, 2), has("connect must be from 3 to 6"));
    CHECK_THROWS_WITH(Rules(4, 4, 5), has("does not fit"));
}

TEST_CASE("The table holds as many lines as the formula gives") {
    CHECK(WinningLines(Rules{}).all().size() == 69);
    for (const Rules& rules : everyRuleSet()) {
        const int across = std::max(0, rules.columns() - rules.toConnect() + 1);
        const int upwards = std::max(0, rules.rows() - rules.toConnect() + 1);
        const int expected = across * rules.rows() + upwards * rules.columns() +
                             (rules.diagonals() ? 2 * across * upwards : 0);
        REQUIRE(std::ssize(WinningLines(rules).all()) == expected);
    }
}

TEST_CASE("Endings that other programs get wrong") {
    CHECK(boardAfter("211131416572345677654327654322345677654321").winner() == Side::BLACK);
    CHECK(boardAfter(DRAWN_GAME).isOver());
    CHECK_FALSE(boardAfter(DRAWN_GAME).winner());
    CHECK(boardAfter("76654554414").winner() == Side::RED);
    CHECK_FALSE(boardAfter("76654554414", {7, 6, 4, false}).isOver());
    CHECK(boardAfter("112244553").winningSquares() ==
          std::vector<Square>{{0, 0}, {1, 0}, {2, 0}, {3, 0}, {4, 0}});
}

TEST_CASE("An illegal drop leaves the board as it was") {
    Board board = boardAfter("111111");
    CHECK_THROWS_WITH(board.drop(0), has("full"));
    CHECK_THROWS_WITH(board.drop(7), has("off the board"));
    CHECK_THROWS_WITH(board.drop(-1), has("off the board"));
    CHECK(board.grid() == boardAfter("111111").grid());
    CHECK(board.sideToMove() == Side::RED);
    CHECK_THROWS_WITH(boardAfter("1212121").drop(3), has("over"));
    CHECK_THROWS_WITH(analysisBoard().undo(), has("nothing to undo"));
}

TEST_CASE("A board is built from a grid only if the grid could occur") {
    CHECK(fromPicture({"...B...", "..BRR.."}, Side::RED).grid() == boardAfter("4453").grid());
    CHECK(fromPicture({"BBB....", "RRRR..."}, Side::BLACK).winner() == Side::RED);
    CHECK_THROWS_WITH(fromPicture({"B......", "...R..."}, Side::RED), has("floating"));
    CHECK_THROWS_WITH(fromPicture({"RRR...B"}, Side::BLACK), has("impossible counts"));
    CHECK_THROWS_WITH(fromPicture({"...R..."}, Side::RED), has("cannot be Red's move"));
    CHECK_THROWS_WITH(fromPicture({"BBBB...", "RRRR..."}, Side::RED), has("two winners"));
    CHECK_THROWS_WITH(fromPicture({"BBB....", "RRRR..B"}, Side::RED), has("after Red won"));
}

TEST_CASE("Seeded games under every rule set agree with a naive referee", "[stress]") {
    const std::vector<Rules> all = everyRuleSet();
    for (int number = 0; number < rounds(1000, 10000); ++number) {
        const Rules& rules = all[number % all.size()];
        Dice dice(1, number);
        Board board = analysisBoard(rules);
        NaiveGame naive(rules);
        bool agreed = true;
        while (agreed && !naive.isOver()) {
            const int column = dice.below(rules.columns());
            agreed = board.isLegal(column) == !naive.isFull(column);
            if (naive.isFull(column)) continue;
            board.drop(column);
            naive.drop(column);
            agreed = agreed && board.isOver() == naive.isOver() &&
                     letterOf(board.winner()) == naive.winner();
        }
        INFO(movesOf(board));
        REQUIRE(agreed);
        REQUIRE(cellsOf(board) == cellsOf(naive, rules));
    }
}

TEST_CASE("Undo restores the board") {
    Dice dice(2, 0);
    for (const Rules& rules : SOME_RULES) {
        Board board = analysisBoard(rules);
        std::vector<Board> history;
        while (!board.isOver()) {
            history.push_back(board);
            board.drop(dice.pick(board.legalColumns()));
        }
        for (; !history.empty(); history.pop_back()) {
            board.undo();
            REQUIRE(board.grid() == history.back().grid());
            REQUIRE(board.sideToMove() == history.back().sideToMove());
            REQUIRE(board.legalColumns() == history.back().legalColumns());
        }
    }
}

TEST_CASE("The number of positions is as published", "[long]") {
    // All positions, and those already over (Markus Böck, Connect4-Strong-Solver).
    const std::vector<std::pair<std::size_t, int>> published{
        {7, 0}, {49, 0}, {238, 0}, {1120, 0}, {4263, 0}, {16422, 0}, {54859, 728}, {184275, 1892}};
    std::vector<std::unordered_set<std::string>> seen(published.size());
    std::vector<int> over(published.size());
    Board board = analysisBoard();
    const auto visit = [&](const auto& self, std::size_t discs) -> void {
        for (const int column : board.legalColumns()) {
            board.drop(column);
            if (seen[discs].insert(cellsOf(board)).second) {
                over[discs] += board.isOver() ? 1 : 0;
                if (discs + 1 < published.size()) self(self, discs + 1);
            }
            board.undo();
        }
    };
    visit(visit, 0);
    for (std::size_t i = 0; i < published.size(); ++i) {
        CHECK(std::pair(seen[i].size(), over[i]) == published[i]);
    }
}
