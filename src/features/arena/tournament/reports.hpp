// A page for each student, and the command with which they replay one of its games.
#pragma once

#include <filesystem>

#include "features/arena/tournament/tournament.hpp"

namespace connect4::arena {

/// The result must have kept its games. Throws std::runtime_error rather than overwrite a file
/// that is not such a page.
void writeReports(const std::filesystem::path& folder, const TournamentResult& result,
                  const Console& console);

}  // namespace connect4::arena
