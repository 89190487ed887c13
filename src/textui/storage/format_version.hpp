#pragma once

#include <filesystem>
#include <string>

namespace connect4 {

/// Tells a file that a later release wrote from a damaged one. Throws std::runtime_error if it
/// cannot be opened.
bool isOfNewerFormat(const std::filesystem::path& path, const std::string& kind, int version);

}  // namespace connect4
