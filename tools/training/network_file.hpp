#pragma once

#include <filesystem>
#include <fstream>
#include <memory>
#include <sstream>

#include "player/search/network/network.hpp"

namespace connect4::training {

/// Throws BadInput.
inline std::unique_ptr<search::Network> readNetwork(const std::filesystem::path& file) {
    std::ostringstream bytes;
    bytes << std::ifstream(file, std::ios::binary).rdbuf();
    auto network = std::make_unique<search::Network>();
    network->decode(bytes.str());
    return network;
}

/// Writes beside the file and renames, so that stopping loses nothing.
inline void writeNetwork(const search::Network& network, const std::filesystem::path& file) {
    const std::filesystem::path beside = file.string() + ".new";
    if (!(std::ofstream(beside, std::ios::binary) << network.encode() << std::flush)) {
        throw std::runtime_error("cannot write " + beside.string());
    }
    rename(beside, file);
}

}  // namespace connect4::training
