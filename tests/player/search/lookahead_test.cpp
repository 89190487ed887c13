#include "player/search/bits/position.hpp"
#include "player/search/engine.hpp"
#include "player/search/minimax.hpp"
#include "support/boards.hpp"
#include "support/catch.hpp"

using namespace connect4::search;

namespace {

/// The evaluation as docs/how-the-computer-thinks.md states it, worked out on the grid.
int pointsOnGrid(const Board& board, Side side) {
    const Rules& rules = board.rules();
    int points = 0;
    for (const Line& line : board.winningLines().all()) {
        const auto count = [&](Side owner) {
            return std::ranges::count_if(
                line, [&](Square square) { return board.sideAt(square) == owner; });
        };
        if (count(side) >= 2 && count(opponentOf(side)) == 0) points += 4;
    }
    const bool movesLast = (rules.squares() % 2 == 1) == (side == Side::RED);
    for (int column = 0; column < rules.columns(); ++column) {
        for (int row = 0; row < rules.rows(); ++row) {
            const std::optional<Side> owner = board.sideAt({column, row});
            if (owner == side && std::abs(2 * column + 1 - rules.columns()) <= 1) points += 5;
            if (owner || !board.wouldWin(side, {column, row})) continue;
            points += ((rules.rows() - row) % 2 == 1) == movesLast ? 26 : 10;
        }
    }
    return points;
}

Choice plainChoice(const Board& board, int depth, Pruning pruning) {
    MinimaxTrace trace;
    return plainMinimax(board, depth, pruning, trace);
}

auto partsOf(const Choice& choice) {
    return std::tuple(choice.column, choice.verdict.score, choice.verdict.estimate,
                      choice.verdict.depth, choice.cutShort);
}

}  // namespace

TEST_CASE("The bitboard agrees with the grid under every rule set") {
    Dice dice(6, 0);
    for (const Rules& rules : everyRuleSet()) {
        const Board board = randomPosition(rules, dice);
        INFO(movesOf(board));
        const Side mover = board.sideToMove();
        withGeometry(rules, [&](const auto& geo) {
            const auto position = positionOf(geo, board);
            std::vector<int> mirrored = board.moves();
            for (int& column : mirrored) column = rules.columns() - 1 - column;
            REQUIRE((symmetricKeyOf(geo, position) ==
                     symmetricKeyOf(geo, positionOf(geo, analysisBoard(rules, mirrored)))));
            for (int column = 0; column < rules.columns(); ++column) {
                const auto move = moveIn(geo, position, column);
                REQUIRE((move != 0) == board.isLegal(column));
                const bool wins = move != 0 && board.after(column).winner();
                REQUIRE(((winningMoves(geo, position) & move) != 0) == wins);
            }
        });
        const Analysis analysis = Engine().estimate(board, 1);
        for (const int column : board.legalColumns()) {
            const Board next = board.after(column);
            if (next.isOver()) continue;
            REQUIRE(analysis[column]->estimate ==
                    pointsOnGrid(next, mover) - pointsOnGrid(next, opponentOf(mover)));
        }
    }
}

TEST_CASE("The engine finds the move and the value of plain minimax, pruned or not", "[long]") {
    Dice dice(7, 0);
    const Engine engine;
    for (const Rules& rules : SOME_RULES) {
        for (int round = 0; round < rounds(30, 300); ++round) {
            const Board board = round % 3 == 0
                                    ? randomPosition(rules, dice)
                                    : quietPosition(rules, rules.squares() - dice.below(16), dice);
            const int depth = 1 + dice.below(rules.columns() > 7 ? 4 : 5);
            INFO(movesOf(board) << " at depth " << depth);
            const Choice choice = engine.lookAhead(board, depth);
            REQUIRE(partsOf(choice) == partsOf(plainChoice(board, depth, Pruning::ALPHA_BETA)));
            if (depth < 4)
                REQUIRE(partsOf(choice) == partsOf(plainChoice(board, depth, Pruning::NONE)));

            const Analysis analysis = engine.estimate(board, depth);
            REQUIRE(analysis[choice.column]->merit() == choice.verdict.merit());
            for (const int column : board.legalColumns()) {
                const Board next = board.after(column);
                if (!next.isOver() && depth > 1) {
                    REQUIRE(analysis[column]->merit() ==
                            -plainChoice(next, depth - 1, Pruning::ALPHA_BETA).verdict.merit());
                }
            }
        }
    }
}

TEST_CASE("What the depth-limited search calls proven is the exact score") {
    Dice dice(8, 0);
    const Engine engine({.hashMegabytes = 4});
    int proven = 0;
    for (int round = 0; round < 150; ++round) {
        const Board board = quietPosition({}, 8 + dice.below(16), dice);
        const std::optional<int> score = engine.lookAhead(board, 10).verdict.score;
        if (!score) continue;
        ++proven;
        REQUIRE(score == engine.solve(board));
    }
    CHECK(proven > 30);
}
