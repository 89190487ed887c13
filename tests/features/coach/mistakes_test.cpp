#include "features/coach/review/mistakes.hpp"

#include <algorithm>
#include <atomic>
#include <set>

#include "features/coach/review/review.hpp"
#include "support/boards.hpp"
#include "support/catch.hpp"

namespace {

PlayedGame playedGameOf(const std::string& moves, std::size_t given = 0, const Rules& rules = {}) {
    return {{.rules = rules, .moves = boardAfter(moves, rules).moves(), .given = given}};
}

std::optional<SlipKind> slipOfLastMove(const std::string& moves) {
    const PlayedGame game = playedGameOf(moves, moves.size() - 1);
    return checkMoves(game, Engine({.hashMegabytes = 8})).at(0).slip;
}

}  // namespace

TEST_CASE("Each kind of mistake is told from the others") {
    CHECK(slipOfLastMove("1212127") == SlipKind::MISSED_WIN);
    CHECK(slipOfLastMove("121217") == SlipKind::MISSED_BLOCK);
    CHECK(slipOfLastMove("11443232244621") == SlipKind::GAVE_SQUARE_ABOVE);
    CHECK(slipOfLastMove("621252256526") == SlipKind::ALLOWED_FORCING);
    // Only the centre wins for Red.
    CHECK(slipOfLastMove("1") == SlipKind::DEEPER);
    CHECK_FALSE(slipOfLastMove("4"));
    // Against two threats there is no block to miss.
    CHECK_FALSE(slipOfLastMove("445531"));
}

TEST_CASE("The summary and the full review agree on which moves changed the result", "[stress]") {
    const Rules rules(5, 4);
    const Engine engine({.hashMegabytes = 4});
    std::set<SlipKind> kinds;
    for (int round = 0; round < rounds(60, 2000); ++round) {
        Dice dice(3, round);
        Board board = analysisBoard(rules);
        while (!board.isOver()) board.drop(dice.pick(board.legalColumns()));
        const Review review = reviewGame(board, engine);
        for (const CheckedMove& move :
             checkMoves({{.rules = rules, .moves = board.moves()}}, engine)) {
            const ReviewedMove& graded = review.moves.at(move.index);
            REQUIRE((move.cost > 0) == graded.isMistake());
            if (!move.slip) continue;
            kinds.insert(*move.slip);
            REQUIRE(graded.grade() != Grade::BEST);
            const NaiveGame naive(rules, graded.board.moves());
            REQUIRE((move.slip == SlipKind::MISSED_WIN) ==
                    !naive.winningColumns(naive.mover()).empty());
            const Advice advice = adviceInsteadOf({0, graded.board, graded.column}, engine);
            REQUIRE(advice.ofMove().score == graded.best.score);
        }
    }
    CHECK(kinds.size() == SLIP_KINDS);
}

TEST_CASE("Nobody is blamed for a given opening or a stolen disc") {
    const Engine engine({.hashMegabytes = 8});
    CHECK(checkMoves(playedGameOf("4455663", 6), engine).size() == 1);
    PlayedGame stolen = playedGameOf("1212121");
    stolen.stolen = true;
    CHECK(checkMoves(stolen, engine).front().index == 1);

    const Board board = boardAfter("4455663");
    REQUIRE(reviewGame(board, engine).decidingMove());
    const Review review = reviewGame(board, engine, {}, 6);
    CHECK_FALSE(review.decidingMove());
    CHECK(review.accuracy(Side::RED) == 100);
    CHECK_FALSE(review.accuracy(Side::BLACK));
}

TEST_CASE("A move that is played in place of a given one is the player's own") {
    Game game(playedGameOf("4455", 4).record);
    game.stepBack(2);
    game.stepForward();
    CHECK(game.record().given == 4);
    game.play(0);
    CHECK(game.record().given == 3);
}

TEST_CASE("Moves that are not solved are counted apart, and never as mistakes") {
    const std::atomic<bool> stop = true;
    const ScheduledGame game{playedGameOf("alalalb", 0, {12, 9})};
    MistakeSummary summary;
    summary.add(game, Side::RED, checkMoves(game, Engine({.hashMegabytes = 4}), {.stop = &stop}));
    CHECK(summary.total().moves == 4);
    CHECK(summary.total().unsolved == 3);
    CHECK(summary.total().allSlips() == 1);
    CHECK(summary.worst().at(0).kind == SlipKind::MISSED_WIN);
}
