// The last choices made in the menu. Only those of a person at a terminal are kept.

#include "textui/context.hpp"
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

/// With the table made, and the `settings` file of release 1 imported.
Database& withSettings(const Context& context) {
    Database& database = *context.database;
    database.once("create settings", [] {
        return Database::Statements{
            {"CREATE TABLE settings (name TEXT PRIMARY KEY, value INTEGER NOT NULL)"}};
    });
    const std::filesystem::path old = context.stateFolder / "settings";
    if (!context.stateFolder.empty() && fileExists(old)) {
        database.once("import settings", [&] { return readFile(old, importSettings); });
    }
    return database;
}

}  // namespace

int Context::setting(const std::string& name, int fallback, int least, int most) const {
    if (!atTerminal) return fallback;
    const auto rows = withSettings(*this).query(
        "SELECT value FROM settings WHERE name = ? AND value BETWEEN ? AND ?", {name, least, most});
    return rows.empty() ? fallback : rows.front().number(0);
}

void Context::remember(const std::string& name, int value) const {
    if (atTerminal)
        withSettings(*this).write({{"REPLACE INTO settings VALUES (?, ?)", {name, value}}});
}

}  // namespace connect4
