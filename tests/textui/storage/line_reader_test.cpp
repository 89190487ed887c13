#include "textui/storage/line_reader.hpp"

#include <sstream>

#include "support/catch.hpp"
#include "textui/text.hpp"

using namespace connect4;

TEST_CASE("Lines are UTF-8, with or without a byte-order mark, and with any line ends") {
    std::istringstream in("\xEF\xBB\xBF李雷\r\nb\rc\n\ncaf\xE9\nlast");
    LineReader reader(in);
    for (const char* expected : {"李雷", "b", "c", ""})
        CHECK(reader.next().value().text == expected);
    CHECK_THROWS_WITH(reader.next(), has("line 5") && has("UTF-8"));
    CHECK(reader.next().value().text == "last");
    CHECK_FALSE(reader.next());
}

TEST_CASE("UTF-16 is refused with how to save the file") {
    using namespace std::string_literals;
    std::istringstream in(GENERATE("\xFF\xFE"s + "4\0\n\0"s, "4\0\n\0"s));
    CHECK_THROWS_WITH(LineReader(in).next(), has("save the file again"));
}

TEST_CASE("A line that is too long is passed over") {
    std::istringstream in("12345\n1234\n");
    LineReader reader(in, 4);
    CHECK(reader.next().value().tooLong);
    CHECK(reader.next().value().text == "1234");
}

TEST_CASE("Text is measured in cells, and made safe to show") {
    CHECK(widthOf("李雷 Nguyễn") == 11);
    CHECK(widthOf("Nguye\u0302\u0303n") == 6);
    CHECK(printable("李雷 Nguyễn") == "李雷 Nguyễn");
    CHECK(printable("a\x1b[2J\xC2\x9B\x9B") == "a?[2J??");
    CHECK(printable("李雷李雷", 2) == "李雷...");
}
