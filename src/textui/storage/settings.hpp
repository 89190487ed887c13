#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>

#include "textui/storage/database.hpp"

namespace connect4 {

/// The last choices made in the menu, and the like. Each is a number under a name.
class Settings {
public:
    /// These last until the program ends.
    Settings() = default;

    /// These are kept in the database. The `settings` file of release 1 in `folder` is imported.
    Settings(std::shared_ptr<Database> database, const std::filesystem::path& folder);

    /// `fallback` if there is none in the range.
    int get(const std::string& name, int fallback, int least, int most) const;

    void set(const std::string& name, int value);

private:
    std::shared_ptr<Database> database_;
    std::map<std::string, int> values_;
};

}  // namespace connect4
