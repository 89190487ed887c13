// A game as text. docs/formats.md has the format.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "textui/game.hpp"
#include "textui/storage/line_reader.hpp"

namespace connect4 {

/// A player from any file. If it is an outside program, it needs the person's consent.
PlayerSpec storedPlayer(std::string_view value, const Rules& rules, bool mayBeFriend = false);

/// The four lines for the rules, which a file of games has too.
std::string linesOfRules(const Rules& rules);

std::string textOfGame(const GameRecord& game);

/// Throws BadInput.
GameRecord parseGame(const std::vector<TextLine>& lines);

/// Throws std::runtime_error with the file, the line and the cause.
GameRecord loadGame(const std::filesystem::path& path);

}  // namespace connect4
