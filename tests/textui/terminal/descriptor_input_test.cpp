#include "textui/terminal/descriptor_input.hpp"

#include <unistd.h>

#include "support/catch.hpp"

TEST_CASE("Input from a pipe tells whether more is waiting") {
    std::array<int, 2> ends{};
    REQUIRE(pipe(ends.data()) == 0);
    connect4::DescriptorInput input(ends[0]);
    CHECK(input.in_avail() == 0);
    REQUIRE(write(ends[1], "\xFF", 1) == 1);
    CHECK(input.in_avail() > 0);
    CHECK(input.sbumpc() == 0xFF);
    CHECK(input.in_avail() == 0);
    close(ends[1]);
    CHECK(input.sbumpc() == std::char_traits<char>::eof());
    close(ends[0]);
    CHECK_THROWS_AS(input.sbumpc(), std::ios_base::failure);
}
