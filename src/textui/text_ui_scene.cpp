// What is shown of a game, and what is kept.

#include <fmt/format.h>

#include <utility>

#include "textui/text_ui.hpp"

namespace connect4 {

Scene TextUI::scene() const {
    Scene scene{board_, notation(), board_.rules().describe()};
    scene.players = {scoreboard_.nameOf(Side::RED, specs_[0]),
                     scoreboard_.nameOf(Side::BLACK, specs_[1])};
    scene.status = status();
    scene.news = state_.news;
    scene.score = scoreboard_.toString();
    scene.undone = state_.undone;
    scene.marked = hints_.marked();
    scene.commands = commands();
    scene.watched = !hasHuman();
    scene.gameOver = isOver();
    if (isOver()) {
        scene.question = fmt::format("Play again with sides swapped? (y, n, {}review or help)",
                                     state_.suggestedLevel ? "level, " : "");
    }
    if (analysisOn_ && !isOver() && (state_.paused || isHuman(board_.sideToMove()))) {
        scene.analyser = [board = board_, engine = context_.engine, ours = context_.limits](
                             SearchLimits limits, const auto& onColumn) {
            limits.moveTime = ours.moveTime;
            limits.threads = ours.threads;
            return engine.analyze(board, limits, onColumn);
        };
    }
    return scene;
}

std::vector<Command> TextUI::commands() const {
    using enum Command;
    const bool thinking = !state_.paused && !isHuman(board_.sideToMove());
    std::vector<Command> commands;
    const auto offer = [&](bool when, std::initializer_list<Command> more) {
        if (when) commands.insert(commands.end(), more);
    };
    offer(isOver() && state_.suggestedLevel, {LEVEL});
    offer(isOver(), {AGAIN, REVIEW});
    offer(!isOver() && state_.paused, {GO});
    offer(!isOver() && thinking, {PAUSE});
    offer(!isOver() && !thinking, {DROP, HINT});
    offer(true, {ANALYSIS, UNDO, REDO, BACK, FORWARD});
    offer(!isOver() && !(isHuman(Side::RED) && isHuman(Side::BLACK)), {SWAP});
    offer(true, {SAVE, LOAD, MENU, QUIT});
    return commands;
}

std::string TextUI::status() const {
    const Side side = board_.sideToMove();
    if (!state_.forfeit.empty()) {
        return fmt::format("{} wins. {}", nameOf(opponentOf(side)), state_.forfeit);
    }
    if (board_.winner()) return resultOf(board_) + "!";
    if (board_.isOver()) return "Draw: the board is full.";
    return nameOf(side) + (state_.paused ? " to move, paused" : " to move");
}

SavedGame TextUI::snapshot() const {
    return {board_.rules(), specs_, context_.limits.moveTime, board_.moves(), state_.undone};
}

void TextUI::positionChanged() {
    hints_ = {};
    state_.news.clear();
    state_.forfeit.clear();
    state_.endAnnounced = false;
}

void TextUI::autosave() {
    try {
        if (context_.atTerminal) autosave_.save(snapshot());
    } catch (const std::runtime_error& error) {
        if (std::exchange(warnedOfSaving_, true)) return;
        view_.say(fmt::format("Warning: this game is not being saved: {}", error.what()));
    }
}

void TextUI::recordUnfinished() {
    if (!isOver()) view_.record("Moves: " + notation().moves(board_.moves()));
}

}  // namespace connect4
