#pragma once

#include <array>
#include <csignal>
#include <string_view>

namespace connect4 {

/// While it lives, Ctrl-C, a hang-up or a plain kill first writes a text to standard error, and
/// then ends the program as it would have. Only one may exist at a time.
class InterruptMessage {
public:
    InterruptMessage();
    InterruptMessage(const InterruptMessage&) = delete;
    InterruptMessage& operator=(const InterruptMessage&) = delete;
    ~InterruptMessage();

    /// Any thread may call it. A long text is cut.
    static void set(std::string_view text);

private:
    static constexpr std::array SIGNALS{SIGINT, SIGTERM, SIGHUP};

    std::array<struct sigaction, SIGNALS.size()> previous_{};
};

}  // namespace connect4
