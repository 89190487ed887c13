// Writing files so that a crash, a full disk or a second copy of the program loses nothing.
#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <string_view>

#include "player/support/file_handle.hpp"
#include "textui/storage/line_reader.hpp"

namespace connect4 {

/// Writes beside the file and renames, so that a reader sees the old text or the new and never a
/// part. Returns the new file, locked. Throws std::runtime_error and leaves the old file as it was.
FileHandle replaceFile(const std::filesystem::path& path, std::string_view text);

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

/// A file that grows a line at a time, so that long work can resume after it is killed. A killed
/// program loses no line, and a power cut only those of about a second. The file is locked for as
/// long as this lives. Every function throws std::runtime_error.
class Journal {
public:
    /// Creates the file with this header, unless it exists and is not empty. `work` completes the
    /// error "in use by another ...".
    Journal(std::filesystem::path path, std::string_view header, std::string_view work);
    Journal(Journal&&) = default;
    ~Journal();

    /// Hands over each whole line, the header's too, and then calls `atEnd`. If either throws
    /// BadInput, the file stays as it was. Otherwise a last line that was cut off is removed.
    void resume(const std::function<void(const TextLine&)>& onLine,
                const std::function<void()>& atEnd);

    /// Only after resume(). The line ends with its newline.
    void append(std::string_view line);

private:
    std::filesystem::path path_;
    FileHandle file_;
    std::chrono::steady_clock::time_point nextSync_;
};

}  // namespace connect4
