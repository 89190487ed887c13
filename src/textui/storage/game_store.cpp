#include "textui/storage/game_store.hpp"

#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <ctime>
#include <random>

namespace connect4 {
namespace {

namespace fs = std::filesystem;

std::string localTime(std::time_t time, const char* format) {
    std::tm parts{};
    std::array<char, 64> text{};
    if (localtime_r(&time, &parts) != nullptr)
        std::strftime(text.data(), text.size(), format, &parts);
    return text.data();
}

bool beginsWith(const std::vector<int>& moves, const std::vector<int>& start) {
    return std::ranges::mismatch(start, moves).in1 == start.end();
}

}  // namespace

std::vector<fs::path> storedGames(const fs::path& folder, std::string_view extension) {
    // Names as text, which compares much faster than a path.
    std::vector<std::pair<fs::file_time_type, std::string>> found;
    std::error_code unreadable;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, unreadable)) {
        if (entry.path().extension() == extension && entry.is_regular_file(unreadable)) {
            found.emplace_back(entry.last_write_time(unreadable), entry.path().native());
        }
    }
    std::ranges::sort(found, std::greater{});
    std::vector<fs::path> paths;
    paths.reserve(found.size());
    for (auto& [time, path] : found) paths.emplace_back(std::move(path));
    return paths;
}

fs::path unusedGameName(const fs::path& folder) {
    const std::string now = localTime(std::time(nullptr), "%Y-%m-%d-%H%M%S");
    return folder / fmt::format("{}-{:08x}.c4", now, std::random_device{}());
}

std::string whenPlayed(const fs::path& path) {
    struct stat file{};
    stat(path.c_str(), &file);
    return localTime(file.st_mtime, "%Y-%m-%d %H:%M");
}

void Autosave::startNewGame(const GameRecord& opened) {
    path_.clear();
    lock_ = FileHandle{};
    saved_ = opened;
}

std::optional<GameRecord> Autosave::takeOver(const fs::path& path) {
    startNewGame();
    FileHandle lock = tryToLock(path);
    if (!lock.isOpen()) return std::nullopt;
    saved_ = loadGame(path);
    path_ = path;
    lock_ = std::move(lock);
    return saved_;
}

void Autosave::save(const GameRecord& game) {
    if (saved_.isOver()) {
        if (beginsWith(saved_.moves, game.moves)) return;
        startNewGame();
    }
    if (game == saved_ || (path_.empty() && game.moves.empty())) return;
    if (path_.empty()) path_ = unusedGameName(folder_);
    createFolder(folder_);
    lock_ = replaceFile(path_, textOfGame(game));
    saved_ = game;
}

}  // namespace connect4
