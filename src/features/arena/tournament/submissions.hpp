// What students hand in: a file, a folder or an archive each.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "textui/player_spec.hpp"

namespace connect4::arena {

/// The entries of a class's folder, sorted, without the litter that file managers leave.
std::vector<std::filesystem::path> submissionsIn(const std::filesystem::path& folder);

/// The name of the file or folder, without its extension.
std::string nameOfSubmission(const std::filesystem::path& path);

/// A private copy of a submission, so that it runs alone and cannot change during the games.
class Submission {
public:
    /// Copies or unpacks it into a new folder, and finds its main file. Throws BadInput with the
    /// reason why it cannot be run.
    Submission(const std::filesystem::path& source, const std::filesystem::path& copy);

    /// The protocol that its text shows beyond doubt, or else "".
    std::string certainProtocol() const;

    /// It has no name. Throws BadInput.
    PlayerSpec player(const std::string& protocol) const;

private:
    std::filesystem::path main_;
};

/// The SHA-256 of the text and of these files and folders, in hexadecimal. Where they lie does not
/// count, and nor does litter.
std::string digestOfFiles(std::string_view text, const std::vector<std::filesystem::path>& paths);

/// The text as one word for a shell.
std::string shellWord(const std::string& text);

}  // namespace connect4::arena
