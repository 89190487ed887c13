#include "textui/storage/files.hpp"

#include <string>
#include <vector>

#include "support/catch.hpp"
#include "support/program.hpp"

using connect4::Journal;

namespace {

std::vector<std::string> resumedLines(Journal& journal) {
    std::vector<std::string> lines;
    journal.resume([&](const connect4::TextLine& line) { lines.push_back(line.text); }, [] {});
    return lines;
}

}  // namespace

TEST_CASE("A journal that is new or empty gets its header, and each line at once") {
    const Sandbox sandbox;
    if (GENERATE(false, true)) sandbox.write("work", "");
    Journal journal("work", "header\n", "test");
    CHECK(resumedLines(journal) == std::vector<std::string>{"header"});
    journal.append("one\n");
    journal.append("two\n");
    CHECK(contentsOf("work") == "header\none\ntwo\n");
}

TEST_CASE("A journal drops a last line that was cut off") {
    const Sandbox sandbox;
    sandbox.write("work", "header\r\none\ntw");
    Journal journal("work", "header\n", "test");
    CHECK(resumedLines(journal) == std::vector<std::string>{"header", "one"});
    journal.append("three\n");
    CHECK(contentsOf("work") == "header\r\none\nthree\n");
}

TEST_CASE("A journal that its reader refuses is left as it was") {
    const Sandbox sandbox;
    sandbox.write("work", "notes\nwith no newline");
    Journal journal("work", "header\n", "test");
    CHECK_THROWS_WITH(
        journal.resume([](const auto&) {}, [] { throw connect4::BadInput("not mine"); }),
        has("work") && has("not mine"));
    CHECK(contentsOf("work") == "notes\nwith no newline");
}

TEST_CASE("A journal has one writer at a time, and must be an ordinary file") {
    const Sandbox sandbox;
    {
        const Journal first("work", "header\n", "test");
        CHECK_THROWS_WITH(Journal("work", "header\n", "test"), has("in use by another test"));
    }
    CHECK_NOTHROW(Journal("work", "header\n", "test"));
    CHECK(contentsOf("work") == "header\n");
    CHECK_THROWS_WITH(Journal(".", "header\n", "test"), has("not an ordinary file"));
    CHECK_THROWS_WITH(Journal("missing/work", "header\n", "test"), has("No such file"));
}
