#include <sstream>
#include <string>

#include "features/arena/tournament/entrants.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"

using namespace connect4;
using namespace connect4::arena;

namespace {

/// Each as `NAME|PLAYER` and a newline.
std::string entrantsIn(const std::string& roster) {
    addAllPlayerKinds();
    std::istringstream in(roster);
    std::string text;
    for (const Entrant& row : readRoster(in, {}).all) {
        PlayerSpec player = row.player;
        text += player.name + '|';
        player.name.clear();
        text += player.toString() + '\n';
    }
    return text;
}

}  // namespace

TEST_CASE("A roster reads the same however it was saved") {
    const std::string roster = GENERATE(
        as<std::string>{}, "José=exec:python3 j.py a,b\nBo=level:3",
        "\xEF\xBB\xBF# class\r\n\r\nJosé = exec:python3 j.py a,b  # late\r\nBo=level:3 # ok\r\n",
        "\"José=exec:python3 j.py a,b\",,\nBo=level:3,,\n",
        "José,\"exec:python3 j.py a,b\"\nBo, level:3\n",
        "Name,Player\r\nJosé,\"exec:python3 j.py a,b\"\r\n,\r\nBo,level:3,,\r\n",
        "sep=;\nname;command\nJosé;exec:python3 j.py a,b\n\"Bo\";\"level:3\"\n",
        "player\nJosé=exec:python3 j.py a,b\nBo=level:3\n",
        "José\texec:python3 j.py a,b\nBo\tlevel:3\n",
        "bot,email,student\n\"exec:python3 j.py a,b\",j@example.org,José\nlevel:3,,Bo\n");
    INFO(roster);
    CHECK(entrantsIn(roster) == "José|exec:python3 j.py a,b\nBo|level:3\n");
}

TEST_CASE("A roster's commands and names survive whole") {
    for (const std::string command :
         {"exec:sh -c 'echo 4 # four'", R"(exec:bot --tag "a # b" --colour #fff)",
          "exec:X=1 bot --y=level:3", "exec:cut -d,", "exec:cd a; ./bot", R"(exec:"my bot" "a b")",
          "kaggle:Ann’s – final/bot #2.py", "exec:bot@100ms"}) {
        CHECK(entrantsIn(command) == '|' + command + '\n');
        CHECK(entrantsIn("O'Neil, Team #1=" + command) == "O'Neil, Team #1|" + command + '\n');
    }
    CHECK(entrantsIn(R"("a ""b"", c=d","exec:sh -c ""echo 4 # x""")") ==
          "a \"b\", c=d|exec:sh -c \"echo 4 # x\"\n");
    CHECK(entrantsIn("\x1b[2J,random\nrandom # note: x") == "?[2J|random\n|random\n");
    CHECK(entrantsIn("=cmd(),random\n-1,perfect") == "=cmd()|random\n-1|perfect\n");
}

TEST_CASE("A bad roster is refused with its line and cause") {
    CHECK_THROWS_WITH(entrantsIn("random\nAnn,level:11"), has("line 2: the level must be"));
    CHECK_THROWS_WITH(entrantsIn("Ann,python3 ann.py"), has("\"python3 ann.py\" is not a player"));
    CHECK_THROWS_WITH(entrantsIn("Period 3,\nAnn,random"),
                      has("line 1: \"Period 3\" is not a player"));
    CHECK_THROWS_WITH(entrantsIn("Ann=human"), has("computer player"));
    CHECK_THROWS_WITH(entrantsIn("name,player\nAnn,\"exec:a"), has("line 2: a quotation mark"));
    CHECK_THROWS_WITH(entrantsIn("Ann,\"exec:a\",b"), has("too many cells"));
    CHECK_THROWS_WITH(entrantsIn("Jos\xE9,random"), has("not UTF-8"));
    CHECK_THROWS_WITH(entrantsIn("# nobody\n"), has("names no player"));
}
