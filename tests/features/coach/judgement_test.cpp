#include "features/coach/review/review.hpp"
#include "support/boards.hpp"
#include "support/catch.hpp"
#include "textui/game_loop.hpp"

TEST_CASE("Walking into a loss in two is a blunder, even in a lost game") {
    const Review review = reviewGame(boardAfter("4627315"), Engine());
    CHECK(review.moves[3].grade() == Grade::KEPT_RESULT);
    CHECK(review.moves[3].judgement == Judgement::BLUNDER);
    CHECK(review.keyMoments(Side::BLACK).front() == 3);
    CHECK(review.accuracy(Side::BLACK) < 60);
}

TEST_CASE("A slip that only a solver could see is no more than an inaccuracy") {
    const Review review = reviewGame(boardAfter("3"), Engine());
    CHECK(review.moves[0].grade() == Grade::THREW_WIN);
    CHECK(review.moves[0].judgement == Judgement::INACCURACY);
}

TEST_CASE("A winner's own moves come first among the key moments") {
    const Review review = reviewGame(boardAfter("4343344356545523657"), Engine());
    CHECK(review.moves[review.keyMoments(Side::RED).front()].side() == Side::RED);
    CHECK(review.moves[review.keyMoments(std::nullopt).front()].side() == Side::BLACK);
}

TEST_CASE("The loser of a game has a key moment with a plan", "[stress]") {
    const Engine engine({.hashMegabytes = 16});
    int won = 0;
    for (int round = 0; round < rounds(12, 500); ++round) {
        const Board game = playLikePeople({6, 5}, 4, Dice(23, round)).board();
        if (!game.winner()) continue;
        ++won;
        INFO(movesOf(game));
        const Review review = reviewGame(game, engine);
        const std::vector<std::size_t> moments = review.keyMoments(game.winner());
        REQUIRE(moments.size() <= 3);
        REQUIRE(std::ranges::any_of(moments, [&](std::size_t i) {
            return review.moves[i].side() != game.winner() &&
                   lessonOf(review.moves[i], engine).point.plan;
        }));
    }
    CHECK(won >= 5);
}
