#include "textui/terminal/console.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <iterator>
#include <ostream>
#include <thread>

#include "support/catch.hpp"

TEST_CASE("Input from a pipe tells whether more is waiting") {
    std::array<int, 2> ends{};
    REQUIRE(pipe(ends.data()) == 0);
    connect4::DescriptorBuffer input(ends[0]);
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

TEST_CASE("Non-blocking descriptors carry all of a long text") {
    std::array<int, 2> ends{};
    REQUIRE(pipe(ends.data()) == 0);
    for (const int end : ends) REQUIRE(fcntl(end, F_SETFL, O_NONBLOCK) == 0);
    std::string sent;
    for (int i = 0; i < 200000; ++i) sent += std::to_string(i) + '\n';

    bool wroteAll = false;
    std::thread writer([&] {
        connect4::DescriptorBuffer output(ends[1]);
        wroteAll = static_cast<bool>(std::ostream(&output) << sent << std::flush);
        close(ends[1]);
    });
    connect4::DescriptorBuffer input(ends[0]);
    const std::string received(std::istreambuf_iterator<char>(&input), {});
    writer.join();
    close(ends[0]);
    CHECK(wroteAll);
    CHECK(received.size() == sent.size());
    CHECK((received == sent));
}

TEST_CASE("Output that cannot be written fails its stream") {
    connect4::DescriptorBuffer output(-1);
    std::ostream out(&output);
    CHECK_FALSE((out << "lost" << std::flush).good());
}
