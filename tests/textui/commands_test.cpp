#include <string>
#include <vector>

#include "player/player_spec.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"
#include "textui/game.hpp"

using connect4::parsePlayer;

TEST_CASE("Players are named as on the command line") {
    for (const std::string text : {"human", "random:18446744073709551615", "minimax:42", "level:3",
                                   "level:10:7", "perfect"}) {
        CHECK(parsePlayer(text, {}).toString() == text);
    }
    CHECK_THROWS_WITH(parsePlayer("minimax:43", {}), has("from 1 to 42"));
    CHECK_THROWS_WITH(parsePlayer("random:-1", {}), has("the seed"));
    CHECK_THROWS_WITH(parsePlayer("level:11", {}), has("from 1 to 10"));
    CHECK_THROWS_WITH(parsePlayer("minimax", {}), has("not a player"));
}

TEST_CASE("A wrong call exits with 2 and names the cause") {
    using Arguments = std::vector<std::string>;
    for (const auto& [arguments, cause] : std::vector<std::pair<Arguments, std::string>>{
             {{"--colums", "8"}, "--colums"},
             {{"play", "--columns", "13"}, "from 4 to 12"},
             {{"play", "--columns", "4", "--rows", "4", "--connect", "5"}, "does not fit"},
             {{"play", "--red", "minimax:0"}, "the depth"}}) {
        const Output output = run(arguments);
        CHECK(output.status == 2);
        CHECK_THAT(output.err, has(cause));
    }
}
