#include "player/search/estimator.hpp"

#include "player/search/threats.hpp"
#include "player/search/verdicts.hpp"
#include "support/boards.hpp"
#include "support/catch.hpp"

using namespace connect4::search;

namespace {

constexpr std::size_t SMALL_PLAY_TABLE = std::size_t{256} << 10;

Ranking rankTo(int depth, Estimator& estimator, const Board& board, bool everyValue = false,
               int threads = 1) {
    Watch watch({.threads = threads});
    return estimator.rank(board, {centreFirstColumns(board), everyValue, depth}, watch);
}

}  // namespace

TEST_CASE("A win or loss that the estimator sees is real, on one thread or two") {
    Dice dice(43, 0);
    int seen = 0;
    for (const Rules& rules :
         std::vector<Rules>{{}, {5, 4, 3}, {9, 7}, {7, 7, 5}, {6, 6, 4, false}}) {
        Estimator estimator(Network::forPlay(), rules, fastestVectorPath(), SMALL_PLAY_TABLE);
        for (int round = 0; round < rounds(8, 300); ++round) {
            const Board board =
                quietPosition(rules, rules.toConnect() == 3 ? 10 : 2 + dice.below(9), dice);
            NaiveGame::Memo memo;
            for (const Ranking::Move& move :
                 rankTo(12, estimator, board, true, 1 + round % 2).moves) {
                if (!isDecisive(move.value)) continue;
                INFO(movesOf(board) << " then " << move.column);
                const int score = -NaiveGame(rules, board.after(move.column).moves()).score(memo);
                REQUIRE(outcomeOf(move.value) == outcomeOf(score));
                ++seen;
            }
        }
    }
    CHECK(seen > 20);
}

TEST_CASE("The estimator nearly always keeps the result that the solver proves") {
    Dice dice(44, 0);
    const Engine engine({.hashMegabytes = 8});
    Estimator estimator(Network::forPlay(), {}, fastestVectorPath(), SMALL_PLAY_TABLE);
    int kept = 0;
    constexpr int POSITIONS = 100;
    for (int count = 0; count < POSITIONS;) {
        const Board board = quietPosition({}, 35, dice);  // the book has it, and its children
        const int outcome = engine.solveWeakly(board).value();
        if (outcome < 0) continue;
        const Board next = board.after(rankTo(6, estimator, board).moves.front().column);
        kept += engine.solveWeakly(next) == -outcome ? 1 : 0;
        ++count;
    }
    CHECK(kept >= 88);
}

TEST_CASE("The learned evaluation beats minimax at the same depth on large boards") {
    const Engine engine;
    Dice dice(45, 0);
    int lead = 0;
    for (const Rules& rules : std::vector<Rules>{{9, 7}, {8, 8}, {12, 9}, {10, 8, 5}}) {
        Estimator estimator(Network::forPlay(), rules, fastestVectorPath(), SMALL_PLAY_TABLE);
        for (const Side ours : {Side::RED, Side::BLACK, Side::RED, Side::BLACK}) {
            Board board = quietPosition(rules, rules.squares() - 2, dice);
            while (!board.isOver()) {
                board.drop(board.sideToMove() == ours
                               ? rankTo(4, estimator, board).moves.front().column
                               : engine.lookAhead(board, 4).column);
            }
            if (board.winner()) lead += board.winner() == ours ? 1 : -1;
        }
    }
    CHECK(lead >= 8);
}

TEST_CASE("What an engine out of time calls a score is the score, and the rest are estimates") {
    Dice dice(46, 0);
    const std::atomic<bool> stop = true;
    const Engine patient({.hashMegabytes = 8});
    int estimates = 0;
    for (int round = 0; round < rounds(12, 500); ++round) {
        const Board board = quietPosition({}, 30, dice);
        const Engine hurried({.hashMegabytes = 2, .useBook = false});
        const Analysis analysis = hurried.analyze(board, {.stop = &stop});
        const Analysis exact = patient.analyze(board);
        for (const int column : board.legalColumns()) {
            const Verdict& verdict = verdictOn(analysis, column);
            if (verdict.score) REQUIRE(verdict.score == verdictOn(exact, column).score);
        }
        const std::optional<int> whole = verdictOnPosition(board, analysis).score;
        if (whole) REQUIRE(whole == patient.solve(board));
        estimates += countUnsolved(analysis);
        const Choice choice = hurried.bestMove(board, {.stop = &stop});
        REQUIRE(choice.cutShort == !choice.verdict.score);
        if (!choice.cutShort) REQUIRE(choice.verdict.score == patient.solve(board));
    }
    CHECK(estimates > 0);
}

TEST_CASE("A chance is even at no points, and is never shown as certain") {
    CHECK(chanceOfPoints(0) == 50);
    CHECK(chanceOfPoints(30) + chanceOfPoints(-30) == 100);
    CHECK(chanceOfPoints(valueOfWin(40)) == 99);
    CHECK(chanceOfPoints(-valueOfWin(40)) == 1);
}
