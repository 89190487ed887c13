#pragma once

#include <filesystem>
#include <functional>
#include <memory>

#include "board/text/notation.hpp"
#include "player/opponents/player_spec.hpp"
#include "textui/storage/saved_game.hpp"

namespace connect4 {

/// What the menu, the games and the coach have in common during one run of the program.
struct Context {
    EngineOptions engineOptions{};
    Engine engine{engineOptions};
    SearchLimits limits{DEFAULT_MOVE_TIME};
    /// Whether the move time was asked for, and so outranks that of a loaded game.
    bool moveTimeGiven = false;
    bool zeroBased = false;

    /// Holds the games, the settings and the puzzle progress.
    std::filesystem::path stateFolder{};
    /// Only at a terminal are games and menu choices kept.
    bool atTerminal = false;

    /// If set, this makes the computer's players instead of their specs.
    std::function<std::unique_ptr<Player>(const PlayerSpec&)> makeComputer{};

    Notation notationFor(const Rules& rules) const { return Notation(rules, zeroBased); }
};

}  // namespace connect4
