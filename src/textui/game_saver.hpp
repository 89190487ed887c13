#pragma once

#include <optional>
#include <stdexcept>
#include <string>

#include "textui/activity.hpp"
#include "features/formats/game_input.hpp"
#include "textui/storage/game_store.hpp"

namespace connect4 {

/// Like describeError(), for when no flag can be given any more.
std::string describeErrorInGame(const std::runtime_error& error);

/// Throws BadInput for a board that no game reaches.
GameStart startOf(const GameInput& input, const GameRecord& defaults);

/// Saves and loads games for a person, who is told of whatever goes wrong while play goes on.
class GameKeeper {
public:
    GameKeeper(View& view, const Context& context)
        : view_(view),
          keeps_(context.atTerminal),
          zeroBased_(context.zeroBased),
          autosave_(context.stateFolder) {}

    /// Returns the game as it now stands, which is kept in its stored file or else in a new one.
    GameRecord take(const GameStart& start);
    void keep(const GameRecord& game);

    /// Frees the file, so that the menu can offer its game.
    void letGo() { autosave_.startNewGame(); }

    /// These two ask for the name of the file if it is empty.
    void saveAs(std::string file, const GameRecord& game);
    std::optional<GameStart> load(std::string file, const GameRecord& defaults);

    /// A position or a game in any form.
    std::optional<GameStart> paste(const std::string& text, const GameRecord& defaults);

private:
    View& view_;
    bool keeps_;
    bool zeroBased_;
    Autosave autosave_;
    bool warned_ = false;
};

}  // namespace connect4
