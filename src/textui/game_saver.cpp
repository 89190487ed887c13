#include "textui/game_keeper.hpp"

#include <utility>

#include "features/arena/tournament/games_file.hpp"
#include "textui/phrases.hpp"

namespace connect4 {

std::string describeErrorInGame(const std::runtime_error& error) {
    const auto* bad = dynamic_cast<const BadInput*>(&error);
    const bool needsSide = bad != nullptr && bad->remedy() == Remedy::TO_MOVE;
    return error.what() + std::string(needsSide ? "; add a line such as \"X to move\"" : "");
}

GameRecord GameKeeper::take(const GameStart& start) {
    letGo();
    if (!keeps_ || start.stored.empty() || start.record.hasFriend()) return start.record;
    const std::optional<GameRecord> latest = autosave_.takeOver(start.stored);
    if (!latest) view_.say("This game is open in another window, so you are playing a copy.");
    return latest.value_or(start.record);
}

void GameKeeper::keep(const GameRecord& game) {
    try {
        // A game with a friend is changed only by the two of them.
        if (keeps_ && !game.hasFriend()) autosave_.save(game);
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

std::optional<GameStart> GameKeeper::load(std::string file, const GameRecord& defaults) {
    if (file.empty()) file = view_.ask({.prompt = "File to load", .freeText = true});
    try {
        const std::filesystem::path path = typedPath(file);
        GameStart start =
            isGamesFile(path)
                ? GameStart{loadNumberedGame(path, std::nullopt)}
                : startOf(loadOneGame(path, {analysisBoard(defaults.rules), zeroBased_}), defaults);
        view_.say("Loaded " + shown(path));
        return start;
    } catch (const std::runtime_error& error) {
        view_.say("Not loaded: " + describeErrorInGame(error));
        return std::nullopt;
    }
}

std::optional<GameStart> GameKeeper::paste(const std::string& text, const GameRecord& defaults) {
    try {
        GameStart start =
            startOf(readOneGame(text, {analysisBoard(defaults.rules), zeroBased_}), defaults);
        const bool inProgress = keeps_ && !defaults.moves.empty() && !defaults.isOver();
        if (inProgress && !view_.confirm("Leave this game for the position that you pasted?", true))
            return std::nullopt;
        return start;
    } catch (const std::runtime_error& error) {
        view_.say("Pasted text is ignored unless it is a position: " + describeErrorInGame(error));
        return std::nullopt;
    }
}

GameStart startOf(const GameInput& input, const GameRecord& defaults) {
    GameStart start{.record = input.record(defaults), .notes = input.notes()};
    start.fromPosition = !input.saved;
    if (input.reading.movesAreInferred)
        start.notes.emplace_back("The order of the moves is one of those that reach the board.");
    if (!input.reading.remark.empty()) start.notes.push_back(sentence(input.reading.remark));
    return start;
}

}  // namespace connect4
