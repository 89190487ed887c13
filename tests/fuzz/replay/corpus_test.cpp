#include "fuzz/readers.hpp"
#include "support/catch.hpp"

TEST_CASE("The fuzzers' seeds and findings break no promise") {
    const Sandbox sandbox;
    addAllPlayerKinds();
    for (const auto& [reader, check] : readerChecks()) {
        INFO(reader);
        REQUIRE_FALSE(fs::is_empty(DATA / "../fuzz/corpus" / reader));
        for (const auto& file : fs::directory_iterator(DATA / "../fuzz/corpus" / reader)) {
            INFO(file.path());
            CHECK_NOTHROW(check(contentsOf(file)));
        }
    }
}
