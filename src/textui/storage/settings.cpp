#include <utility>

#include "textui/storage/database.hpp"
#include "textui/storage/fields.hpp"
#include "textui/storage/files.hpp"

namespace connect4 {
namespace {

Database::Statements importSettings(const std::vector<TextLine>& lines) {
    Database::Statements statements;
    for (const Field& field : readFields(lines, "settings", 1)) {
        statements.push_back({"INSERT OR IGNORE INTO settings VALUES (?, ?)",
                              {field.key, field.number(-1000000, 1000000)}});
    }
    return statements;
}

}  // namespace

Settings::Settings(std::shared_ptr<Database> database, const std::filesystem::path& folder)
    : database_(std::move(database)) {
    database_->once("create settings", [] {
        return Database::Statements{
            {"CREATE TABLE settings (name TEXT PRIMARY KEY, value INTEGER NOT NULL)"}};
    });
    if (const std::filesystem::path old = folder / "settings"; !folder.empty() && fileExists(old)) {
        database_->once("import settings", [&] { return readFile(old, importSettings); });
    }
    for (const Database::Row& row : database_->query("SELECT name, value FROM settings")) {
        values_[row.text(0)] = row.number(1);
    }
}

int Settings::get(const std::string& name, int fallback, int least, int most) const {
    const auto found = values_.find(name);
    const bool usable = found != values_.end() && found->second >= least && found->second <= most;
    return usable ? found->second : fallback;
}

void Settings::set(const std::string& name, int value) {
    values_[name] = value;
    if (database_) database_->write({{"REPLACE INTO settings VALUES (?, ?)", {name, value}}});
}

}  // namespace connect4
