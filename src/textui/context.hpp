#pragma once

#include <filesystem>
#include <functional>
#include <memory>

#include "board/text/notation.hpp"
#include "textui/game.hpp"
#include "textui/storage/preferences.hpp"

namespace connect4 {

/// What the menu, the games and the coach have in common during one run of the program.
struct Context {
    /// Those that the menu starts with.
    Rules rules{};
    /// Whether they were asked for, and so outrank those that the menu remembers.
    bool rulesGiven = false;
    EngineOptions engineOptions{};
    Engine engine{engineOptions};
    SearchLimits limits{DEFAULT_MOVE_TIME};
    /// Whether the move time was asked for, and so outranks that of a loaded game.
    bool moveTimeGiven = false;
    BotAllowance bots{};
    bool zeroBased = false;

    /// Holds the games, the settings and the puzzle progress.
    std::filesystem::path stateFolder{};
    /// Only at a terminal are games and menu choices kept.
    bool atTerminal = false;
    /// No script reads or answers the full screen, so its menus and defaults are free to change.
    bool fullScreen = false;
    std::shared_ptr<Preferences> preferences = std::make_shared<Preferences>();

    /// If set, this makes the computer's players instead of their specs.
    std::function<std::unique_ptr<Player>(const PlayerSpec&)> makeComputer{};

    Notation notationFor(const Rules& under) const { return Notation(under, zeroBased); }

    /// The same, with the move time that holds in this game.
    Context during(const GameRecord& game) const {
        Context context = *this;
        if (!moveTimeGiven) context.limits.moveTime = game.moveTime;
        return context;
    }
};

}  // namespace connect4
