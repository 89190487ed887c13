// The players of a tournament, as a teacher lists them. docs/tournaments.md has the forms.
// These throw BadInput.
#pragma once

#include <istream>
#include <string_view>
#include <vector>

#include "textui/player_spec.hpp"

namespace connect4 {

/// Any name that is safe to show, even one that PlayerSpec::parse() could not tell from the rest.
PlayerSpec withName(PlayerSpec player, std::string_view name);

/// A computer player as on the command line. Its name may begin with `=`.
PlayerSpec parseEntrant(std::string_view text, const Rules& rules);

/// A player a line: as on the command line, or as the cells of a table.
std::vector<PlayerSpec> readRoster(std::istream& in, const Rules& rules);

}  // namespace connect4
