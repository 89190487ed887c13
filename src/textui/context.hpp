#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "board/text/notation.hpp"
#include "textui/game.hpp"
#include "textui/storage/database.hpp"

namespace connect4 {

struct Registry;

/// What the menu, the games and the features share during one run of the program.
struct Context {
    /// Those that the menu starts with.
    Rules rules{};
    /// Whether the command line gave them, so that they outrank those that the menu remembers.
    bool rulesGiven = false;
    EngineOptions engineOptions{};
    Engine engine{engineOptions};
    SearchLimits limits{DEFAULT_MOVE_TIME};
    /// Whether the command line gave the move time, so that it outranks that of a loaded game.
    bool moveTimeGiven = false;
    bool zeroBased = false;
    /// Whether a person is typing. Only then are games saved and menu choices remembered.
    bool atTerminal = false;
    bool fullScreen = false;

    /// Holds the saved games and the database.
    std::filesystem::path stateFolder{};
    std::shared_ptr<Database> database = std::make_shared<Database>(stateFolder);
    const Registry* registry = nullptr;

    Notation notationFor(const Rules& under) const { return Notation(under, zeroBased); }

    /// The number last chosen in the menu under this name, or `fallback` if none is in the range.
    int setting(const std::string& name, int fallback, int least, int most) const;
    void remember(const std::string& name, int value) const;

    /// A copy, with the move time that holds in this game.
    Context during(const GameRecord& game) const {
        Context context = *this;
        if (!moveTimeGiven) context.limits.moveTime = game.moveTime;
        return context;
    }
};

}  // namespace connect4
