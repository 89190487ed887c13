#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <string_view>

#include "textui/storage/files.hpp"

namespace connect4 {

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
    void openForAppending();

    std::filesystem::path path_;
    FileHandle lock_;
    FileHandle out_;
    std::chrono::steady_clock::time_point nextSync_;
};

}  // namespace connect4
