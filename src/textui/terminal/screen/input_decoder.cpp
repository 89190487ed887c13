#include "textui/terminal/screen/input_decoder.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "textui/terminal/screen/keys.hpp"
#include "textui/text.hpp"

namespace connect4::screen {
namespace {

constexpr std::string_view LONE_ESCAPE = "\x1b";
constexpr std::string_view PASTE_START = "\x1b[200~";
constexpr std::string_view PASTE_END = "\x1b[201~";
/// The older encoding of a click: this, then a byte each for the button, the column and the row.
constexpr std::string_view OLD_CLICK = "\x1b[M";
/// F1 to F5 on the Linux console: this, then a letter.
constexpr std::string_view LINUX_FUNCTION_KEY = "\x1b[[";
constexpr std::size_t UNFINISHED = std::string_view::npos;

bool introducesSequence(std::string_view afterEscape) {
    return afterEscape.starts_with('[') || afterEscape.starts_with('O');
}

/// In UTF-8 the first byte's leading ones give the length, and each later byte has a single one.
std::size_t lengthOfCharacter(std::string_view bytes) {
    const auto onesAt = [&](std::size_t i) -> std::size_t {
        return std::countl_one(static_cast<unsigned char>(bytes[i]));
    };
    std::size_t length = 1;
    while (length < std::min(onesAt(0), bytes.size()) && onesAt(length) == 1) ++length;
    return length < onesAt(0) && length == bytes.size() ? UNFINISHED : length;
}

/// How many bytes the first event takes. It may be more than have come.
std::size_t lengthOfEvent(std::string_view bytes) {
    if (bytes.empty() || bytes == LONE_ESCAPE) return UNFINISHED;
    if (bytes[0] != ESCAPE || !introducesSequence(bytes.substr(1))) return lengthOfCharacter(bytes);
    if (bytes.starts_with(OLD_CLICK)) return OLD_CLICK.size() + 3;
    if (bytes.starts_with(LINUX_FUNCTION_KEY)) return LINUX_FUNCTION_KEY.size() + 1;
    if (bytes.starts_with(PASTE_START)) {
        return std::min(bytes.find(PASTE_END), bytes.size()) + PASTE_END.size();
    }
    std::size_t end = 2;
    while (end < bytes.size() && bytes[end] >= ' ' && bytes[end] < '@') ++end;
    if (end == bytes.size()) return UNFINISHED;
    // Any but a final byte breaks the sequence off, and begins the next event.
    return bytes[end] >= '@' && bytes[end] <= '~' ? end + 1 : end;
}

Event keyEvent(char32_t key) {
    return key == NO_KEY ? Event{} : Event{Event::Kind::KEY, key};
}

/// Terminals count columns and rows from 1.
Event mouseEvent(int button, int column, int row) {
    constexpr int LEFT_BUTTON = 0;
    constexpr int WHEEL = 64;
    if (button == LEFT_BUTTON) return {Event::Kind::CLICK, NO_KEY, {column - 1, row - 1}};
    return keyEvent(button == WHEEL ? WHEEL_UP : button == WHEEL + 1 ? WHEEL_DOWN : NO_KEY);
}

Event pasteEvent(std::string_view bytes) {
    bytes = bytes.substr(0, bytes.find(PASTE_END));
    Event paste{Event::Kind::PASTE};
    char before = 0;
    for (const char byte : bytes.substr(PASTE_START.size(), InputDecoder::MAX_PASTED_BYTES)) {
        if (byte != '\n' || before != '\r') paste.text += byte == '\r' ? '\n' : byte;
        before = byte;
    }
    return paste;
}

Event meaningOf(std::string_view bytes) {
    if (bytes.starts_with(PASTE_START)) return pasteEvent(bytes);
    if (bytes.starts_with(OLD_CLICK)) {
        const auto number = [&](int i) { return static_cast<unsigned char>(bytes[i]) - ' '; };
        return mouseEvent(number(3), number(4), number(5));
    }
    if (bytes == "\r") return keyEvent(ENTER);
    if (bytes == "\b") return keyEvent(BACKSPACE);
    if (bytes == "\x1b[5~") return keyEvent(PAGE_UP);
    if (bytes == "\x1b[6~") return keyEvent(PAGE_DOWN);
    if (!isUtf8(bytes) || bytes.starts_with(LINUX_FUNCTION_KEY)) return {};
    if (bytes[0] != ESCAPE || bytes == LONE_ESCAPE) return keyEvent(takeCharacter(bytes));

    const char last = bytes.back();
    if (last >= 'A' && last <= 'D') return keyEvent(std::array{UP, DOWN, RIGHT, LEFT}[last - 'A']);
    const std::vector<std::string_view> numbers = split(bytes.substr(2), "<;M");
    if (last != 'M' || numbers.size() != 3) return {};
    const auto number = [&](int i) { return parseInteger<std::int16_t>(numbers[i]).value_or(-1); };
    return mouseEvent(number(0), number(1), number(2));
}

}  // namespace

void InputDecoder::feed(std::string_view bytes) {
    // An Esc that timed out began a sequence after all, so the rest must not be read as keys.
    if (pending_.empty() && !introducesSequence(bytes)) gaveUpOnEscape_ = false;
    if (pending_.empty() && gaveUpOnEscape_) pending_ = LONE_ESCAPE;
    pending_ += bytes;
}

std::optional<Event> InputDecoder::next() {
    if (const std::size_t length = lengthOfEvent(pending_); length <= pending_.size()) {
        const Event event = meaningOf(std::string_view(pending_).substr(0, length));
        pending_.erase(0, length);
        // That Esc may have opened a menu, which the click was not aimed at.
        const bool isLate = std::exchange(gaveUpOnEscape_, false);
        return isLate && event.kind == Event::Kind::CLICK ? Event{} : event;
    }
    // An endless event must not fill the memory. Its last bytes stay, as they may begin its end.
    const std::size_t most = PASTE_START.size() + MAX_PASTED_BYTES + PASTE_END.size();
    if (pending_.size() > most) pending_.erase(most - PASTE_END.size(), pending_.size() - most);
    return std::nullopt;
}

std::optional<std::chrono::milliseconds> InputDecoder::timeout(
    std::chrono::milliseconds escapeDelay) const {
    // No key sends half a sequence, so a long wait for the other half delays nobody.
    constexpr std::chrono::milliseconds SLOWEST_LINK{2000};
    if (pending_.empty()) return std::nullopt;
    return pending_ == LONE_ESCAPE ? escapeDelay : std::max(escapeDelay, SLOWEST_LINK);
}

Event InputDecoder::giveUp() {
    const std::string bytes = std::exchange(pending_, {});
    gaveUpOnEscape_ = bytes == LONE_ESCAPE;
    return gaveUpOnEscape_ || bytes.starts_with(PASTE_START) ? meaningOf(bytes) : Event{};
}

}  // namespace connect4::screen
