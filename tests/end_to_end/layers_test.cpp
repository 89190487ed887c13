#include "support/catch.hpp"
#include "support/program.hpp"

TEST_CASE("The lint script refuses an include that runs backwards") {
    const auto [file, header] = GENERATE(table<std::string, std::string>(
        {{"board/board.cpp", "player/player.hpp"},
         {"player/search/bits/position.hpp", "../solver/table.hpp"},
         {"textui/storage/files.cpp", "textui/view/view.hpp"},
         {"textui/commands/bench.cpp", "player/search/solver/solver.hpp"},
         {"textui/view/screen/keys.cpp", "textui/view/plain/pictures.hpp"}}));
    const Sandbox sandbox;
    for (const std::string module : {"board", "player", "textui"})
        fs::create_directories("src/" + module);
    const std::string check = "'" CONNECT4_SOURCE "/scripts/check-layers.sh' .";
    sandbox.write("src/" + file, "#include <vector>\n");
    CHECK(shell(check).status == 0);
    sandbox.write("src/" + file, "#include \"" + header + "\"\n");
    sandbox.write(header.starts_with("..") ? "unused" : "src/" + header, "");
    const Output refused = shell(check);
    CHECK(refused.status == 1);
    CHECK_THAT(refused.err, has(file + " includes "));
}
