#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "textui/storage/line_reader.hpp"

namespace connect4 {

/// The last choices made in the menu, and the like. Each is a number under a name.
class Preferences {
public:
    /// These last until the program ends.
    Preferences() = default;

    /// Throws std::runtime_error if the folder's settings are damaged or from a newer version.
    static Preferences storedIn(const std::filesystem::path& folder);

    /// Throws BadInput.
    static Preferences parse(const std::vector<TextLine>& lines);

    /// `fallback` if there is none in the range.
    int get(const std::string& name, int fallback, int least, int most) const;

    /// Changes only this name in the file, where other copies of the program keep theirs too.
    void set(const std::string& name, int value);

private:
    std::filesystem::path path_;
    std::map<std::string, int> values_;
};

}  // namespace connect4
