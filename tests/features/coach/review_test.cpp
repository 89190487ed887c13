#include "features/coach/review/review.hpp"

#include <algorithm>
#include <atomic>

#include "features/coach/review/review_phrases.hpp"
#include "player/random_player.hpp"
#include "support/boards.hpp"
#include "support/catch.hpp"

namespace {

Review reviewOf(const std::string& moves, std::size_t given = 0) {
    return reviewGame({.moves = boardAfter(moves).moves(), .given = given}, Engine());
}

/// A first move that has these results: 3 is a win in three moves, -3 a loss in three, 0 a draw.
ReviewedMove moveFrom(int best, int played) {
    const auto scoreOf = [](int moves) { return moves == 0 ? 0 : (moves > 0 ? 22 : -22) - moves; };
    return {analysisBoard(), 0, {scoreOf(played)}, 3, {scoreOf(best)}};
}

}  // namespace

TEST_CASE("A review scores each move as exhaustive search does") {
    const Rules rules(4, 4, 3);
    Dice dice(16, 0);
    NaiveGame::Memo memo;
    const Engine engine({.hashMegabytes = 1});
    for (int round = 0; round < 40; ++round) {
        Board game = analysisBoard(rules);
        while (!game.isOver()) game.drop(dice.pick(game.legalColumns()));
        const Review review = reviewGame({.rules = rules, .moves = game.moves()}, engine);
        REQUIRE(review.moves.size() == game.moves().size());
        for (const ReviewedMove& move : review.moves) {
            const auto scoreOf = [&](int column) {
                return -NaiveGame(rules, move.board.after(column).moves()).score(memo);
            };
            const int best = NaiveGame(rules, move.board.moves()).score(memo);
            const int played = scoreOf(move.column);
            REQUIRE(move.best.score == best);
            REQUIRE(move.played.score == played);
            REQUIRE(scoreOf(move.bestColumn) == best);
            REQUIRE((move.judgement() == Judgement::BEST) == (played == best));
            REQUIRE(move.threwResult() == (outcomeOf(played) < outcomeOf(best)));
        }
        const std::vector<std::size_t> moments = review.keyMoments(std::nullopt);
        if (review.decidingMove()) REQUIRE(moments.at(0) == review.decidingMove());
    }
}

TEST_CASE("Turning a win into a loss always outranks hastening a loss that was near") {
    const ReviewedMove worstHaste = moveFrom(-4, -1);
    for (int win = 1; win <= 21; ++win) {
        CHECK(moveFrom(win, 0).threwResult());
        CHECK(moveFrom(0, -win).threwResult());
        for (int loss = 1; loss <= 21; ++loss) {
            REQUIRE(moveFrom(win, -loss).judgement() > worstHaste.judgement());
        }
    }
    const Review review = reviewOf("44413557252422455233");
    CHECK(review.moves[10].judgement() == Judgement::BLUNDER);
    CHECK(review.moves[18].judgement() == Judgement::INACCURACY);
}

TEST_CASE("Walking from a long fight into a quick loss is a blunder, even in a lost game") {
    for (int loss = 8; loss <= 21; ++loss) {
        CHECK(moveFrom(-loss, -1).judgement() == Judgement::BLUNDER);
    }
    const Review review = reviewOf("4627315");
    CHECK_FALSE(review.moves[3].threwResult());
    CHECK(review.moves[3].judgement() == Judgement::BLUNDER);
    CHECK(review.keyMoments(Side::BLACK).front() == 3);
    CHECK(review.accuracy(Side::BLACK) < 60);
}

TEST_CASE("Giving up a win that only a solver could see for a draw is an inaccuracy") {
    const Review review = reviewOf("3");
    CHECK(review.moves[0].threwResult());
    CHECK(review.moves[0].judgement() == Judgement::INACCURACY);
}

