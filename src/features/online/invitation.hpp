// The line that the host sends: an address, and a code that is the only key to the connection.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace connect4::online {

struct Endpoint {
    static constexpr int MAX_PORT = 65535;

    std::string host;
    int port = 0;

    // These two throw BadInput.
    static std::string readHost(std::string_view text);
    /// `HOST:PORT`, or `[HOST]:PORT` for IPv6.
    static Endpoint parse(std::string_view text);

    std::string toString() const;

    /// Whether only this computer can reach it. It looks up no name, so the only one is localhost.
    bool isLoopback() const;
};

struct Invitation {
    Endpoint where;
    std::string code;

    /// The last two words count, so the whole command may be pasted. Throws BadInput.
    static Invitation parse(std::string_view line);

    /// The command that the friend runs. Where the host listens on all of this computer's
    /// addresses, it has one that others can reach.
    std::string command() const;

    /// Whether the code is strong, or else the connection stays on this computer.
    bool isSafe() const;
};

/// In lower case. Throws BadInput.
std::string readCode(std::string_view text);

/// Twenty random characters, which hold 100 bits.
std::string generateCode();

/// Never 0.
std::uint64_t generateId();

using Key = std::array<unsigned char, 32>;

/// It is slow on purpose, which makes every guess at a code slow too.
Key keyFromCode(const std::string& code);

}  // namespace connect4::online
