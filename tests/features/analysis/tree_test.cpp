#include "player/minimax_player.hpp"
#include "support/boards.hpp"
#include "support/catch.hpp"
#include "support/json.hpp"
#include "support/program.hpp"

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
