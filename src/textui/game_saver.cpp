#include "textui/game_saver.hpp"

#include "textui/phrases.hpp"

namespace connect4 {

std::optional<GameRecord> GameSaver::takeOver(const GameStart& start) {
    if (!savesAutomatically_ || start.stored.empty() || start.record.hasFriend()) return {};
    std::optional<GameRecord> latest = autosave_.takeOver(start.stored);
    if (!latest) view_.say("This game is open in another window, so you are playing a copy.");
    return latest;
}

void GameSaver::autosave(const GameRecord& game) {
    try {
        // A game with a friend is stored by the connection, as the two sides agree on it.
        if (savesAutomatically_ && !game.hasFriend()) autosave_.save(game);
    } catch (const std::runtime_error& error) {
        view_.say("Warning: this game is not being saved: " + describeError(error));
    }
}

void GameSaver::saveAs(std::string file, const GameRecord& game) {
    if (file.empty()) file = view_.ask({.prompt = "Save the game as", .freeText = true});
    const std::filesystem::path path = typedPath(file);
    std::error_code unknown;
    if (std::filesystem::is_regular_file(path, unknown) &&
        !view_.confirm(shown(path) + " exists. Overwrite it?", false)) {
        view_.say("Not saved.");
        return;
    }
    try {
        replaceFile(path, textOfGame(game));
        view_.say("Saved as " + shown(path));
    } catch (const std::runtime_error& error) {
        view_.say("Not saved: " + describeError(error));
    }
}

}  // namespace connect4
