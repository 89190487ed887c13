#include "player/mcts_player.hpp"

#include <set>

#include "player/match.hpp"
#include "support/boards.hpp"
#include "support/catch.hpp"

TEST_CASE("Monte Carlo search wins, blocks, and replays from its seed") {
    std::set<int> firstMoves;
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
        CHECK(MctsPlayer(500, seed).suggestMove(boardAfter("121212")) == 0);
        CHECK(MctsPlayer(2000, seed).suggestMove(boardAfter("41414")) == 3);
        const int column = MctsPlayer(10, seed).suggestMove(analysisBoard());
        CHECK(MctsPlayer(10, seed).suggestMove(analysisBoard()) == column);
        firstMoves.insert(column);
    }
    CHECK(firstMoves.size() > 2);
}

TEST_CASE("More playouts play better") {
    const auto with = [](int playouts) {
        return [=](std::uint64_t seed) { return std::make_unique<MctsPlayer>(playouts, seed); };
    };
    CHECK(playMatch(with(400), with(20), {.games = 20}).score() > 0.75);
}

TEST_CASE("Monte Carlo search can be stopped") {
    const std::atomic<bool> stop = true;
    MctsPlayer player(MctsPlayer::MAX_PLAYOUTS, 1, {.stop = &stop});
    CHECK(analysisBoard().isLegal(player.suggestMove(analysisBoard())));
    CHECK(player.lastChoice().cutShort);
}
