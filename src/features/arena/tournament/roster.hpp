// The players of a tournament, as a teacher lists them. docs/tournaments.md has the forms.
// These functions throw BadInput.
#pragma once

#include <istream>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "player/player_spec.hpp"

namespace connect4::arena {

struct Roster {
    struct Row {
        std::size_t line = 0;
        /// One for each of the columns.
        std::vector<std::string> cells{};
        /// Nothing for a student whose program is to be found among the submissions.
        std::optional<PlayerSpec> player{};
    };

    /// The header as it was written. It is empty if there was none.
    std::vector<std::string> columns{};
    /// The column that names each row, if there is one.
    std::optional<std::size_t> nameColumn{};
    std::vector<Row> rows{};
};

/// A player a line, as on the command line, or else a table.
Roster readRoster(std::istream& in, const Rules& rules);

/// A computer player as on the command line. Its name may begin with `=`.
PlayerSpec parseEntrant(std::string_view text, const Rules& rules);

/// Any name that is safe to show, even one that parsePlayer() could not tell from the rest.
PlayerSpec withName(PlayerSpec player, std::string_view name);

/// Each player's label, with " (2)" and so on where that is needed to tell them apart.
std::vector<std::string> distinctLabels(const std::vector<PlayerSpec>& players);

/// The kind of outside program that this word names, such as "kaggle".
std::string protocolNamed(std::string_view word);

}  // namespace connect4::arena
