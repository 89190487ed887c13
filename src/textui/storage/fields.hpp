// The shape that all stored text files share (docs/formats.md): a first line `connect4 KIND
// VERSION`, then `key: value` lines.
#pragma once

#include <string>
#include <vector>

#include "textui/storage/line_reader.hpp"

namespace connect4 {

struct Field {
    TextLine line;
    /// In lower case.
    std::string key;
    std::string value;

    /// Returns `read(value)`, and adds the line's number to its complaint.
    template <class Read>
    auto readWith(Read read) const {
        try {
            return read(value);
        } catch (const BadInput& error) {
            throw line.error(error.what());
        }
    }

    int number(int least, int most) const;
    bool yesOrNo() const;
};

/// Any text as a value that reads back the same: whatever the reader would take for a comment or
/// for filler, or would make plain, is written as `%` and two hexadecimal digits a byte.
std::string escaped(std::string_view text);
std::string unescaped(std::string_view value);

/// Splits one line at its first word.
Field fieldOf(const TextLine& line);

/// Whether the lines begin as one of the program's files does.
bool hasHeader(const std::vector<TextLine>& lines);

/// The lines after the header. Throws BadInput for another kind of file, or a newer
/// version than `version`.
std::vector<Field> readFields(const std::vector<TextLine>& lines, const std::string& kind,
                              int version);

/// Opens a file and returns `read(stream)`. Errors name the file.
template <class Read>
auto readStream(const std::filesystem::path& path, Read read) {
    std::ifstream file = openForReading(path);
    try {
        return read(file);
    } catch (const BadInput& error) {
        throw error.within(shown(path));
    }
}

/// The same with `read(lines)`.
template <class Read>
auto readFile(const std::filesystem::path& path, Read read) {
    return readStream(path, [&](std::istream& in) { return read(readContentLines(in)); });
}

}  // namespace connect4
