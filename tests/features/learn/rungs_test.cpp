#include "features/learn/course.hpp"

#include <set>

#include "features/learn/learner.hpp"
#include "features/learn/puzzle.hpp"
#include "player/search/threats.hpp"

TEST_CASE("Every rung is a win for Red with its number of discs") {
    const Engine engine;
    for (int rung = 0; rung < RUNG_COUNT; rung += rounds(5, 1)) {
        for (int seed = 0; seed < rounds(1, 20); ++seed) {
            const Board board = positionOnRung(rung, seed, engine);
            CAPTURE(movesOf(board));
            CHECK(board.discCount() == DISCS_ON_RUNG.at(rung));
            CHECK(engine.solveWeakly(board) == 1);
            NaiveGame::Memo memo;
            if (rung == 0) CHECK(NaiveGame({}, board.moves()).score(memo) > 0);
        }
    }
    CHECK(positionOnRung(RUNG_COUNT - 1, 1, engine).discCount() == 0);
    std::set<std::vector<int>> openings;
    for (int seed = 0; seed < 8; ++seed) {
        openings.insert(positionOnRung(RUNG_COUNT - 2, seed, engine).moves());
    }
    CHECK(openings.size() >= 4);
}

TEST_CASE("Outcomes and stubborn moves agree with trying every game") {
    const Engine engine({.hashMegabytes = 1});
    Dice dice(5, 0);
    for (int round = 0; round < rounds(25, 2000); ++round) {
        const Board board = quietPosition({}, 9, dice);
        CAPTURE(movesOf(board));
        const NaiveGame game({}, board.moves());
        NaiveGame::Memo memo;
        std::vector<int> best;
        for (const int column : centreFirstColumns(board)) {
            const int score = -NaiveGame({}, board.after(column).moves()).score(memo);
            CHECK(outcomeOfMove(board, column, engine) == outcomeOfScore(score));
            if (score == game.score(memo)) best.push_back(column);
        }
        const std::vector<int> blocks = game.winningColumns('R');
        CHECK(stubbornMoves(board, -game.score(memo), 0, engine) ==
              (blocks.empty() ? best : std::vector{blocks[0]}));
    }
}
