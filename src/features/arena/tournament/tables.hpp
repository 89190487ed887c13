// What a match or a tournament prints. Each text ends with a newline, unless it is empty.
#pragma once

#include <cstdint>
#include <string>

#include "features/arena/tournament/tournament.hpp"

namespace connect4::arena {

/// The standings, those who could not start, and a cross-table that is at most 80 characters wide.
std::string drawTournament(const TournamentResult& result);

// Each part of these two starts with a blank line.
std::string describeForfeits(const Standings& standings);
/// What the ratings cannot tell.
std::string describeCaveats(const Standings& standings);

/// The gradebook.
std::string tournamentAsCsv(const TournamentResult& result);
std::string tournamentAsJson(const TournamentResult& result);

// These need both players to have played.
std::string drawMatch(const TournamentResult& result);
std::string matchAsJson(const TournamentResult& result, std::uint64_t seed);

/// Only a clean sweep shows as 0 or 100.
long percentScored(const WinsAndLosses& results);

}  // namespace connect4::arena
