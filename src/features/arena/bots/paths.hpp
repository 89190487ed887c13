// Questions about files that follow links and never throw, since a stranger may have made the
// files.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <set>
#include <string>

#include "board/text/words.hpp"

namespace connect4::arena {

namespace fs = std::filesystem;
using Paths = std::set<fs::path>;

/// Whether the word is in a list that has spaces between its words.
inline bool isAmong(std::string_view word, std::string_view words) {
    return std::ranges::count(split(words, " "), word) > 0;
}

/// Whether the path is the folder or lies under it.
inline bool isWithin(const fs::path& path, const fs::path& folder) {
    return (path / "").native().starts_with((folder / "").native());
}

/// Without `..` or a final slash.
inline fs::path normalPath(const fs::path& path) {
    return (path / "").lexically_normal().parent_path();
}

/// With its links followed, as far as it exists.
inline fs::path realPath(const fs::path& path) {
    std::error_code error;
    const fs::path real = fs::weakly_canonical(fs::absolute(path, error), error);
    return error ? path : normalPath(real);
}

inline fs::path homeFolder() {
    const char* home = std::getenv("HOME");
    return realPath(home != nullptr && *home == '/' ? home : "/root");
}

inline bool isFile(const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored);
}

inline bool isFolder(const fs::path& path) {
    std::error_code ignored;
    return fs::is_directory(path, ignored);
}

inline Paths entriesOf(const fs::path& folder) {
    std::error_code unreadable;
    return {fs::directory_iterator(folder, unreadable), {}};
}

inline std::string firstBytes(const fs::path& file, std::size_t count) {
    std::error_code notAFile;
    const std::uintmax_t size = fs::file_size(file, notAFile);
    std::string text(notAFile ? 0 : std::min<std::uintmax_t>(size, count), '\0');
    if (!text.empty()) std::ifstream(file, std::ios::binary).read(text.data(), std::ssize(text));
    return text;
}

}  // namespace connect4::arena
