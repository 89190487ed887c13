#include "support/catch.hpp"
#include "support/program.hpp"

TEST_CASE("The searches visit the nodes they always have", "[long]") {
    // A change that is meant to alter a search changes this number. A refactoring does not.
    CHECK_THAT(run({"bench", "--quick", "--no-book"}).out, has("Nodes: 1757853\n") && !has(" 0\n"));
    CHECK_THAT(run({"bench", "--quick"}).out, has("Nodes: 2375592\n"));
}
