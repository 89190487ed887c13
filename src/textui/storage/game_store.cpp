#include "textui/storage/game_store.hpp"

#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>
#include <ctime>
#include <random>

namespace connect4 {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view EXTENSION = ".c4";

std::string localTime(std::time_t time, const char* format) {
    std::tm parts{};
    std::array<char, 64> text{};
    if (localtime_r(&time, &parts) != nullptr)
        std::strftime(text.data(), text.size(), format, &parts);
    return text.data();
}

fs::path unusedName(const fs::path& folder) {
    fs::path path;
    while (path.empty() || fileExists(path)) {
        path = folder / fmt::format("{}-{:08x}{}", localTime(std::time(nullptr), "%Y-%m-%d-%H%M%S"),
                                    std::random_device{}(), EXTENSION);
    }
    return path;
}

bool beginsWith(const std::vector<int>& moves, const std::vector<int>& start) {
    return std::ranges::mismatch(start, moves).in1 == start.end();
}

}  // namespace

std::vector<fs::path> storedGames(const fs::path& folder) {
    std::vector<std::pair<fs::file_time_type, fs::path>> found;
    std::error_code unreadable;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, unreadable)) {
        if (entry.path().extension() == EXTENSION && entry.is_regular_file(unreadable)) {
            found.emplace_back(entry.last_write_time(unreadable), entry.path());
        }
    }
    std::ranges::sort(found, std::greater{});
    std::vector<fs::path> paths;
    paths.reserve(found.size());
    for (auto& [time, path] : found) paths.push_back(std::move(path));
    return paths;
}

std::string whenPlayed(const fs::path& path) {
    struct stat file{};
    stat(path.c_str(), &file);
    return localTime(file.st_mtime, "%Y-%m-%d %H:%M");
}

std::optional<fs::path> gameToResume(const fs::path& folder,
                                     const std::function<void(const std::string&)>& onDamaged) {
    for (const fs::path& path : storedGames(folder)) {
        try {
            if (!loadGame(path).isOver() && tryToLock(path).isOpen()) {
                return path;
            }
        } catch (const std::runtime_error& error) {
            onDamaged(error.what());
        }
    }
    return std::nullopt;
}

void Autosave::startNewGame() {
    path_.clear();
    lock_ = FileHandle{};
    saved_ = {};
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
    createFolder(folder_);
    if (path_.empty()) path_ = unusedName(folder_);
    lock_ = replaceFile(path_, textOfGame(game));
    saved_ = game;
}

}  // namespace connect4
