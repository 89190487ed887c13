#include "textui/storage/settings.hpp"

#include "support/catch.hpp"
#include "support/program.hpp"

using namespace connect4;

TEST_CASE("Two copies of the program each change only their own settings") {
    const Sandbox sandbox;
    sandbox.write("connect4/settings", "connect4 settings 1\ngame: 1\nlevel: 1\n");
    Preferences first = Preferences::storedIn(sandbox.state());
    Preferences second = Preferences::storedIn(sandbox.state());
    first.set("level", 7);
    second.set("game", 2);
    CHECK(contentsOf("connect4/settings") == "connect4 settings 1\ngame: 2\nlevel: 7\n");
}

TEST_CASE("Settings that are full, or have been damaged meanwhile, are left as they are") {
    const Sandbox sandbox;
    Preferences preferences = Preferences::storedIn(sandbox.state());
    std::string text = GENERATE("connect4 settings 1\n", "connect4 settings 9\n");
    for (std::size_t i = 1; i < MAX_FILE_LINES; ++i) text += "key" + std::to_string(i) + ": 1\n";
    sandbox.write("connect4/settings", text);
    preferences.set("level", 7);
    CHECK(preferences.get("level", 1, 1, 10) == 7);
    CHECK((contentsOf("connect4/settings") == text));
}
