// The list of the games in the state folder.
#pragma once

#include <filesystem>

#include "textui/activity.hpp"

namespace connect4 {

/// When it was played and how it ended, and who played it.
Menu::Item describeStoredGame(const std::filesystem::path& path);

/// Goes on with the game or, if it is finished, opens it at its end. If the file cannot be read,
/// the person is told why.
Next openStoredGame(const std::filesystem::path& path, View& view, const Context& context);

/// Lists the games a page at a time, and opens the one that the person chooses.
Next askForStoredGame(View& view, const Context& context);

}  // namespace connect4
