#include "support/boards.hpp"
#include "support/impatient_view.hpp"
#include "textui/game.hpp"

TEST_CASE("A game, its review and a retry that wins survive any request at any wait") {
    const Rules rules(5, 4);
    const GameRecord game{.rules = rules,
                          .players = {PlayerSpec{}, parsePlayer("minimax:2", rules)},
                          .moves = boardAfter("1212125", rules).moves()};
    CHECK(interruptEverywhere("review back retry hint 1 undo 3 hint",
                              [&](View&, const Context&) { return GameStart{game}; }) > 40);
}

TEST_CASE("The analysis board survives any request at any wait") {
    const GameRecord game{.rules = Rules(5, 4)};
    CHECK(interruptEverywhere("explore 3 best forward edit clear best back done",
                              [&](View&, const Context&) { return GameStart{game}; }) > 10);
}
