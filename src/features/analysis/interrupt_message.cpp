#include "features/analysis/interrupt_message.hpp"

#include <unistd.h>

#include <atomic>
#include <mutex>

namespace connect4 {
namespace {

struct Words {
    std::array<char, 1024> text;
    std::size_t length;
};

// A handler may not lock or allocate, so one copy is written while it may be reading the other.
std::array<Words, 2> wordsToSay{};
std::atomic<std::size_t> currentWords = 0;
std::mutex settingWords;

void sayAndDie(int signal) {
    const Words& words = wordsToSay[currentWords];
    [[maybe_unused]] const auto written = write(STDERR_FILENO, words.text.data(), words.length);
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

}  // namespace

InterruptMessage::InterruptMessage() {
    set("");
    for (std::size_t i = 0; i < SIGNALS.size(); ++i) {
        sigaction(SIGNALS[i], nullptr, &previous_[i]);
        if (previous_[i].sa_handler == SIG_DFL) std::signal(SIGNALS[i], sayAndDie);
    }
}

InterruptMessage::~InterruptMessage() {
    for (std::size_t i = 0; i < SIGNALS.size(); ++i) sigaction(SIGNALS[i], &previous_[i], nullptr);
}

void InterruptMessage::set(std::string_view text) {
    const std::scoped_lock lock(settingWords);
    Words& next = wordsToSay[1 - currentWords];
    next.length = text.copy(next.text.data(), next.text.size());
    currentWords = 1 - currentWords;
}

}  // namespace connect4
