// Plain sockets on the loopback, which share no code with the program's own.
#pragma once

#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

#include <array>
#include <cerrno>
#include <optional>
#include <stdexcept>
#include <string>

#include "player/support/dice.hpp"
#include "player/support/file_handle.hpp"

inline sockaddr_in loopbackAddress(int port) {
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_port = htons(port);
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    return address;
}

inline connect4::FileHandle nonBlocking(int socket) {
    const int on = 1;
    fcntl(socket, F_SETFD, FD_CLOEXEC);
    fcntl(socket, F_SETFL, O_NONBLOCK);
    setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    return connect4::FileHandle(socket);
}

/// Not open if nothing listens on this port.
inline connect4::FileHandle connectTo(int port) {
    const sockaddr_in address = loopbackAddress(port);
    const int socket = ::socket(AF_INET, SOCK_STREAM, 0);
    const bool connected =
        connect(socket, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0;
    connect4::FileHandle handle = nonBlocking(socket);
    return connected ? std::move(handle) : connect4::FileHandle{};
}

inline void sendTo(const connect4::FileHandle& socket, const std::string& bytes) {
    send(socket.descriptor(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
}

/// What has arrived, which may be nothing yet. No value once the other end has hung up.
inline std::optional<std::string> receiveFrom(const connect4::FileHandle& socket) {
    std::array<char, 4096> bytes{};
    const ssize_t count = recv(socket.descriptor(), bytes.data(), bytes.size(), 0);
    if (count < 0 && errno == EAGAIN) return "";
    if (count <= 0) return std::nullopt;
    return std::string(bytes.data(), count);
}

struct PlainListener {
    PlainListener() {
        sockaddr_in address = loopbackAddress(0);
        auto* raw = reinterpret_cast<sockaddr*>(&address);
        socklen_t length = sizeof address;
        if (bind(socket.descriptor(), raw, length) != 0 || listen(socket.descriptor(), 8) != 0 ||
            getsockname(socket.descriptor(), raw, &length) != 0) {
            throw std::runtime_error("the test cannot listen");
        }
        port = ntohs(address.sin_port);
    }

    /// Not open if nobody is calling.
    connect4::FileHandle answer() const {
        return nonBlocking(accept(socket.descriptor(), nullptr, nullptr));
    }

    connect4::FileHandle socket = nonBlocking(::socket(AF_INET, SOCK_STREAM, 0));
    int port = 0;
};

/// Carries one connection at a time in small pieces, while it is pumped, and records it.
class Relay {
public:
    static constexpr int FROM_GUEST = 0;
    static constexpr int FROM_HOST = 1;

    explicit Relay(int target) : target_(target) {}

    int port() const { return listener_.port; }

    void pump() {
        if (connect4::FileHandle caller = listener_.answer(); caller.isOpen()) {
            cut();
            ends_ = {std::move(caller), connectTo(target_)};
            if (!ends_[1].isOpen()) cut();
        }
        for (const int from : {FROM_GUEST, FROM_HOST}) {
            if (ends_.at(from).isOpen() && !stalled) carry(from);
        }
    }

    /// What was on the way is lost.
    void cut() {
        for (connect4::FileHandle& end : ends_) end = connect4::FileHandle{};
        waiting_ = {};
        stalled = false;
    }

    /// Until the next cut or connection, nothing passes, and neither end is told.
    bool stalled = false;
    /// The next bytes from this side arrive with one bit changed.
    std::optional<int> damageFrom;
    /// All that each side has sent.
    std::array<std::string, 2> recorded;

private:
    void carry(int from) {
        std::string& waiting = waiting_.at(from);
        if (waiting.empty()) {
            const std::optional<std::string> bytes = receiveFrom(ends_.at(from));
            if (!bytes) return cut();
            waiting = *bytes;
            recorded.at(from) += waiting;
            if (!waiting.empty() && damageFrom == from) {
                waiting[waiting.size() / 2] ^= 1;
                damageFrom.reset();
            }
        }
        const std::string piece = waiting.substr(0, 1 + dice_.below(40));
        if (!piece.empty()) sendTo(ends_.at(1 - from), piece);
        waiting.erase(0, piece.size());
    }

    int target_;
    PlainListener listener_;
    std::array<connect4::FileHandle, 2> ends_{connect4::FileHandle{}, connect4::FileHandle{}};
    std::array<std::string, 2> waiting_;
    connect4::Dice dice_{15, 0};
};
