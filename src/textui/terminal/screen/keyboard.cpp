#include "textui/terminal/screen/keyboard.hpp"

#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdlib>

#include "textui/terminal/background_task.hpp"
#include "textui/text.hpp"

namespace connect4::screen {
namespace {

std::chrono::milliseconds chosenEscapeDelay() {
    constexpr int USUAL = 50;
    const char* setting = std::getenv("ESCDELAY");
    const int delay = parseInteger<int>(setting == nullptr ? "" : setting).value_or(USUAL);
    return std::chrono::milliseconds(delay < 0 ? USUAL : delay);
}

}  // namespace

Keyboard::Keyboard(InputDecoder::KnownKeys known)
    : decoder_(std::move(known)), escapeDelay_(chosenEscapeDelay()) {}

std::optional<Event> Keyboard::read() {
    if (std::optional<Event> event = decoder_.next()) return event;
    if (!isReadable(STDIN_FILENO)) {
        if (timeLeft() == std::chrono::milliseconds(0)) return decoder_.giveUp();
        return std::nullopt;
    }
    std::array<char, 4096> bytes{};
    const ssize_t count = ::read(STDIN_FILENO, bytes.data(), bytes.size());
    if (count < 0 && (errno == EINTR || errno == EAGAIN)) return std::nullopt;
    if (count <= 0) return Event{Event::Kind::CLOSED};
    lastInput_ = std::chrono::steady_clock::now();
    decoder_.feed({bytes.data(), static_cast<std::size_t>(count)});
    return decoder_.next();
}

std::optional<std::chrono::milliseconds> Keyboard::timeLeft() const {
    using std::chrono::milliseconds;
    const std::optional<milliseconds> timeout = decoder_.timeout(escapeDelay_);
    if (!timeout) return std::nullopt;
    const auto left = lastInput_ + *timeout - std::chrono::steady_clock::now();
    return std::max(std::chrono::ceil<milliseconds>(left), milliseconds(0));
}

}  // namespace connect4::screen
