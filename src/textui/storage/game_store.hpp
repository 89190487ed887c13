#pragma once

#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

#include "textui/storage/files.hpp"
#include "textui/storage/game_file.hpp"

namespace connect4 {

/// The files of the games in a state folder, the last played first.
std::vector<std::filesystem::path> storedGames(const std::filesystem::path& folder,
                                               std::string_view extension = ".c4");

/// For a game that begins now.
std::filesystem::path unusedGameName(const std::filesystem::path& folder);

/// "2026-12-25 08:15".
std::string whenPlayed(const std::filesystem::path& path);

/// Keeps one game at a time in a file of its own, which it holds locked against other copies.
class Autosave {
public:
    explicit Autosave(std::filesystem::path folder) : folder_(std::move(folder)) {}

    /// The next save goes to a new file. Nothing is saved while the game is still `opened`.
    void startNewGame(const GameRecord& opened = {});

    /// Empty until the game has changed.
    const std::filesystem::path& path() const { return path_; }

    /// Reads a stored game and goes on in its file. Nothing if another copy is playing it.
    /// Throws std::runtime_error.
    std::optional<GameRecord> takeOver(const std::filesystem::path& path);

    /// A finished game is never changed: another line from it becomes a new game.
    /// Throws std::runtime_error.
    void save(const GameRecord& game);

private:
    std::filesystem::path folder_;
    std::filesystem::path path_;
    FileHandle lock_;
    GameRecord saved_;
};

}  // namespace connect4
