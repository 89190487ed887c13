#include "features/analysis/interrupt_message.hpp"

#include <unistd.h>

#include <atomic>
#include <mutex>

namespace connect4 {
namespace {

struct Message {
    std::array<char, 1024> text;
    std::size_t length;
};

// A signal handler may not lock or allocate, so one copy is written while it may be reading the
// other.
std::array<Message, 2> messages{};
std::atomic<std::size_t> currentMessage = 0;
std::mutex messageMutex;

void printAndDie(int signal) {
    const Message& message = messages[currentMessage];
    [[maybe_unused]] const auto written = write(STDERR_FILENO, message.text.data(), message.length);
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

}  // namespace

InterruptMessage::InterruptMessage() {
    set("");
    for (std::size_t i = 0; i < SIGNALS.size(); ++i) {
        sigaction(SIGNALS[i], nullptr, &previous_[i]);
        if (previous_[i].sa_handler == SIG_DFL) std::signal(SIGNALS[i], printAndDie);
    }
}

InterruptMessage::~InterruptMessage() {
    for (std::size_t i = 0; i < SIGNALS.size(); ++i) sigaction(SIGNALS[i], &previous_[i], nullptr);
}

void InterruptMessage::set(std::string_view text) {
    const std::scoped_lock lock(messageMutex);
    Message& next = messages[1 - currentMessage];
    next.length = text.copy(next.text.data(), next.text.size());
    currentMessage = 1 - currentMessage;
}

}  // namespace connect4
