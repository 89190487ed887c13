#include "textui/terminal/screen/input_decoder.hpp"

#include <fmt/format.h>

#include <map>
#include <utility>

#include "support/catch.hpp"

using namespace connect4::screen;
using namespace std::chrono_literals;

namespace {

/// Describes the events in the input, in which `|` is a pause of a second.
std::string eventsOf(std::string_view input) {
    InputDecoder::Wait waited{};
    const auto source = [&](InputDecoder::Wait wait) -> std::optional<char> {
        for (waited += wait; input.starts_with('|') && waited >= 1s; waited -= 1s) {
            input.remove_prefix(1);
        }
        if (input.empty() || input.starts_with('|')) return std::nullopt;
        waited = {};
        return std::exchange(input, input.substr(1)).front();
    };
    const std::map<char32_t, std::string> names{
        {ENTER, "enter"}, {ESCAPE, "esc"},        {UP, "up"},
        {LEFT, "left"},   {PAGE_UP, "page-up"},   {BACKSPACE, "backspace"},
        {U'漢', "han"},   {WHEEL_UP, "wheel-up"}, {WHEEL_DOWN, "wheel-down"}};
    InputDecoder decoder(source, 50ms);
    std::string text;
    while (true) {
        const std::optional<Event> event = decoder.next();
        if (!event && input.empty()) return text;
        if (!event) {
            waited += 1s;
        } else if (event->key == CLICK) {
            text += fmt::format("<click {} {}>", event->point.x, event->point.y);
        } else if (event->key == PASTED) {
            text += "<paste " + event->text + '>';
        } else if (names.contains(event->key)) {
            text += '<' + names.at(event->key) + '>';
        } else if (event->key != NO_KEY) {
            text += static_cast<char>(event->key);
        }
    }
}

}  // namespace

TEST_CASE("Input means the same however slowly it comes") {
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
    CHECK(eventsOf(bytes) == expected);
    std::string slow;
    for (const char byte : bytes)
        slow += byte == '\x1b' ? std::string{byte} : std::string{byte, '|'};
    CHECK(eventsOf(slow) == expected);
}

TEST_CASE("Esc is a key after a short silence, and a late sequence is still no keys") {
    CHECK(eventsOf("\x1b|[A[") == "<esc><up>[");
    // A late click would land on whatever the Esc has opened.
    CHECK(eventsOf("\x1b|[<0;2|2;10M\x1b[<0;5;5M") == "<esc><click 4 4>");
}

TEST_CASE("Half a sequence is waited for longer, and then dropped") {
    CHECK(eventsOf("\x1b[<0;2|4").empty());
    CHECK(eventsOf("\x1b[<0;2||||||4") == "4");
}

TEST_CASE("A paste is bounded in size and in time") {
    const std::string most(InputDecoder::MAX_PASTED_BYTES, 'x');
    CHECK(eventsOf("\x1b[200~" + most + most + "123\x1b[201~4") == "<paste " + most + ">4");
    CHECK(eventsOf("\x1b[200~no end mark|||4") == "<paste no end mark>4");
}
