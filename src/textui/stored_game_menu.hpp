#pragma once

#include "textui/activity.hpp"

namespace connect4 {

Menu::Item describeStoredGame(const std::filesystem::path& path);

/// Lists the games of the state folder, a page at a time. Nothing if the person chooses none.
std::optional<GameStart> askForStoredGame(const std::string& title, View& view,
                                          const Context& context);

}  // namespace connect4
