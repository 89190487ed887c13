#include "textui/storage/game_store.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <random>

namespace connect4 {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view EXTENSION = ".c4";

fs::path unusedName(const fs::path& folder) {
    fs::path path;
    while (path.empty() || fileExists(path)) {
        path =
            folder / fmt::format("{:%Y-%m-%d-%H%M%S}-{:08x}{}", fmt::localtime(std::time(nullptr)),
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

std::optional<fs::path> gameToResume(const fs::path& folder,
                                     const std::function<void(const std::string&)>& onDamaged) {
    for (const fs::path& path : storedGames(folder)) {
        try {
            if (!SavedGame::load(path, {}).board().isOver() && tryToLock(path).isOpen()) {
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

SavedGame Autosave::takeOver(const fs::path& path) {
    startNewGame();
    FileHandle lock = tryToLock(path);
    saved_ = SavedGame::load(path, {});
    if (lock.isOpen()) path_ = path;
    lock_ = std::move(lock);
    return saved_;
}

void Autosave::save(const SavedGame& game) {
    if (saved_.board().isOver()) {
        if (beginsWith(saved_.moves, game.moves)) return;
        startNewGame();
    }
    if (game == saved_ || (path_.empty() && game.moves.empty())) return;
    createFolder(folder_);
    if (path_.empty()) path_ = unusedName(folder_);
    lock_ = replaceFile(path_, game.toText());
    saved_ = game;
}

}  // namespace connect4
