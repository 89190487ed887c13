#include "player/minimax_player.hpp"
#include "support/boards.hpp"
#include "support/catch.hpp"
#include "support/json.hpp"
#include "support/program.hpp"

namespace {

struct NaiveSize {
    int nodes = 1;
    int leaves = 0;
};

NaiveSize naiveSize(const NaiveGame& game, int columns, int depth) {
    if (depth == 0 || game.isOver()) return {1, 1};
    NaiveSize size;
    for (int column = 0; column < columns; ++column) {
        if (game.isFull(column)) continue;
        NaiveGame next = game;
        next.drop(column);
        const NaiveSize below = naiveSize(next, columns, depth - 1);
        size = {size.nodes + below.nodes, size.leaves + below.leaves};
    }
    return size;
}

}  // namespace

TEST_CASE("A tree has the size that a naive walk finds, and the player's move", "[long]") {
    Dice dice(20, 0);
    for (int round = 0; round < 60; ++round) {
        const Board board = randomPosition(dice.pick(SOME_RULES), dice);
        const Rules& rules = board.rules();
        const int depth = 1 + dice.below(3);
        if (depth >= board.emptySquares()) continue;
        INFO(movesOf(board) << " at depth " << depth);
        std::vector<std::string> call{"tree",
                                      Notation(rules).moves(board.moves()),
                                      "--json",
                                      "--depth",
                                      std::to_string(depth),
                                      "--columns",
                                      std::to_string(rules.columns()),
                                      "--rows",
                                      std::to_string(rules.rows()),
                                      "--connect",
                                      std::to_string(rules.toConnect())};
        if (!rules.diagonals()) call.emplace_back("--no-diagonals");
        const Json whole = objectsIn(run(call).out).at(depth);
        call.emplace_back("--prune");
        const Json pruned = objectsIn(run(call).out).at(depth);
        const NaiveSize size = naiveSize(NaiveGame(rules, board.moves()), rules.columns(), depth);
        REQUIRE(whole["nodes"] == size.nodes);
        REQUIRE(whole["leaves"] == size.leaves);
        REQUIRE(pruned["nodes"] <= size.nodes);
        REQUIRE(pruned["value"] == whole["value"]);
        REQUIRE(pruned["line"] == whole["line"]);
        REQUIRE(pruned["column"] == MinimaxPlayer(depth).suggestMove(board) + 1);
    }
}

TEST_CASE("Only whole levels of a large tree are drawn") {
    const std::string picture = run({"tree", "--depth", "4", "--dot"}).out;
    CHECK_THAT(picture, has("2801 nodes, down to level 2"));
    CHECK(countOf(picture, " -> ") == 7 + 49);
    CHECK(objectsIn(run({"tree", "--depth", "4", "--json"}).out)
              .back()["line"]
              .get<std::string>()
              .size() == 4);
}

TEST_CASE("tree draws each node, the chosen line and the cuts") {
    const std::string whole = run({"tree", "41414", "--depth", "2"}).out;
    CHECK(countOf(whole, "- Red ") == 49);
    CHECK(countOf(whole, "min = loss in 1") == 6);
    CHECK(countOf(whole, "  *\n") == 2);
    CHECK_THAT(whole, has("Black plays column 4") && !has("cut"));
    CHECK_THAT(run({"tree", "41414", "--depth", "2", "--prune"}).out,
               has("[-inf, +inf]") && has("min <= ") && has("`- cut: "));
}

TEST_CASE("tree --json ends with the move that minimax plays, and the counts") {
    const std::vector<Json> lines = objectsIn(run({"tree", "--depth", "3", "--json"}).out);
    REQUIRE(lines.size() == 4);
    CHECK(lines[1]["unpruned"]["leaves"] == 49);
    CHECK(lines[3]["nodes"] == 1 + 7 + 49 + 343);
    CHECK(lines[3]["leaves"] == 343);
    CHECK(lines[3]["column"] == MinimaxPlayer(3).suggestMove(analysisBoard()) + 1);
    CHECK(objectsIn(run({"tree", "--depth", "3", "--json", "--prune"}).out).back()["nodes"] ==
          lines[2]["pruned"]["nodes"]);
}

TEST_CASE("A large tree is summarised, and a huge one refused with its size") {
    const std::string large = run({"tree", "--depth", "5"}).out;
    CHECK_THAT(large, has("The whole tree has 19608 nodes") && has("(56 nodes below)"));
    CHECK(countOf(large, "\n") < 430);
    const Output huge = run({"tree", "--depth", "20"});
    CHECK(huge.status == 2);
    CHECK_THAT(huge.err, has("e+16 nodes") && has("greatest depth is 8"));
}

TEST_CASE("Graphviz accepts the picture of a tree") {
    const Sandbox sandbox;
    const Output picture = shell("connect4 tree 4453 --depth 2 --prune --dot | dot -Tplain");
    CHECK(picture.err.empty());
    CHECK(countOf(picture.out, "\nedge n n") == 7);
}
