#include "textui/terminal/screen/input_decoder.hpp"

#include <array>
#include <bit>
#include <utility>

#include "textui/text.hpp"

namespace connect4::screen {
namespace {

/// Terminals count columns and rows from 1.
Event mouseEvent(int button, int column, int row) {
    constexpr int LEFT_BUTTON = 0;
    constexpr int WHEEL = 64;
    if (button == LEFT_BUTTON) return {CLICK, {column - 1, row - 1}};
    return {button == WHEEL ? WHEEL_UP : button == WHEEL + 1 ? WHEEL_DOWN : NO_KEY};
}

}  // namespace

/// The next byte, or -1.
int InputDecoder::peek(Wait wait) {
    if (!ahead_) ahead_ = source_(wait);
    return ahead_ ? static_cast<unsigned char>(*ahead_) : -1;
}

/// Adds the next byte of an event that has begun, if it is in the range.
bool InputDecoder::take(std::string& bytes, int lowest, int highest) {
    // No key sends half a sequence, so a long wait for the other half delays nobody.
    constexpr Wait SLOWEST_LINK{2000};
    const int byte = peek(std::max(escapeDelay_, SLOWEST_LINK));
    if (byte < lowest || byte > highest) return false;
    bytes += static_cast<char>(byte);
    ahead_.reset();
    return true;
}

std::optional<Event> InputDecoder::next() {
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

/// `[` or `O`, any parameters, and a final byte. Any other byte begins the next event.
Event InputDecoder::readSequence() {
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
    const auto number = [&](int i) { return parseInteger<std::int16_t>(numbers[i]).value_or(-1); };
    return mouseEvent(number(0), number(1), number(2));
}

/// A paste whose end never comes is kept as far as it came.
Event InputDecoder::readPaste() {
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

}  // namespace connect4::screen
