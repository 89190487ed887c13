#include "features/online/invitation.hpp"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>
#include <openssl/evp.h>
#include <openssl/rand.h>

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <set>
#include <stdexcept>
#include <utility>
#include <vector>

#include "textui/text.hpp"

namespace connect4::online {
namespace {

bool isMadeOf(std::string_view text, std::string_view signs) {
    const auto fits = [&](char c) {
        return isLetter(c) || isDigit(c) || signs.find(c) != std::string_view::npos;
    };
    return !text.empty() && std::ranges::all_of(text, fits);
}

/// The first IPv4 address that this computer has on a network, or else its loopback address.
std::string ownNetworkAddress() {
    std::array<char, INET_ADDRSTRLEN> text{"127.0.0.1"};
    ifaddrs* all = nullptr;
    if (getifaddrs(&all) != 0) return text.data();
    for (const ifaddrs* one = all; one != nullptr; one = one->ifa_next) {
        const bool isOnNetwork = (one->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) == IFF_RUNNING;
        if (!isOnNetwork || one->ifa_addr == nullptr || one->ifa_addr->sa_family != AF_INET)
            continue;
        const in_addr address = reinterpret_cast<const sockaddr_in*>(one->ifa_addr)->sin_addr;
        inet_ntop(AF_INET, &address, text.data(), text.size());
        break;
    }
    freeifaddrs(all);
    return text.data();
}

/// Whether it has 16 letters and digits, not counting runs (aaaa, 1234) or pairs that come again.
bool isStrong(std::string_view code) {
    std::set<std::pair<char, char>> pairs;
    char previous = 0;
    for (const char c : code) {
        if (!isLetter(c) && !isDigit(c)) continue;
        if (std::abs(c - previous) > 1) pairs.emplace(previous, c);
        previous = c;
    }
    return pairs.size() >= 16;
}

template <std::size_t COUNT>
std::array<unsigned char, COUNT> randomBytes() {
    std::array<unsigned char, COUNT> bytes{};
    if (RAND_bytes(bytes.data(), COUNT) != 1) {
        throw std::runtime_error("OpenSSL has no random numbers");
    }
    return bytes;
}

}  // namespace

std::string Endpoint::readHost(std::string_view text) {
    const std::string_view host = trimmed(text, "[] ");
    if (isMadeOf(host, ".-_:%")) return std::string(host);
    throw BadInput(inQuotes(text) + " is not the name or address of a computer");
}

Endpoint Endpoint::parse(std::string_view text) {
    const std::size_t colon = text.rfind(':');
    if (colon == std::string_view::npos) {
        throw BadInput(inQuotes(text) + " is not HOST:PORT, such as 127.0.0.1:4404");
    }
    return {readHost(text.substr(0, colon)),
            readInteger(text.substr(colon + 1), 1, MAX_PORT, "the port")};
}

std::string Endpoint::toString() const {
    const bool isIpv6 = host.find(':') != std::string::npos;
    return (isIpv6 ? '[' + host + ']' : host) + ':' + std::to_string(port);
}

bool Endpoint::isLoopback() const {
    in_addr numbers{};
    const bool isIpv4 = inet_pton(AF_INET, host.c_str(), &numbers) == 1;
    return (isIpv4 && host.starts_with("127.")) || host == "::1" || host == "localhost";
}

Invitation Invitation::parse(std::string_view line) {
    const std::vector<std::string_view> words = split(line, " \t\"'`");
    if (words.size() < 2) throw BadInput("the line has an address and then a code");
    return {Endpoint::parse(words[words.size() - 2]), readCode(words.back())};
}

std::string Invitation::command() const {
    const bool isEverywhere = where.host == "0.0.0.0" || where.host == "::";
    std::string address =
        Endpoint{isEverywhere ? ownNetworkAddress() : where.host, where.port}.toString();
    // A shell would take the brackets for a pattern.
    if (address.starts_with('[')) address = '"' + address + '"';
    return "connect4 join " + address + ' ' + code;
}

bool Invitation::isSafe() const {
    return where.isLoopback() || isStrong(code);
}

std::string readCode(std::string_view text) {
    if (text.size() <= 64 && isMadeOf(text, "-_") && text[0] != '-') return lowerCase(text);
    throw BadInput("a code is up to 64 letters and digits, perhaps with - or _ among them, not " +
                   inQuotes(text));
}

std::string generateCode() {
    // No two of these look alike. There are 32, so that a byte picks each equally often.
    constexpr std::string_view CHARACTERS = "0123456789abcdefghjkmnpqrstvwxyz";
    std::string code;
    while (!isStrong(code)) {
        code.clear();
        for (const unsigned char byte : randomBytes<20>()) {
            if (code.size() % 6 == 5) code += '-';
            code += CHARACTERS[byte % CHARACTERS.size()];
        }
    }
    return code;
}

std::uint64_t generateId() {
    return std::bit_cast<std::uint64_t>(randomBytes<8>()) | 1;
}

Key keyFromCode(const std::string& code) {
    // These are part of the protocol. With them scrypt needs 32 MB of memory.
    constexpr std::string_view SALT = "connect4 protocol 2";
    constexpr std::uint64_t COST = 1 << 15;
    constexpr std::uint64_t BLOCK_SIZE = 8;
    constexpr std::uint64_t MAX_MEMORY = 64 << 20;
    const auto* salt = reinterpret_cast<const unsigned char*>(SALT.data());
    Key key{};
    if (EVP_PBE_scrypt(code.data(), code.size(), salt, SALT.size(), COST, BLOCK_SIZE, 1, MAX_MEMORY,
                       key.data(), key.size()) != 1) {
        throw std::runtime_error("OpenSSL cannot make a key from the code");
    }
    return key;
}

}  // namespace connect4::online
