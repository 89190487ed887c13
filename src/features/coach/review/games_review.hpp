#pragma once

#include <optional>
#include <string>

#include "textui/options.hpp"
#include "textui/terminal/console.hpp"

namespace connect4 {

/// Sums up the mistakes in a file of games: those of this player, or else of its only outside or
/// named one, or else of each.
void reviewGamesFile(const std::string& file, const std::optional<std::string>& player,
                     const Options& options, const Console& console);

}  // namespace connect4
