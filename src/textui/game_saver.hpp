#pragma once

#include <filesystem>
#include <string>

#include "textui/activity.hpp"
#include "textui/storage/game_store.hpp"

namespace connect4 {

/// Saves a person's games, and tells them of whatever goes wrong while play goes on.
class GameSaver {
public:
    GameSaver(View& view, const Context& context)
        : view_(view), savesAutomatically_(context.atTerminal), autosave_(context.stateFolder) {}

    /// Goes on in a stored game's own file, and returns the game as it now stands there. Nothing if
    /// the game has no file, or another window is playing it.
    std::optional<GameRecord> takeOver(const GameStart& start);

    /// The game gets a file of its own as soon as it changes.
    void startNewFile(const GameRecord& opened = {}) { autosave_.startNewGame(opened); }

    const std::filesystem::path& path() const { return autosave_.path(); }

    void autosave(const GameRecord& game);

    /// Asks for the name of the file if it is empty.
    void saveAs(std::string file, const GameRecord& game);

private:
    View& view_;
    bool savesAutomatically_;
    Autosave autosave_;
};

}  // namespace connect4
