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
constexpr std::size_t LONGEST_SEQUENCE = 64;
/// No key sends half a sequence, so a long wait for the other half delays nobody.
constexpr std::chrono::milliseconds SLOWEST_LINK{2000};

Event keyEvent(char32_t key) {
    return key == 0 ? Event{} : Event{Event::Kind::KEY, key};
}

bool introducesSequence(std::string_view afterEscape) {
    return afterEscape.starts_with('[') || afterEscape.starts_with('O');
}

Event mouseEvent(int button, Point point) {
    constexpr int LEFT_BUTTON = 0;
    constexpr int WHEEL = 64;
    if (button == WHEEL || button == WHEEL + 1)
        return keyEvent(button == WHEEL ? WHEEL_UP : WHEEL_DOWN);
    return button == LEFT_BUTTON ? Event{Event::Kind::CLICK, 0, point} : Event{};
}

Event oldClick(std::string_view bytes) {
    const auto number = [&](int i) { return static_cast<unsigned char>(bytes[i]) - ' '; };
    return mouseEvent(number(0), {number(1) - 1, number(2) - 1});
}

Event meaningOfSequence(std::string_view parameters, char last) {
    if (last >= 'A' && last <= 'D') {
        return keyEvent(std::array{UP, DOWN, RIGHT, LEFT}.at(last - 'A'));
    }
    const std::vector<std::string_view> numbers = split(parameters, "<;");
    if (last != 'M' || numbers.size() != 3) return {};
    const auto number = [&](int i) { return parseInteger<std::int16_t>(numbers[i]).value_or(-1); };
    return mouseEvent(number(0), {number(1) - 1, number(2) - 1});
}

}  // namespace

void InputDecoder::feed(std::string_view bytes) {
    // An Esc that timed out began a sequence after all, so the rest must not be read as keys.
    if (std::exchange(gaveUpOnEscape_, false) && introducesSequence(bytes)) pending_ = LONE_ESCAPE;
    pending_ += bytes;
}

std::optional<Event> InputDecoder::next() {
    if (pasted_) return continuePaste();
    if (pending_.empty()) return std::nullopt;
    for (const auto& [bytes, key] : known_) {
        if (pending_.starts_with(bytes)) {
            take(bytes.size());
            return keyEvent(key);
        }
        if (bytes.starts_with(pending_)) return std::nullopt;
    }
    if (pending_ == LONE_ESCAPE) return std::nullopt;
    const bool isSequence =
        pending_.starts_with(LONE_ESCAPE) && introducesSequence(pending_.substr(1, 1));
    return isSequence ? nextSequence() : nextCharacter();
}

std::optional<std::chrono::milliseconds> InputDecoder::timeout(
    std::chrono::milliseconds escapeDelay) const {
    if (!pasted_ && pending_.empty()) return std::nullopt;
    return !pasted_ && pending_ == LONE_ESCAPE ? escapeDelay : std::max(escapeDelay, SLOWEST_LINK);
}

Event InputDecoder::giveUp() {
    if (pasted_) {
        keepPasted(pending_.size());
        return endPaste();
    }
    gaveUpOnEscape_ = take(pending_.size()) == LONE_ESCAPE;
    return gaveUpOnEscape_ ? keyEvent(ESCAPE) : Event{};
}

std::string InputDecoder::take(std::size_t count) {
    std::string taken = pending_.substr(0, count);
    pending_.erase(0, count);
    return taken;
}

std::optional<Event> InputDecoder::nextSequence() {
    if (pending_.starts_with(PASTE_START)) {
        take(PASTE_START.size());
        pasted_.emplace();
        return continuePaste();
    }
    if (pending_.starts_with(OLD_CLICK)) {
        if (pending_.size() < OLD_CLICK.size() + 3) return std::nullopt;
        take(OLD_CLICK.size());
        return oldClick(take(3));
    }
    std::size_t end = 2;
    while (end < pending_.size() && pending_[end] >= ' ' && pending_[end] < '@') ++end;
    if (end == pending_.size()) {
        pending_.resize(std::min(end, LONGEST_SEQUENCE));
        return std::nullopt;
    }
    const std::string parameters = take(end).substr(2);
    // Any other byte breaks the sequence off, and begins the next event.
    const bool isLast = pending_.front() >= '@' && pending_.front() <= '~';
    return isLast ? meaningOfSequence(parameters, take(1).front()) : Event{};
}

std::optional<Event> InputDecoder::nextCharacter() {
    const auto leadingOnes = [](char byte) {
        return static_cast<std::size_t>(std::countl_one(static_cast<unsigned char>(byte)));
    };
    const std::size_t length = leadingOnes(pending_.front());
    std::size_t present = 1;
    while (present < std::min(length, pending_.size()) && leadingOnes(pending_[present]) == 1) {
        ++present;
    }
    if (present < length && present == pending_.size()) return std::nullopt;

    const std::string bytes = take(present);
    std::string_view text = bytes;
    const char32_t character = takeCharacter(text);
    if (!isUtf8(bytes)) return Event{};
    if (character == '\r') return keyEvent(ENTER);
    return character == '\b' ? keyEvent(BACKSPACE) : keyEvent(character);
}

std::optional<Event> InputDecoder::continuePaste() {
    const std::size_t end = pending_.find(PASTE_END);
    if (end == std::string::npos) {
        // The last few bytes may be the start of the end mark.
        keepPasted(pending_.size() - std::min(pending_.size(), PASTE_END.size()));
        return std::nullopt;
    }
    keepPasted(end);
    take(PASTE_END.size());
    return endPaste();
}

void InputDecoder::keepPasted(std::size_t count) {
    pasted_->append(take(count), 0, MAX_PASTED_BYTES - pasted_->size());
}

Event InputDecoder::endPaste() {
    Event paste{Event::Kind::PASTE};
    char before = 0;
    for (const char byte : *pasted_) {
        if (byte != '\n' || before != '\r') paste.text += byte == '\r' ? '\n' : byte;
        before = byte;
    }
    pasted_.reset();
    return paste;
}

}  // namespace connect4::screen
