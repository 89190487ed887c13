#include "textui/text.hpp"

#include <string>

#include "support/catch.hpp"

using connect4::printable;

TEST_CASE("Printable text holds no control codes and is short") {
    CHECK(printable("a\x1b[2Jb\a") == "a?[2Jb?");
    CHECK(printable("\xC2\x9B\x9B\xE2\x80\xAE\xE2\x80\xAC") == "????");
    CHECK(printable("größe") == "größe");
    CHECK(printable(std::string(1000, '4'), 3) == "444...");
}
