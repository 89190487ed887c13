#include "features/online/network/socket.hpp"

#include <fcntl.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <stdexcept>

namespace connect4::network {
namespace {

constexpr std::size_t READ_AT_ONCE = 4096;

bool mayWorkLater() {
    return errno == EAGAIN || errno == EINTR;
}

Address addressFrom(const sockaddr* raw, socklen_t length) {
    Address address{.length = length};
    std::memcpy(&address.storage, raw, length);
    return address;
}

}  // namespace

std::string Endpoint::readHost(std::string_view text) {
    const std::string_view host = trimmed(text, "[] ");
    const auto fits = [](char c) {
        return isLetter(c) || isDigit(c) ||
               std::string_view(".-_:%").find(c) != std::string_view::npos;
    };
    if (!host.empty() && std::ranges::all_of(host, fits)) return std::string(host);
    throw BadInput(inQuotes(text) + " is not the name or address of a computer");
}

Endpoint Endpoint::parse(std::string_view text) {
    const std::size_t colon = text.rfind(':');
    if (colon == std::string_view::npos)
        throw BadInput(inQuotes(text) + " is not HOST:PORT, such as 127.0.0.1:4404");
    return {readHost(text.substr(0, colon)),
            readInteger(text.substr(colon + 1), 1, MAX_PORT, "the port")};
}

std::string Endpoint::toString() const {
    return (host.find(':') == std::string::npos ? host : '[' + host + ']') + ':' +
           std::to_string(port);
}

Endpoint Address::inNumbers() const {
    std::array<char, 128> host{};
    std::array<char, 16> port{};
    getnameinfo(raw(), length, host.data(), host.size(), port.data(), port.size(),
                NI_NUMERICHOST | NI_NUMERICSERV);
    return {host.data(), parseInteger<int>(port.data()).value_or(0)};
}

std::vector<Address> resolve(const Endpoint& endpoint) {
    addrinfo hints{};
    hints.ai_socktype = SOCK_STREAM;
    hints.ai_flags = AI_NUMERICSERV;
    addrinfo* found = nullptr;
    const int error =
        getaddrinfo(endpoint.host.c_str(), std::to_string(endpoint.port).c_str(), &hints, &found);
    if (error != 0)
        throw std::runtime_error("cannot find " + inQuotes(endpoint.host) + ": " +
                                 gai_strerror(error));
    std::vector<Address> addresses;
    for (const addrinfo* one = found; one != nullptr; one = one->ai_next) {
        addresses.push_back(addressFrom(one->ai_addr, one->ai_addrlen));
    }
    freeaddrinfo(found);
    return addresses;
}

FileHandle prepared(int socket) {
    if (socket >= 0) {
        const int on = 1;
        fcntl(socket, F_SETFD, FD_CLOEXEC);
        fcntl(socket, F_SETFL, O_NONBLOCK);
        setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    }
    return FileHandle(socket);
}

bool isLoopback(const std::string& host) {
    return host.starts_with("127.") || host == "::1";
}

std::string reachableAs(const std::string& host) {
    if (host != "0.0.0.0" && host != "::") return host;
    std::string reachable = "127.0.0.1";
    ifaddrs* all = nullptr;
    if (getifaddrs(&all) != 0) return reachable;
    for (const ifaddrs* one = all; one != nullptr && isLoopback(reachable); one = one->ifa_next) {
        if (one->ifa_addr == nullptr || one->ifa_addr->sa_family != AF_INET ||
            (one->ifa_flags & IFF_RUNNING) == 0)
            continue;
        reachable = addressFrom(one->ifa_addr, sizeof(sockaddr_in)).inNumbers().host;
    }
    freeifaddrs(all);
    return reachable;
}

pollfd Wire::waker() const {
    return {socket_.descriptor(), static_cast<short>(unsent_.empty() ? POLLIN : POLLIN | POLLOUT),
            0};
}

void Wire::send(std::string_view text) {
    unsent_ += text;
    if (!isOpen() || unsent_.empty()) return;
    const ssize_t sent = ::send(socket_.descriptor(), unsent_.data(), unsent_.size(), MSG_NOSIGNAL);
    // After a failure there may still be lines to read, so it is receive() that closes.
    if (sent >= 0 || !mayWorkLater()) unsent_.erase(0, sent < 0 ? unsent_.size() : sent);
    if (unsent_.size() > MAX_UNSENT) *this = Wire{};
}

std::vector<std::string> Wire::receive() {
    if (!isOpen()) return {};
    std::array<char, READ_AT_ONCE> bytes{};
    const ssize_t count = recv(socket_.descriptor(), bytes.data(), bytes.size(), 0);
    if (count < 0 && mayWorkLater()) return {};
    std::vector<std::string> lines =
        cutter_.feed({bytes.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0))});
    if (count <= 0 || cutter_.hasOverflowed()) *this = Wire{};
    return lines;
}

void Wire::finishSending() {
    shutdown(socket_.descriptor(), SHUT_WR);
}

void Wire::close(std::string_view lastWords) {
    send(lastWords);
    receive();  // closing on unread bytes resets the connection, which may lose the last words
    *this = Wire{};
}

}  // namespace connect4::network
