#include "textui/storage/game_store.hpp"

#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>
#include <ctime>
#include <fstream>
#include <random>

#include "textui/storage/fields.hpp"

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

bool beginsWith(const std::vector<int>& moves, const std::vector<int>& start) {
    return std::ranges::mismatch(start, moves).in1 == start.end();
}

/// Whether its last line is that of a finished game, which takes no parsing to tell.
bool endsAsFinished(const fs::path& path) {
    std::array<char, 512> bytes{};
    std::ifstream file(path, std::ios::binary);
    const auto count = static_cast<std::size_t>(file.read(bytes.data(), bytes.size()).gcount());
    const std::string_view text(bytes.data(), count);
    return file.eof() &&
           (text.ends_with("\nresult: Red wins\n") || text.ends_with("\nresult: Black wins\n") ||
            text.ends_with("\nresult: Draw\n"));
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
    fs::path path;
    while (path.empty() || fileExists(path)) {
        path = folder / fmt::format("{}-{:08x}{}", localTime(std::time(nullptr), "%Y-%m-%d-%H%M%S"),
                                    std::random_device{}(), EXTENSION);
    }
    return path;
}

std::string whenPlayed(const fs::path& path) {
    struct stat file{};
    stat(path.c_str(), &file);
    return localTime(file.st_mtime, "%Y-%m-%d %H:%M");
}

std::string dayPlayed(const fs::path& path) {
    const std::string when = whenPlayed(path);
    return when.substr(0, when.find(' '));
}

std::optional<fs::path> gameToResume(const fs::path& folder,
                                     const std::function<void(const std::string&)>& onDamaged) {
    // Damage to a finished game is worth a word only if it was played of late.
    constexpr std::size_t READ_WHOLE = 20;
    std::size_t seen = 0;
    for (const fs::path& path : storedGames(folder)) {
        if (++seen > READ_WHOLE && endsAsFinished(path)) continue;
        try {
            if (!loadGame(path).isOver()) return path;
        } catch (const std::runtime_error& error) {
            onDamaged(error.what());
        }
    }
    return std::nullopt;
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
