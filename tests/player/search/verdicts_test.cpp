#include "player/search/verdicts.hpp"

#include "player/minimax_player.hpp"
#include "support/boards.hpp"
#include "support/catch.hpp"

TEST_CASE("With some columns unsolved, a position has its true score or none") {
    Dice dice(21, 0);
    const Engine engine({.hashMegabytes = 8});
    int proven = 0;
    int unproven = 0;
    for (int round = 0; round < 300; ++round) {
        const Board board = quietPosition({}, 14 + dice.below(8), dice);
        const Analysis exact = engine.analyze(board);
        Analysis mixed = engine.estimate(board, 1 + dice.below(8));
        for (const int column : board.legalColumns()) {
            if (dice.below(2) == 0) mixed[column] = exact[column];
        }
        const std::optional<int> score = verdictOnPosition(board, mixed).score;
        INFO(movesOf(board));
        if (score) REQUIRE(score == engine.solve(board));
        if (countUnsolved(mixed) > 0) ++(score ? proven : unproven);
    }
    CHECK(proven > 20);
    CHECK(unproven > 20);
}

TEST_CASE("A score within a range is the exact score, clamped") {
    const Board board = boardAfter("226744515337");
    const Engine engine({.hashMegabytes = 8, .useBook = false});
    CHECK(engine.solveWithin(board, 9, 30) == 9);
    CHECK(engine.solveWithin(board, 5, 8) == 7);
    CHECK(engine.solveWithin(board, -3, 2) == 2);
    CHECK(engine.countingApart().nodes() == 0);
    CHECK(engine.nodes() > 0);
}
