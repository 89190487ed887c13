// Imports what release 1 kept in the state folder. docs/formats.md has the formats.
#pragma once

#include <filesystem>
#include <vector>

#include "textui/storage/database.hpp"
#include "textui/storage/line_reader.hpp"

namespace connect4::learn {

/// Imports each file, and the games, once. The files are left as they are.
void importOldFiles(Database& database, const std::filesystem::path& folder);

// These throw BadInput with the line and the cause. A damaged file may be mended and imported much
// later, so their statements keep whatever the person has done in the meantime.
Database::Statements importCourseProgress(const std::vector<TextLine>& lines);
Database::Statements importPuzzleProgress(const std::vector<TextLine>& lines);
Database::Statements importReviews(const std::vector<TextLine>& lines);

}  // namespace connect4::learn
