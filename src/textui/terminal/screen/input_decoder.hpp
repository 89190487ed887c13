// Bytes in, events out, however slowly the bytes come. Curses' own decoder knows only one encoding
// of clicks, and passes on the digits of any sequence that it does not know, which would be moves.
#pragma once

#include <array>
#include <bit>
#include <chrono>
#include <functional>
#include <utility>

#include "textui/terminal/screen/canvas.hpp"
#include "textui/terminal/screen/keys.hpp"
#include "textui/text.hpp"

namespace connect4::screen {

struct Event {
    /// NO_KEY only asks for the screen to be drawn again.
    char32_t key = NO_KEY;
    /// Of a CLICK.
    Point point{};
    /// What was PASTED, with `\n` for each line end. It may hold any bytes.
    std::string text{};
};

class InputDecoder {
public:
    using Wait = std::chrono::milliseconds;
    /// Returns the next byte, or nothing if none comes in time.
    using Source = std::function<std::optional<char>(Wait)>;

    /// The rest of a longer paste is dropped.
    static constexpr std::size_t MAX_PASTED_BYTES = std::size_t{64} << 10;

    /// `escapeDelay` tells the Esc key from the start of a sequence.
    InputDecoder(Source source, Wait escapeDelay)
        : source_(std::move(source)), escapeDelay_(escapeDelay) {}

    /// Nothing if no byte is waiting. Otherwise it waits for the rest of the event.
    std::optional<Event> next() {
        const auto opensSequence = [](int byte) { return byte == '[' || byte == 'O'; };
        const int first = peek(Wait{0});
        if (first < 0) return std::nullopt;
        // An Esc that timed out began a sequence after all, so the rest must not be read as keys.
        if (std::exchange(afterLoneEscape_, false) && opensSequence(first)) {
            // That Esc may have opened a menu, which a click was not aimed at.
            const Event late = readSequence();
            return late.key == CLICK ? Event{} : late;
        }
        std::string bytes;
        take(bytes);
        if (bytes[0] == ESCAPE) {
            const int second = peek(escapeDelay_);
            afterLoneEscape_ = second < 0;
            return opensSequence(second) ? readSequence() : Event{ESCAPE};
        }
        if (first == '\r' || first == '\b') return Event{first == '\r' ? ENTER : BACKSPACE};
        // In UTF-8 the first byte's leading ones give the length.
        const int length = std::countl_one(static_cast<unsigned char>(first));
        while (std::ssize(bytes) < length && take(bytes, 0x80, 0xBF)) continue;
        std::string_view character = bytes;
        return isUtf8(character) ? Event{takeCharacter(character)} : Event{};
    }

private:
    /// The next byte, or -1.
    int peek(Wait wait) {
        if (!ahead_) ahead_ = source_(wait);
        return ahead_ ? static_cast<unsigned char>(*ahead_) : -1;
    }

    /// Adds the next byte of an event that has begun, if it is in the range.
    bool take(std::string& bytes, int lowest = 0, int highest = 0xFF) {
        // No key sends half a sequence, so a long wait for the other half delays nobody.
        constexpr Wait SLOWEST_LINK{2000};
        const int byte = peek(std::max(escapeDelay_, SLOWEST_LINK));
        if (byte < lowest || byte > highest) return false;
        bytes += static_cast<char>(byte);
        ahead_.reset();
        return true;
    }

    /// `[` or `O`, any parameters, and a final byte. Any other byte begins the next event.
    Event readSequence() {
        constexpr std::size_t LONGEST = 32;
        std::string bytes;
        take(bytes);
        while (take(bytes, ' ', '?')) bytes.resize(std::min(bytes.size(), LONGEST));
        if (!take(bytes, '@', '~')) return {};

        if (bytes == "[200~") return readPaste();
        if (bytes == "[5~" || bytes == "[6~") return {bytes == "[5~" ? PAGE_UP : PAGE_DOWN};
        const char last = bytes.back();
        if (last >= 'A' && last <= 'D') return {std::array{UP, DOWN, RIGHT, LEFT}.at(last - 'A')};
        // F1 to F5 on the Linux console end with one more letter.
        if (bytes == "[[" && take(bytes)) return {};
        // The older encoding of a click has a byte each for the button, the column and the row.
        if (bytes == "[M" && take(bytes) && take(bytes) && take(bytes)) {
            const auto number = [&](int i) { return static_cast<unsigned char>(bytes[i]) - ' '; };
            return mouseEvent(number(2), number(3), number(4));
        }
        const std::vector<std::string_view> numbers = split(bytes, "[<;M");
        if (last != 'M' || numbers.size() != 3) return {};
        const auto number = [&](int i) {
            return parseInteger<std::int16_t>(numbers[i]).value_or(-1);
        };
        return mouseEvent(number(0), number(1), number(2));
    }

    /// A paste whose end never comes is kept as far as it came.
    Event readPaste() {
        constexpr std::string_view END = "\x1b[201~";
        std::string bytes;
        while (!bytes.ends_with(END) && take(bytes)) {
            if (bytes.size() > MAX_PASTED_BYTES + END.size()) bytes.erase(MAX_PASTED_BYTES, 1);
        }
        Event paste{PASTED};
        for (char before = 0; const char byte : bytes.substr(0, bytes.find(END))) {
            if (byte != '\n' || before != '\r') paste.text += byte == '\r' ? '\n' : byte;
            before = byte;
        }
        return paste;
    }

    /// Terminals count columns and rows from 1.
    static Event mouseEvent(int button, int column, int row) {
        constexpr int LEFT_BUTTON = 0;
        constexpr int WHEEL = 64;
        if (button == LEFT_BUTTON) return {CLICK, {column - 1, row - 1}};
        return {button == WHEEL ? WHEEL_UP : button == WHEEL + 1 ? WHEEL_DOWN : NO_KEY};
    }

    Source source_;
    Wait escapeDelay_;
    std::optional<char> ahead_;
    bool afterLoneEscape_ = false;
};

}  // namespace connect4::screen
