// What students hand in: a file, a folder or an archive each.
#pragma once

#include "features/arena/bots/paths.hpp"

namespace connect4::arena {

/// The entries of a class's folder, without the litter that file managers leave.
Paths submissionsIn(const fs::path& folder);

/// The name of the file or folder, without its extension.
std::string nameOfSubmission(const fs::path& path);

/// Copies or unpacks it into a new folder, so that it runs alone and cannot change during the
/// games. Returns its main file there. Throws BadInput with the reason why it cannot be run.
fs::path copySubmission(const fs::path& source, const fs::path& copy);

/// The protocol that a main file shows beyond doubt, or else "".
std::string certainProtocol(const fs::path& main);

/// The command that runs a main file from its folder.
std::string commandFor(const fs::path& main);

/// The SHA-256 of the text and of these files and folders, in hexadecimal. Where they lie does not
/// count, and nor does litter.
std::string digestOfFiles(const std::string& text, const Paths& paths);

/// A path as a word of a command, which is safe to show and cannot pass for a flag or a player.
std::string shellPath(const fs::path& path);

}  // namespace connect4::arena
