// What a tournament prints. Each text ends with a newline, unless it is empty.
#pragma once

#include <string>

#include "features/arena/tournament/standings.hpp"

namespace connect4 {

std::string drawStandings(const Standings& standings);

/// In blocks that are at most 80 characters wide.
std::string drawCrossTable(const Standings& standings);

/// The forfeits, and what the ratings cannot tell. Each part starts with a blank line.
std::string describeCaveats(const Standings& standings);

/// A line for each of its commonest causes.
std::string describeForfeits(const PlayerResults& results);

std::string standingsAsCsv(const Standings& standings);

/// `connect4 review FILE`, quoted for a shell.
std::string reviewCommandFor(const std::string& file);

/// The label, or its end, in at most this many characters. Commands differ at their ends.
std::string shortenedLabel(const std::string& label, std::size_t most);

}  // namespace connect4
