#include "fuzz/readers.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"

TEST_CASE("The fuzzers' seeds and findings break no promise") {
    const Sandbox sandbox;
    int inputs = 0;
    for (const auto& file : fs::recursive_directory_iterator(DATA / "../fuzz/corpus")) {
        if (!file.is_regular_file()) continue;
        INFO(file.path());
        CHECK_NOTHROW(checkReader(file.path().parent_path().filename(), contentsOf(file)));
        ++inputs;
    }
    CHECK(inputs >= 5);
}
