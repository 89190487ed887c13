#include <sstream>

#include "board/text/board_text.hpp"
#include "board/text/words.hpp"
#include "support/boards.hpp"
#include "support/catch.hpp"

TEST_CASE("Every way of writing a position is read") {
    for (const std::string text :
         {"4453", "4 4 5 3", "4,4,5,3", "4, 4, 5, 3", "4-4-5-3", "[4, 4, 5, 3]", "ddec", "DDEC",
          "d1 d2 e1 c1", "1. d1 d2 2. e1 c1", "1.d1 d2 2.e1 c1", "1. 4 4 2. 5 3", "\"4453\"",
          "4453.0", "=\"4453\"", "https://example.org/en/?pos=4453",
          "https://example.org/?pos=4453&x=1"}) {
        INFO(text);
        CHECK(boardAfter(text).moves() == std::vector{3, 3, 4, 2});
    }
    CHECK(Notation({}, true).play(analysisBoard(), "3342").moves() == std::vector{3, 3, 4, 2});
    CHECK(boardAfter("start").moves().empty());
}

TEST_CASE("A refused position names the move and the reason") {
    CHECK_THROWS_WITH(boardAfter("1111111"), has("move 7: column 1 is full"));
    CHECK_THROWS_WITH(boardAfter("448"), has("move 3: column 8 is off the board"));
    CHECK_THROWS_WITH(boardAfter("40"), has("count from 1"));
    CHECK_THROWS_WITH(boardAfter("12121212"), has("move 8: the game is over: Red has won"));
    CHECK_THROWS_WITH(boardAfter("d1 d3"), has("would land on d2"));
    CHECK_THROWS_WITH(boardAfter("4.45E+15"), has("spreadsheet"));
    CHECK_THROWS_WITH(boardAfter("4.453"), has("not a move"));
    CHECK_THROWS_WITH(boardAfter("Feed"), has("not a move"));
    CHECK_THROWS_WITH(boardAfter(""), has("start"));
}

TEST_CASE("Wide boards use letters, and take numbers that are kept apart") {
    const Rules wide(12, 6);
    CHECK(Notation(wide).moves({0, 9, 11}) == "ajl");
    CHECK(boardAfter("1 10 12", wide).moves() == std::vector{0, 9, 11});
    CHECK_THROWS_WITH(boardAfter("112", wide), has("one move or two"));
}

TEST_CASE("Written moves read back the same") {
    Dice dice(3, 0);
    for (const Rules& rules : everyRuleSet()) {
        const Notation notation(rules, dice.below(2) == 0);
        const Board board = randomPosition(rules, dice);
        REQUIRE(notation.play(analysisBoard(rules), notation.moves(board.moves())).moves() ==
                board.moves());
    }
}

TEST_CASE("A board is read from moves and printed") {
    std::ostringstream picture;
    picture << afterMoves(analysisBoard({5, 4}), "3 3 4");
    CHECK(picture.str() ==
          ". . . . .\n"
          ". . . . .\n"
          ". . B . .\n"
          ". . R R .\n"
          "1 2 3 4 5\n");
}
