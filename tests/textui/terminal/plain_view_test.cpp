#include "support/catch.hpp"
#include "support/program.hpp"

TEST_CASE("A file name is taken whole, after its command or at the prompt") {
    const Sandbox sandbox;
    const std::string name = GENERATE("round #1.c4", "round # 2.c4", "#3.c4", "4.0", "q #5");
    const std::string gap = GENERATE(" ", "\n", " # asks for a name\n# which follows\n");
    CAPTURE(name, gap);
    run({"play"}, "4 # a comment\nsave" + gap + name + '\n');
    CHECK_THAT(contentsOf(name), has("moves: 4\n"));
    CHECK_THAT(run({"play"}, "load" + gap + name + "\n5\n").out, has("Moves: 45"));
}

TEST_CASE("Answers that are not file names may have comments") {
    const Sandbox sandbox;
    CHECK_THAT(run({}, "1 # two people\n#4\n4 #5\n5\nundo # no\n").out, has("Moves: 4\n"));
}