TEST_CASE("The move to learn from is the one that threw the result") {
    CHECK_THAT(summarise(reviewOf("4265644246224455666271111555333"), Side::BLACK),
               has("Move 22 of the game, yours, is the one to learn from"));
}

TEST_CASE("A winner's own moves come first among the key moments") {
    const Review review = reviewOf("4343344356545523657");
    CHECK(review.moves[review.keyMoments(Side::RED).front()].side() == Side::RED);
    CHECK(review.moves[review.keyMoments(std::nullopt).front()].side() == Side::BLACK);
}

TEST_CASE("A review finds the deciding move and how it is punished") {
    const Review review = reviewOf("4455663");
    REQUIRE(review.decidingMove() == 3U);
    CHECK(commentOn(review.moves[3], Engine()).punishment.value().idea == Idea::DOUBLE_THREAT);
    CHECK(review.accuracy(Side::RED) > review.accuracy(Side::BLACK));
}

TEST_CASE("A review that runs out of time is marked as an estimate") {
    const std::atomic<bool> stop = true;
    const Rules rules(12, 9);
    const GameRecord game{.rules = rules, .moves = boardAfter("ffgghhe", rules).moves()};
    const Review review = reviewGame(game, Engine(), {.stop = &stop});
    CHECK(review.moves.front().isEstimate());
    CHECK_FALSE(review.moves.back().isEstimate());
    CHECK_THAT(summarise(review, Side::RED), has("By an estimate"));
}

TEST_CASE("A review blames nobody for a given opening or a stolen disc") {
    const Review review = reviewOf("4455663", 6);
    CHECK_FALSE(review.decidingMove());
    CHECK(review.keyMoments(Side::BLACK).empty());
    CHECK(review.accuracy(Side::RED) == 100);
    CHECK_FALSE(review.accuracy(Side::BLACK));
    CHECK(std::ranges::count(notesOf(review), "", &MoveList::Note::sign) == 7);

    Game game({.moves = {0}});
    RandomPlayer red(1);
    RandomPlayer black(2);
    game.registerPlayers(red, black);
    REQUIRE(game.steal());
    const Review stolen = reviewGame(game.record(), Engine());
    CHECK(stolen.moves[0].judgement() == Judgement::GIVEN);
}

TEST_CASE("A move that is played in place of a given one is the player's own") {
    Game game({.moves = boardAfter("4455").moves(), .given = 4});
    game.stepBack(2);
    game.stepForward();
    CHECK(game.record().given == 4);
    game.play(0);
    CHECK(game.record().given == 3);
}

TEST_CASE("A commentary gives the better move a reason, and words that fit its judgement") {
    const auto wordsOnLast = [](const std::string& moves) {
        const ReviewedMove move = reviewOf(moves).moves.back();
        return describeCommentary(move, commentOn(move, Engine()), Notation());
    };
    CHECK_THAT(wordsOnLast("44413557252"), has("a blunder, which threw away a win.\n") &&
                                               has("Better: column ") && !has("which wins."));
    CHECK_THAT(wordsOnLast("3"), has("an inaccuracy, which missed a distant win"));
    CHECK_THAT(wordsOnLast("357151725115773744443354"), has("in 7 moves and not 5"));
}

TEST_CASE("A review never recommends a move for what the played move does too") {
    const Engine engine({.hashMegabytes = 8});
    const auto commentAt = [&](const std::string& moves, int played) {
        const Board board = boardAfter(moves);
        const ReviewedMove move = reviewMove(board, played - 1, engine.analyze(board));
        return describeCommentary(move, commentOn(move, engine), Notation());
    };
    CHECK_THAT(commentAt("4334334", 3), has("Better: column 4") && has("different lines through"));
    CHECK_THAT(commentAt("6327464644574", 7), has("Better: ") && !has("waits"));
    CHECK_THAT(commentAt("422422", 6), has("Better: ") && !has("which prepares two threats"));
    CHECK_THAT(commentAt("442324224145", 3),
               has("Black can then play on top, in column 3, which wins now"));
}
