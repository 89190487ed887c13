#include "textui/activities/game_keeper.hpp"

#include <utility>

#include "textui/view/phrases.hpp"

namespace connect4 {

GameRecord GameKeeper::take(const GameStart& start) {
    letGo();
    if (!keeps_ || start.stored.empty()) return start.record;
    const std::optional<GameRecord> latest = autosave_.takeOver(start.stored);
    if (!latest) view_.say("This game is open in another window, so you are playing a copy.");
    return latest.value_or(start.record);
}

void GameKeeper::keep(const GameRecord& game) {
    try {
        if (keeps_) autosave_.save(game);
    } catch (const std::runtime_error& error) {
        if (std::exchange(warned_, true)) return;
        view_.say("Warning: this game is not being saved: " + describeError(error));
    }
}

void GameKeeper::saveAs(std::string file, const GameRecord& game) {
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

std::optional<GameRecord> GameKeeper::load(std::string file, const GameRecord& defaults) {
    if (file.empty()) file = view_.ask({.prompt = "File to load", .freeText = true});
    try {
        const GameRecord game = loadGame(typedPath(file), defaults);
        view_.say("Loaded " + shown(typedPath(file)));
        return game;
    } catch (const std::runtime_error& error) {
        view_.say(std::string("Not loaded: ") + error.what());
        return std::nullopt;
    }
}

}  // namespace connect4
