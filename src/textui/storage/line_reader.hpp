#pragma once

#include <cstddef>
#include <filesystem>
#include <fstream>
#include <istream>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "board/text/bad_input.hpp"

namespace connect4 {

struct TextLine {
    /// From 1.
    std::size_t number = 0;
    /// UTF-8, without spaces around it. Empty if the line was too long.
    std::string text{};
    bool tooLong = false;
    /// How many spaces were taken off each end. In a picture they may be empty squares.
    std::size_t spacesBefore = 0;
    std::size_t spacesAfter = 0;

    /// An error that names this line.
    BadInput error(const std::string& cause) const;
};

/// Reads UTF-8 text, with or without a byte-order mark, and with any line ends. Every reader of the
/// program goes through it.
class LineReader {
public:
    static constexpr std::size_t MAX_LINE_BYTES = 4096;
    /// A line that is still going after this much is taken for a device that never ends.
    static constexpr std::size_t MAX_SKIPPED_BYTES = std::size_t{64} << 20;

    explicit LineReader(std::istream& in, std::size_t maxLineBytes = MAX_LINE_BYTES)
        : in_(*in.rdbuf()), maxLineBytes_(maxLineBytes) {}

    /// Waits for the next line, and reads no further. Nothing at the end of the input. Throws
    /// BadInput for a line that is not UTF-8, and std::runtime_error if the input cannot be read.
    std::optional<TextLine> next();

    /// The latest line as it was written, before plainText().
    const std::string& asWritten() const { return written_; }

    /// Whether next() would return a line without waiting.
    bool hasLine();

    /// Whether the end of the input has been met.
    bool hasEnded() const { return ended_; }

    static std::string tooLongMessage(std::size_t maxLineBytes = MAX_LINE_BYTES);

private:
    void readByte();

    std::streambuf& in_;
    std::size_t maxLineBytes_;
    std::string current_;
    std::string written_;
    bool isComplete_ = false;
    bool ended_ = false;
    bool afterReturn_ = false;
    /// How much of a line that was too long has been passed over.
    std::size_t skipped_ = 0;
    std::size_t lines_ = 0;
};

/// Whether a line holds nothing but what a spreadsheet or a quotation leaves around an empty one.
bool isBlank(std::string_view text);

/// The same text with typographic spaces, dashes, quotes and digits made plain.
std::string plainText(std::string_view text);

/// The line without its `#` comment.
std::string_view withoutComment(std::string_view text);

inline constexpr std::size_t MAX_FILE_BYTES = std::size_t{4} << 20;
inline constexpr std::size_t MAX_FILE_LINES = 50000;

/// Holds a small file to those limits.
class FileSize {
public:
    /// Throws BadInput.
    void add(const TextLine& line);

private:
    std::size_t bytes_ = 0;
    std::size_t lines_ = 0;
};

/// All the lines of a small file that hold more than a comment, without their comments.
/// Throws BadInput past the limits on size.
std::vector<TextLine> readContentLines(std::istream& in);

/// Throws std::runtime_error with the path and the cause.
std::ifstream openForReading(const std::filesystem::path& path);

/// A path made safe to show.
std::string shown(const std::filesystem::path& path);

}  // namespace connect4
