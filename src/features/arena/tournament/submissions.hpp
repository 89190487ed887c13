// What students hand in: a file, a folder or an archive each.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace connect4::arena {

/// The entries of a class's folder, sorted, without the litter that file managers leave.
std::vector<std::filesystem::path> submissionsIn(const std::filesystem::path& folder);

/// The name of the file or folder, without its extension.
std::string nameOfSubmission(const std::filesystem::path& path);

/// Copies or unpacks it into a new folder, so that it runs alone and cannot change during the
/// games. Returns its main file there. Throws BadInput with the reason why it cannot be run.
std::filesystem::path copySubmission(const std::filesystem::path& source,
                                     const std::filesystem::path& copy);

/// The protocol that a main file shows beyond doubt, or else "".
std::string certainProtocol(const std::filesystem::path& main);

/// The command that runs a main file from its folder.
std::string commandFor(const std::filesystem::path& main);

/// The SHA-256 of the text and of these files and folders, in hexadecimal. Where they lie does not
/// count, and nor does litter.
std::string digestOfFiles(std::string_view text, const std::vector<std::filesystem::path>& paths);

/// The same for a path, which is made safe to show and cannot pass for a flag or a player.
std::string shellPath(const std::filesystem::path& path);

}  // namespace connect4::arena
