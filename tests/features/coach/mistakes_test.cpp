#include "features/coach/review/mistakes.hpp"

#include <algorithm>
#include <atomic>
#include <numeric>
#include <set>

#include "features/coach/review/review.hpp"
#include "support/boards.hpp"
#include "support/catch.hpp"

namespace {

GameToCheck annAgainstBob(const Board& board, std::size_t given = 0) {
    return {{.rules = board.rules(), .moves = board.moves(), .given = given}, 1, {"Ann", "Bob"}};
}

std::optional<MistakeKind> overlookedByLastMove(const std::string& moves) {
    const MistakeReport report = findMistakes({annAgainstBob(boardAfter(moves), moves.size() - 1)},
                                              {moves.size() % 2 == 1 ? "Ann" : "Bob"}, true,
                                              Engine({.hashMegabytes = 8}), {})
                                     .at(0);
    REQUIRE(report.total.moves == 1);
    if (report.worst.empty()) return std::nullopt;
    return report.worst[0].kind;
}

}  // namespace

TEST_CASE("Each kind of mistake is told from the others") {
    CHECK(overlookedByLastMove("1212127") == MISSED_WIN);
    CHECK(overlookedByLastMove("121217") == MISSED_BLOCK);
    CHECK(overlookedByLastMove("11443232244621") == GAVE_ABOVE);
    CHECK(overlookedByLastMove("621252256526") == ALLOWED_FORCING);
    // Only the centre wins for Red.
    CHECK(overlookedByLastMove("1") == DEEPER);
    CHECK_FALSE(overlookedByLastMove("4"));
    // Against two threats there is no block to miss.
    CHECK_FALSE(overlookedByLastMove("445531"));
}

TEST_CASE("The summary and the full review agree on which moves threw the result",
          "[stress][long]") {
    const Rules rules(5, 4);
    const Engine engine({.hashMegabytes = 4});
    std::set<std::size_t> kinds;
    for (int round = 0; round < rounds(60, 2000); ++round) {
        Dice dice(3, round);
        Board board = analysisBoard(rules);
        while (!board.isOver()) board.drop(dice.pick(board.legalColumns()));
        INFO(movesOf(board));
        const GameToCheck game = annAgainstBob(board);
        const Review review = reviewGame(game.record, engine);
        int costly = 0;
        for (const MistakeReport& report : findMistakes({game}, {"Ann", "Bob"}, true, engine, {})) {
            costly =
                std::accumulate(report.total.costly.begin(), report.total.costly.end(), costly);
            for (const Mistake& mistake : report.worst) {
                kinds.insert(mistake.kind);
                const ReviewedMove& move = review.moves.at(mistake.board.discCount());
                REQUIRE((mistake.kind < ALLOWED_FORCING || move.threwResult()));
                REQUIRE(move.judgement() != Judgement::BEST);
                REQUIRE(mistake.better.ofMove().score == move.best.score);
                const NaiveGame naive(rules, move.board.moves());
                REQUIRE((mistake.kind == MISSED_WIN) ==
                        !naive.winningColumns(naive.mover()).empty());
            }
        }
        REQUIRE(costly == std::ranges::count_if(review.moves, &ReviewedMove::threwResult));
    }
    CHECK(kinds.size() == MISTAKE_KINDS);
}

TEST_CASE("A summary blames nobody for a given opening or a stolen disc") {
    const Engine engine({.hashMegabytes = 8});
    const MistakeReport given =
        findMistakes({annAgainstBob(boardAfter("4455663"), 6)}, {"Bob"}, true, engine, {}).at(0);
    CHECK(given.total.moves == 0);
    CHECK(given.worst.empty());
    GameToCheck stolen = annAgainstBob(boardAfter("1212121"));
    stolen.record.stolen = true;
    stolen.record.given = 1;
    CHECK(findMistakes({stolen}, {"Ann"}, false, engine, {}).at(0).total.moves == 3);
}

TEST_CASE("Once time is up no game is searched, and what shows on the board still counts") {
    const std::atomic<bool> stop = true;
    const std::vector games(500, annAgainstBob(boardAfter("alalalb", {12, 9})));
    const Engine engine({.hashMegabytes = 4});
    const MistakeReport report = findMistakes(games, {"Ann"}, false, engine, {.stop = &stop}).at(0);
    CHECK(engine.nodes() == 0);
    CHECK(report.total.moves == 2000);
    CHECK(report.total.unsolved == 1500);
    CHECK(report.total.mistakes == std::array{500, 0, 0, 0, 0});
    CHECK_THAT(drawMistakes(report, {}), has("won 0, drew 0, lost 0, 500 unfinished"));

    const auto worst = findMistakes(games, {"Ann"}, true, engine, {.stop = &stop}).at(0).worst;
    REQUIRE(worst.size() == 1);
    CHECK(worst[0].better.column == 0);
}

TEST_CASE("With no time, the better move that a summary gives still avoids the mistake") {
    const std::atomic<bool> stop = true;
    const auto reports = findMistakes({annAgainstBob(boardAfter("alalab", {12, 9}))}, {"Bob"}, true,
                                      Engine({.hashMegabytes = 4}), {.stop = &stop});
    CHECK(reports.at(0).worst.at(0).better.column == 0);
}

TEST_CASE("A forfeit counts against the side that was to move") {
    GameToCheck game = annAgainstBob(boardAfter("4"));
    game.record.forfeit = "it printed nothing";
    const auto reports =
        findMistakes({game, game, game, game}, {"Ann", "Bob"}, false, Engine(), {});
    CHECK(reports.at(0).wins == 4);
    CHECK(reports.at(0).total.forfeits == 0);
    CHECK(reports.at(1).phases[0].forfeits == 4);
    CHECK_THAT(drawMistakes(reports[1], {}), has("game 1: it printed nothing\n  and 1 more"));
}
