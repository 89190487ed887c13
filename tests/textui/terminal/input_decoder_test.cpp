#include "textui/terminal/screen/input_decoder.hpp"

#include <fmt/format.h>

#include <map>

#include "support/catch.hpp"
#include "textui/terminal/screen/keys.hpp"

using namespace connect4::screen;
using namespace std::chrono_literals;

namespace {

/// Feeds the bytes, and describes the events that they complete.
std::string eventsOf(InputDecoder& decoder, std::string_view bytes) {
    const std::map<char32_t, std::string> names{
        {ENTER, "enter"}, {ESCAPE, "esc"},        {UP, "up"},
        {LEFT, "left"},   {PAGE_UP, "page-up"},   {BACKSPACE, "backspace"},
        {U'漢', "han"},   {WHEEL_UP, "wheel-up"}, {WHEEL_DOWN, "wheel-down"}};
    decoder.feed(bytes);
    std::string text;
    while (const std::optional<Event> event = decoder.next()) {
        if (event->kind == Event::Kind::CLICK) {
            text += fmt::format("<click {} {}>", event->point.x, event->point.y);
        } else if (event->kind == Event::Kind::PASTE) {
            text += "<paste " + event->text + '>';
        } else if (names.contains(event->key)) {
            text += '<' + names.at(event->key) + '>';
        } else if (event->kind == Event::Kind::KEY) {
            text += static_cast<char>(event->key);
        }
    }
    return text;
}

}  // namespace

TEST_CASE("Input means the same however it is cut into pieces") {
    const auto [bytes, expected] = GENERATE(table<std::string, std::string>({
        {"4\r\b漢", "4<enter><backspace><han>"},
        {"\x1b[<0;22;10M\x1b[<0;22;10m", "<click 21 9>"},
        {"\x1b[M \xA1*\x1b[M#\xA1*", "<click 128 9>"},
        {"\x1b[<64;22;10M\x1b[Ma**", "<wheel-up><wheel-down>"},
        {"\x1b[<2;22;10M\x1b[15;2~4", "4"},
        {"\x1bOA\x1b[1;5D\x1b[5~\x1b[[A", "<up><left><page-up>"},
        {"\x1bq\x1b\x1b[A", "<esc>q<esc><up>"},
        {"\x1b[12\x1b[A", "<up>"},
        {"\x1b[" + std::string(200, '1') + "~4", "4"},
        {"\xE6q\xFFq\x80q\xC0\x80q", "qqqq"},
        {"\x1b[200~a\r\nb\rc\n\x1b[Aq\x1b[201~4", "<paste a\nb\nc\n\x1b[Aq>4"},
    }));
    for (std::size_t piece = 1; piece <= bytes.size(); ++piece) {
        InputDecoder decoder;
        std::string events;
        for (std::size_t at = 0; at < bytes.size(); at += piece) {
            events += eventsOf(decoder, bytes.substr(at, piece));
        }
        REQUIRE(events == expected);
        REQUIRE_FALSE(decoder.timeout(50ms));
    }
}

TEST_CASE("Esc is a key after a short silence, and a late sequence is still no keys") {
    InputDecoder decoder;
    CHECK(eventsOf(decoder, "\x1b").empty());
    CHECK(decoder.timeout(50ms) == 50ms);
    CHECK(decoder.giveUp().key == ESCAPE);
    CHECK(eventsOf(decoder, "[A[") == "<up>[");

    // A late click would land on whatever the Esc has opened.
    CHECK(eventsOf(decoder, "\x1b").empty());
    CHECK(decoder.giveUp().key == ESCAPE);
    CHECK(eventsOf(decoder, "[<0;2").empty());
    CHECK(eventsOf(decoder, "2;10M\x1b[<0;5;5M") == "<click 4 4>");
}

TEST_CASE("Half a sequence is waited for longer, and then dropped") {
    InputDecoder decoder;
    CHECK(eventsOf(decoder, "\x1b[<0;2").empty());
    CHECK(decoder.timeout(50ms) == 2s);
    CHECK(decoder.timeout(5s) == 5s);
    CHECK(decoder.giveUp().kind == Event::Kind::NOTHING);
    CHECK(eventsOf(decoder, "4") == "4");
}

TEST_CASE("A paste is bounded in size and in time") {
    InputDecoder decoder;
    const std::string most(InputDecoder::MAX_PASTED_BYTES, 'x');
    CHECK(eventsOf(decoder, "\x1b[200~" + most + most).empty());
    CHECK(eventsOf(decoder, "123\x1b[201~4") == "<paste " + most + ">4");

    CHECK(eventsOf(decoder, "\x1b[200~no end mark").empty());
    CHECK(decoder.timeout(50ms) == 2s);
    CHECK(decoder.giveUp().text == "no end mark");
    CHECK(eventsOf(decoder, "4") == "4");
}
