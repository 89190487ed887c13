#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <functional>
#include <string_view>

#include "textui/storage/files.hpp"

namespace connect4 {

/// A file that grows a line at a time, so that long work goes on where a kill stopped it. It is
/// locked for as long as this lives. Every function throws std::runtime_error.
class Journal {
public:
    /// Creates the file with this header, unless there is one. `work` is for "in use by another
    /// ...".
    Journal(std::filesystem::path path, std::string_view header, std::string_view work);

    /// Hands over each whole line, the header's too, and then calls `atEnd`. If either throws
    /// BadInput, the file stays as it was. Otherwise a last line that was cut off is removed.
    void resume(const std::function<void(const TextLine&)>& onLine,
                const std::function<void()>& atEnd);

    /// Only after resume(). The line ends with its newline.
    void append(std::string_view line);

private:
    std::filesystem::path path_;
    FileHandle lock_;
    std::ofstream out_;
};

}  // namespace connect4
