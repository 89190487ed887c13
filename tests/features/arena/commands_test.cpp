#include <string>
#include <vector>

#include "support/catch.hpp"
#include "support/json.hpp"
#include "support/program.hpp"
#include "textui/game.hpp"

TEST_CASE("move prints the position and a column") {
    CHECK(run({"move", "--player", "minimax:2", "41414"}).out == "41414 4\n");
    CHECK(
        objectsIn(run({"move", "--player", "perfect", "--json"}, "start\n").out).at(0)["column"] ==
        4);
}

TEST_CASE("match reports for the first player named") {
    const Json result =
        objectsIn(run({"match", "minimax:4", "random", "--games", "10", "--json"}).out).back();
    CHECK(result["games"] == 10);
    CHECK(result["wins"] > 7);
    CHECK(int(result["wins"]) + int(result["draws"]) + int(result["losses"]) == 10);
    CHECK_THAT(run({"match", "level:1", "level:2", "--games", "4"}).out,
               has("Elo difference") && has("nodes a move"));
}

TEST_CASE("On a board too big to solve, move and match say that the time ran out") {
    const auto onBigBoard = [](std::vector<std::string> arguments) {
        arguments.insert(arguments.end(),
                         {"--columns", "12", "--rows", "9", "--movetime", "30", "ff"});
        return run(arguments);
    };
    CHECK_THAT(onBigBoard({"move", "--player", "perfect"}).err, has("estimate from depth"));
    CHECK_THAT(run({"match", "perfect", "random", "--games", "1", "--columns", "12", "--rows", "9",
                    "--movetime", "5"})
                   .out,
               has("the time limit cut"));
}

TEST_CASE("A wrong call of move or match exits with 2 and names the cause") {
    using Arguments = std::vector<std::string>;
    for (const auto& [arguments, cause] : std::vector<std::pair<Arguments, std::string>>{
             {{"move", "4"}, "--player"},
             {{"match", "random", "random", "--keep", "x"}, "--keep"},
             {{"match", "human", "random"}, "computer player"},
             {{"match", "random", "random", "--seed", "-1"}, "--seed"}}) {
        const Output output = run(arguments);
        CHECK(output.status == 2);
        CHECK_THAT(output.err, has(cause));
    }
}

TEST_CASE("Any player may have a name and a move time") {
    using namespace connect4;
    addAllPlayerKinds();
    for (const std::string text :
         {"Ann=human", "mcts:100:7@50ms", "A b=exec:X=1 ssh me@host ./Bot@200ms", "exec:X=1 bot",
          "kaggle:My File.py"}) {
        CHECK(parsePlayer(text, {}).toString() == text);
    }
    const PlayerSpec bot = parsePlayer("A b = EXEC: X=1 ssh me@host ./Bot @200ms", {});
    CHECK(std::tuple(bot.name, bot.command, bot.moveTime->count()) ==
          std::tuple("A b", "X=1 ssh me@host ./Bot", 200));
    CHECK_THROWS_WITH(parsePlayer("exec:", {}), has("missing"));
    CHECK_THROWS_WITH(parsePlayer("exec:ls\x1b[2K", {}), has("control codes"));
    CHECK_THROWS_WITH(parsePlayer("mcts:0", {}), has("playouts"));
}
