#pragma once

#include <sys/socket.h>

#include <array>
#include <chrono>
#include <stdexcept>
#include <string>

#include "player/support/dice.hpp"
#include "features/online/network/socket.hpp"

/// Not open if nothing listens on this port of the loopback.
inline connect4::FileHandle connectTo(int port) {
    const auto address = connect4::network::resolve({"127.0.0.1", port}).front();
    const int socket = ::socket(AF_INET, SOCK_STREAM, 0);
    const bool connected = connect(socket, address.raw(), address.length) == 0;
    connect4::FileHandle handle = connect4::network::prepared(socket);
    return connected ? std::move(handle) : connect4::FileHandle{};
}

/// Carries one connection at a time on the loopback, late and in small pieces, while it is pumped.
class Proxy {
public:
    explicit Proxy(int target) : target_(target) {
        auto address = connect4::network::resolve({"127.0.0.1", 0}).front();
        const int socket = listener_.descriptor();
        if (bind(socket, address.raw(), address.length) != 0 || listen(socket, 8) != 0 ||
            getsockname(socket, address.raw(), &address.length) != 0) {
            throw std::runtime_error("the proxy cannot listen");
        }
        port = address.inNumbers().port;
    }

    void pump() {
        connect4::FileHandle caller =
            connect4::network::prepared(accept(listener_.descriptor(), nullptr, nullptr));
        if (caller.isOpen()) {
            cut();
            ends_ = {std::move(caller), connectTo(target_)};
            if (!ends_[1].isOpen()) cut();
        }
        for (const int from : {0, 1}) {
            if (ends_.at(from).isOpen() && !stalled) carry(from);
        }
    }

    /// What was on the way is lost.
    void cut() {
        for (connect4::FileHandle& end : ends_) end = connect4::FileHandle{};
        waiting_ = {};
        stalled = false;
    }

    int port = 0;
    /// Until the next cut or connection, nothing passes, and neither end is told.
    bool stalled = false;

private:
    void carry(int from) {
        std::string& waiting = waiting_.at(from);
        if (waiting.empty()) {
            std::array<char, 4096> bytes{};
            const ssize_t count = recv(ends_.at(from).descriptor(), bytes.data(), bytes.size(), 0);
            if (count == 0) cut();
            if (count > 0) waiting.assign(bytes.data(), count);
        } else if (dice_.below(3) > 0) {
            const std::string piece = waiting.substr(0, 1 + dice_.below(12));
            send(ends_.at(1 - from).descriptor(), piece.data(), piece.size(), MSG_NOSIGNAL);
            waiting.erase(0, piece.size());
        }
    }

    int target_;
    connect4::FileHandle listener_ = connect4::network::prepared(socket(AF_INET, SOCK_STREAM, 0));
    std::array<connect4::FileHandle, 2> ends_{connect4::FileHandle{}, connect4::FileHandle{}};
    std::array<std::string, 2> waiting_;
    connect4::Dice dice_{15, 0};
};
