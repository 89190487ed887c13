#include "player/search/network/network.hpp"

#include <memory>

#include "board/text/bad_input.hpp"

namespace connect4::embedded {
std::string_view orderNetwork();
std::string_view playNetwork();
}  // namespace connect4::embedded

namespace connect4::search {
namespace {

constexpr std::string_view NETWORK_HEADER = "connect4 network 1\n";

/// In the order of the file.
template <class AnyNetwork, class Visit>
void forEachNumber(AnyNetwork& network, Visit visit) {
    const auto visitAll = [&](auto& numbers) {
        for (auto& number : numbers) visit(number);
    };
    visit(network.scalePercent);
    for (auto& feature : network.weights.features) visitAll(feature);
    for (auto& head : network.weights.heads) {
        for (auto& unit : head.hidden) visitAll(unit);
        visitAll(head.bias);
        visitAll(head.output);
    }
}

std::unique_ptr<Network> decoded(std::string_view bytes) {
    auto network = std::make_unique<Network>();
    network->decode(bytes);
    return network;
}

}  // namespace

std::string Network::encode() const {
    std::string bytes(NETWORK_HEADER);
    forEachNumber(*this, [&](std::int16_t number) {
        bytes += static_cast<char>(number & 0xFF);
        bytes += static_cast<char>(number >> 8);
    });
    return bytes;
}

void Network::decode(std::string_view bytes) {
    if (!bytes.starts_with(NETWORK_HEADER)) throw BadInput("this is not a network of version 1");
    if (bytes.size() != NETWORK_HEADER.size() + sizeof scalePercent + sizeof weights) {
        throw BadInput("the network is cut short or too long");
    }
    std::size_t at = NETWORK_HEADER.size();
    const auto nextByte = [&] { return static_cast<unsigned char>(bytes[at++]); };
    forEachNumber(*this, [&](std::int16_t& number) {
        const int low = nextByte();
        number = static_cast<std::int16_t>(low | nextByte() << 8);
    });
}

const Network& Network::forPlay() {
    static const auto NETWORK = decoded(embedded::playNetwork());
    return *NETWORK;
}

const Network& Network::forOrder() {
    static const auto NETWORK = decoded(embedded::orderNetwork());
    return *NETWORK;
}

}  // namespace connect4::search
