#pragma once

#include <cstring>
#include <filesystem>
#include <fstream>
#include <memory>
#include <sstream>
#include <string>
#include <vector>

#include "player/search/network/network.hpp"

namespace connect4::training {

/// Throws BadInput.
inline std::unique_ptr<search::Network> readNetwork(const std::filesystem::path& file) {
    std::ostringstream bytes;
    bytes << std::ifstream(file, std::ios::binary).rdbuf();
    return search::Network::decode(bytes.str());
}

/// The reverse of Network::decode().
inline std::string encode(const search::Network& network) {
    std::vector<std::int16_t> numbers(1 + sizeof network.weights / 2, network.scalePercent);
    std::memcpy(&numbers[1], &network.weights, sizeof network.weights);
    std::string bytes(search::Network::FILE_HEADER);
    for (const std::int16_t number : numbers) {
        bytes += static_cast<char>(number & 0xFF);
        bytes += static_cast<char>(number >> 8);
    }
    return bytes;
}

/// Writes beside the file and renames, so that stopping loses nothing.
inline void writeNetwork(const search::Network& network, const std::filesystem::path& file) {
    const std::filesystem::path beside = file.string() + ".new";
    if (!(std::ofstream(beside, std::ios::binary) << encode(network) << std::flush)) {
        throw std::runtime_error("cannot write " + beside.string());
    }
    rename(beside, file);
}

}  // namespace connect4::training
