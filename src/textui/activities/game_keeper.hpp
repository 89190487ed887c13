#pragma once

#include <optional>
#include <string>

#include "textui/activities/activity.hpp"
#include "textui/storage/game_store.hpp"

namespace connect4 {

/// Saves and loads games for a person, who is told of whatever goes wrong while play goes on.
class GameKeeper {
public:
    GameKeeper(View& view, const Context& context)
        : view_(view), keeps_(context.atTerminal), autosave_(context.stateFolder) {}

    /// Returns the game as it now stands, which is kept in its stored file or else in a new one.
    GameRecord take(const GameStart& start);
    void keep(const GameRecord& game);

    /// Frees the file, so that the menu can offer its game.
    void letGo() { autosave_.startNewGame(); }

    /// These two ask for the name of the file if it is empty.
    void saveAs(std::string file, const GameRecord& game);
    std::optional<GameRecord> load(std::string file, const GameRecord& defaults);

private:
    View& view_;
    bool keeps_;
    Autosave autosave_;
    bool warned_ = false;
};

}  // namespace connect4
