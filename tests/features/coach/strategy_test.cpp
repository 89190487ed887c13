// tests/strategy/check_strategy.cpp proves the data. These test the program's use of it.
#include "features/coach/strategy/strategy.hpp"

#include <sstream>

#include "support/boards.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"

namespace {

Strategy strategyOf(const std::string& cards) {
    std::istringstream text("connect4 strategy 1\n" + cards);
    return Strategy::read(text);
}

const std::string SMALL_STRATEGY = R"(move start 4
move 41 5

diagram 42
.......
.......
.......
.......
.......
..1....
)";

}  // namespace

TEST_CASE("The player strategy wins every game as Red, against defences that never lose at once") {
    const auto player = strategyPlayerKind().make({}, Engine(), {});
    Dice dice(24, 0);
    for (int round = 0; round < 150; ++round) {
        NaiveGame game({});
        Board board = analysisBoard();
        while (!game.isOver()) {
            std::vector<int> safe;
            for (const int column : board.legalColumns()) {
                NaiveGame next = game;
                next.drop(column);
                if (next.isOver() || next.winningColumns(next.mover()).empty())
                    safe.push_back(column);
            }
            const int column = board.sideToMove() == Side::RED
                                   ? player->suggestMove(board)
                                   : dice.pick(safe.empty() ? board.legalColumns() : safe);
            game.drop(column);
            board.drop(column);
        }
        INFO(movesOf(board));
        REQUIRE(board.winner() == Side::RED);
    }
}

TEST_CASE("The player strategy beats the perfect player, and refuses other boards") {
    const Sandbox sandbox;
    CHECK_THAT(run({"play", "--red", "strategy", "--black", "perfect", "--plain"}).out,
               has("Red wins"));
    CHECK_THAT(run({"play", "--red", "strategy", "--black", "random", "--columns", "8"}).err,
               has("only the standard game"));
}

TEST_CASE("A diagram's rules apply in their order") {
    using enum Diagram::Rule;
    const auto moveAfter = [](const std::string& moves, const std::string& second,
                              const std::string& bottom) {
        const std::string blank = ".......";
        const DiagramMove move =
            moveOf(readDiagram({blank, blank, blank, blank, second, bottom}), boardAfter(moves));
        return std::pair(move.rule, move.columns);
    };
    using Move = std::pair<Diagram::Rule, std::vector<int>>;
    CHECK(moveAfter("121212", ".......", "...1...") == Move{WIN, {0}});
    CHECK(moveAfter("121272", ".......", "...1...") == Move{BLOCK, {1}});
    CHECK(moveAfter("41", ".......", "..2..1.") == Move{NUMBER, {5}});
    CHECK(moveAfter("41", ".......", "..+....") == Move{EVEN_ROW, {3}});
    CHECK(moveAfter("41", "...x...", "..+....") == Move{EVEN_ROW, {0}});
    CHECK(moveAfter("44", ".......", "+......") == Move{SPARE, {0}});
    CHECK(moveAfter("start", ".......", "...x...") == Move{ODD_ROW, {2, 4}});
    CHECK(moveAfter("start", ".......", "xxxxxxx") == Move{LAST_RESORT, {3}});
}

TEST_CASE("A card serves its mirror image, and a diagram lasts while Red keeps to it") {
    const Strategy strategy = strategyOf(SMALL_STRATEGY);
    const auto cardAfter = [&](const std::string& moves) {
        return strategy.cardFor(boardAfter(moves));
    };
    CHECK(cardAfter("41").value().column == 4);
    CHECK(cardAfter("47").value().column == 2);
    CHECK(rowsOf(cardAfter("46").value().diagram).back() == "....1..");
    CHECK(cardAfter("4237").value().index == 2);
    CHECK_FALSE(cardAfter("4257"));
    CHECK_FALSE(cardAfter("423"));
    CHECK(Strategy::write(strategy.cards()) == "connect4 strategy 1\n" + SMALL_STRATEGY);
}

TEST_CASE("A faulty strategy file is refused with its line") {
    CHECK_THROWS_WITH(strategyOf("move 4 4\n"), has("line 2") && has("Red to move"));
    CHECK_THROWS_WITH(strategyOf("move 41 4\nmove 47 4\n"), has("line 3") && has("already has"));
    CHECK_THROWS_WITH(strategyOf("diagram 41\n.......\n"), has("six rows"));
    CHECK_THROWS_WITH(strategyOf("move 41\n"), has("expected"));
}
