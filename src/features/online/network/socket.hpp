// TCP, with no call that waits but the look-up of a name.
#pragma once

#include <poll.h>
#include <sys/socket.h>

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "features/online/protocol.hpp"
#include "player/support/file_handle.hpp"

namespace connect4::network {

inline constexpr int MAX_PORT = 65535;

/// A machine and a port, as people write them.
struct Endpoint {
    std::string host{};
    int port = 0;

    /// `HOST:PORT`, with an IPv6 address in brackets. Throws BadInput.
    static Endpoint parse(std::string_view text);
    static std::string readHost(std::string_view text);
    std::string toString() const;
};

/// The same, as the system takes it.
struct Address {
    sockaddr_storage storage{};
    socklen_t length = sizeof(sockaddr_storage);

    sockaddr* raw() { return reinterpret_cast<sockaddr*>(&storage); }
    const sockaddr* raw() const { return reinterpret_cast<const sockaddr*>(&storage); }
    Endpoint inNumbers() const;
};

/// Never empty. Throws std::runtime_error.
std::vector<Address> resolve(const Endpoint& endpoint);

/// Makes a new socket one that never blocks or delays a line, and that no bot inherits.
FileHandle prepared(int socket);

bool isLoopback(const std::string& host);

/// What a friend must type to reach a socket that listens on `host`, which may mean any address.
std::string reachableAs(const std::string& host);

/// A connection that carries lines.
class Wire {
public:
    /// A friend who leaves more than this unread is dropped.
    static constexpr std::size_t MAX_UNSENT = 256 << 10;

    explicit Wire(FileHandle socket = FileHandle{}) : socket_(std::move(socket)) {}

    bool isOpen() const { return socket_.isOpen(); }
    pollfd waker() const;

    /// Sends what the system will take, and keeps the rest for the next call.
    void send(std::string_view text);

    /// The lines of one read. It closes at the end of the stream, and at a line that is too long.
    std::vector<std::string> receive();

    /// Tells the other end that nothing more will come.
    void finishSending();

    void close(std::string_view lastWords = "");

private:
    FileHandle socket_;
    friends::LineCutter cutter_;
    std::string unsent_;
};

}  // namespace connect4::network
