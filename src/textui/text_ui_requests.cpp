// What a person may ask for during a game, besides a move.

#include <fmt/format.h>

#include "textui/activities/review_session.hpp"
#include "textui/text_ui.hpp"

namespace connect4 {

void TextUI::obey(const Request& request) {
    switch (request.command) {
        case Command::DROP: takeOverAndDrop(request.column); break;
        case Command::UNDO: undo(); break;
        case Command::REDO: redo(); break;
        case Command::BACK:
        case Command::FORWARD: browse(request.command); break;
        case Command::PAUSE: state_.paused = true; break;
        case Command::GO: state_.paused = false; break;
        case Command::SWAP: swapSides(); break;
        case Command::HINT: hints_.giveNext(board_, view_, context_); break;
        case Command::ANALYSIS: analysisOn_ = !analysisOn_; break;
        case Command::SAVE: saveAs(request.file); break;
        case Command::LOAD: loadFrom(request.file); break;
        case Command::AGAIN: playAgain(std::nullopt); break;
        case Command::LEVEL: playAgain(state_.suggestedLevel); break;
        case Command::REVIEW: runReview(); break;
        default: break;  // DONE: a question was cancelled
    }
}

void TextUI::stepBack() {
    state_.undone.insert(state_.undone.begin(), board_.moves().back());
    board_.undo();
    positionChanged();
}

void TextUI::stepForward() {
    board_.drop(state_.undone.front());
    state_.undone.erase(state_.undone.begin());
    positionChanged();
}

void TextUI::undo() {
    const bool movedLast = !hasHuman() || isHuman(opponentOf(board_.sideToMove()));
    const std::size_t steps = movedLast ? 1 : 2;
    if (board_.moves().size() < steps) {
        view_.say("There is nothing to undo.");
        return;
    }
    for (std::size_t i = 0; i < steps; ++i) stepBack();
    state_.paused = !hasHuman();
    autosave();
}

void TextUI::redo() {
    if (state_.undone.empty()) {
        view_.say("There is nothing to redo.");
        return;
    }
    stepForward();
    if (!state_.undone.empty() && hasHuman() && !isHuman(board_.sideToMove())) stepForward();
    state_.paused = !hasHuman();
    autosave();
}

void TextUI::browse(Command direction) {
    const bool back = direction == Command::BACK;
    if (back ? board_.moves().empty() : state_.undone.empty()) {
        view_.say(back ? "This is the start of the game." : "This is the latest move.");
        return;
    }
    back ? stepBack() : stepForward();
    state_.paused = !isHuman(board_.sideToMove()) && (!state_.undone.empty() || !hasHuman());
}

void TextUI::swapSides() {
    if (hasHuman()) {
        std::swap(specs_[0], specs_[1]);
        scoreboard_.swapSides();
    } else {
        specs_.at(indexOf(board_.sideToMove())) = PlayerSpec{};
        scoreboard_ = Scoreboard(specs_);
    }
    registerPlayers();
    state_.paused = false;
    view_.say("You now play " + nameOf(isHuman(Side::RED) ? Side::RED : Side::BLACK) + ".");
}

/// A disc dropped while the computer is paused.
void TextUI::takeOverAndDrop(int column) {
    if (!board_.isLegal(column)) {
        view_.refuseColumn(board_, column);
        return;
    }
    swapSides();
    applyMove(column);
}

void TextUI::playAgain(std::optional<int> level) {
    SavedGame next{board_.rules(), {specs_[1], specs_[0]}, context_.limits.moveTime};
    for (PlayerSpec& player : next.players) {
        if (player.kind != PlayerSpec::Kind::LEVEL) continue;
        player.strength = level.value_or(player.strength);
        player.seed = player.seed.value_or(0) + 1;  // or a line that won once would always win
    }
    if (level) preferences_.set("level", *level);
    autosave_.startNewGame();
    setUp(next);
    scoreboard_.swapSides();
}

void TextUI::saveAs(std::string file) {
    if (file.empty()) file = view_.ask({"Save the game as"});
    const std::filesystem::path path = typedPath(file);
    std::error_code unknown;
    if (std::filesystem::is_regular_file(path, unknown) &&
        !view_.confirm(shown(path) + " exists. Overwrite it?", false)) {
        view_.say("Not saved.");
        return;
    }
    try {
        replaceFile(path, snapshot().toText());
        view_.say("Saved as " + shown(path));
    } catch (const std::runtime_error& error) {
        view_.say(std::string("Not saved: ") + error.what());
    }
}

void TextUI::loadFrom(std::string file) {
    if (file.empty()) file = view_.ask({"File to load"});
    try {
        const SavedGame game = SavedGame::load(typedPath(file), snapshot());
        if (!board_.moves().empty()) recordUnfinished();
        begin(game);
        view_.say("Loaded " + shown(typedPath(file)));
        autosave();
    } catch (const std::runtime_error& error) {
        view_.say(std::string("Not loaded: ") + error.what());
    }
}

bool TextUI::runReview() {
    const std::optional<ReviewedMove> mistake = reviewTogether(board_, view_, context_);
    if (!mistake) return false;

    // The person takes the side that erred, against the same computer if there was one.
    const PlayerSpec& other = specs_.at(indexOf(opponentOf(mistake->side())));
    const PlayerSpec opponent = other.isHuman() ? PlayerSpec{PlayerSpec::Kind::PERFECT} : other;
    SavedGame retry{
        board_.rules(), {opponent, opponent}, context_.limits.moveTime, mistake->board.moves()};
    retry.players.at(indexOf(mistake->side())) = PlayerSpec{};
    const bool samePlayers = retry.players == specs_;
    autosave_.startNewGame();
    setUp(retry);
    if (!samePlayers) scoreboard_ = Scoreboard(specs_);
    state_.counted = true;
    state_.retrying = mistake;
    view_.say(fmt::format("{} played {} here. Find a better move, and play on.",
                          nameOf(mistake->side()), notation().column(mistake->column)));
    return true;
}

}  // namespace connect4
