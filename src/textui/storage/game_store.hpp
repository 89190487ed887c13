#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <vector>

#include "textui/storage/files.hpp"
#include "textui/storage/saved_game.hpp"

namespace connect4 {

/// The files of the games in a state folder, the last played first.
std::vector<std::filesystem::path> storedGames(const std::filesystem::path& folder);

/// The latest unfinished game that no running copy of the program is playing. `onDamaged` hears
/// of each later file that cannot be read.
std::optional<std::filesystem::path> gameToResume(
    const std::filesystem::path& folder, const std::function<void(const std::string&)>& onDamaged);

/// Keeps one game at a time in a file of its own, which it holds locked against other copies.
class Autosave {
public:
    explicit Autosave(std::filesystem::path folder) : folder_(std::move(folder)) {}

    /// The next save goes to a new file.
    void startNewGame();

    /// Reads a stored game and goes on in its file, or in a new one if that is in use.
    /// Throws std::runtime_error.
    SavedGame takeOver(const std::filesystem::path& path);

    /// A finished game is never changed: another line from it becomes a new game.
    /// Throws std::runtime_error.
    void save(const SavedGame& game);

private:
    std::filesystem::path folder_;
    std::filesystem::path path_;
    FileHandle lock_;
    SavedGame saved_;
};

}  // namespace connect4
