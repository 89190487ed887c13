// Writing files so that a crash, a full disk or a second copy of the program loses nothing.
#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "player/support/file_handle.hpp"
#include "textui/storage/line_reader.hpp"

namespace connect4 {

/// Throws std::runtime_error with the path and the words for `cause`, an errno.
[[noreturn]] void cannotWrite(const std::filesystem::path& path, int cause);

/// Writes beside the file and renames, so that a reader sees the old text or the new and never a
/// part. Returns the new file, locked. Throws std::runtime_error and leaves the old file as it was.
/// Also removes what killed writers have left in the folder.
FileHandle replaceFile(const std::filesystem::path& path, std::string_view text);

/// Makes a new or renamed file of the folder survive a power cut, where the file system can.
void syncFolder(const std::filesystem::path& folder);

/// Locks an existing file. The result is not open if another process holds the lock. Where the file
/// system has no locks, it is open all the same.
FileHandle tryToLock(const std::filesystem::path& path);

/// What it creates is private to the user. Throws std::runtime_error.
void createFolder(const std::filesystem::path& folder);

bool fileExists(const std::filesystem::path& path);

/// $XDG_STATE_HOME/connect4, or ~/.local/state/connect4. Empty if there is no home.
std::filesystem::path stateFolder();

/// A file name as typed at a prompt, where no shell removes quotes or expands `~/`.
std::filesystem::path typedPath(std::string_view text);

}  // namespace connect4
