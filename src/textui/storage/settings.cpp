#include "textui/storage/settings.hpp"

#include <fmt/format.h>

#include "textui/storage/fields.hpp"
#include "textui/storage/files.hpp"

namespace connect4 {

constexpr int SETTINGS_VERSION = 1;

Preferences Preferences::storedIn(const std::filesystem::path& folder) {
    if (folder.empty()) return {};
    const std::filesystem::path path = folder / "settings";
    Preferences preferences = fileExists(path) ? readFile(path, parse) : Preferences{};
    preferences.path_ = path;
    return preferences;
}

Preferences Preferences::parse(const std::vector<TextLine>& lines) {
    Preferences preferences;
    for (const Field& field : readFields(lines, "settings", SETTINGS_VERSION)) {
        preferences.values_[field.key] = field.number(-1000000, 1000000);
    }
    return preferences;
}

int Preferences::get(const std::string& name, int fallback, int least, int most) const {
    const auto found = values_.find(name);
    const bool usable = found != values_.end() && found->second >= least && found->second <= most;
    return usable ? found->second : fallback;
}

void Preferences::set(const std::string& name, int value) {
    values_[name] = value;
    if (path_.empty()) return;
    try {
        const FileHandle lock = lockFolder(path_.parent_path());
        std::map<std::string, int> stored = storedIn(path_.parent_path()).values_;
        stored[name] = value;
        std::string text = fmt::format("connect4 settings {}\n", SETTINGS_VERSION);
        for (const auto& [key, number] : stored) text += fmt::format("{}: {}\n", key, number);
        replaceIfReadable(path_, text, parse);
    } catch (const std::runtime_error&) {
        path_.clear();  // A folder that cannot be written gets its warning when a game is saved.
    }
}

}  // namespace connect4
