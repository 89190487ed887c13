#pragma once

#include <cstdint>
#include <filesystem>

#include "textui/activities/context.hpp"
#include "textui/storage/preferences.hpp"
#include "textui/view/view.hpp"

namespace connect4 {

struct MenuChoice {
    enum class Activity : std::uint8_t { NEW_GAME, OPEN, REVIEW, PUZZLES };

    Activity activity = Activity::NEW_GAME;
    /// For NEW_GAME.
    SavedGame game{};
    /// For OPEN and REVIEW.
    std::filesystem::path stored{};
};

/// Asks the setup questions. Scripts pipe answers to them, so their order and numbers are fixed:
/// a new choice goes after the old ones.
MenuChoice askWhatToDo(View& view, const Context& context, Preferences& preferences, Rules rules);

}  // namespace connect4
