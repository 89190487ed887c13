#include "textui/game_steps.hpp"

#include <algorithm>

namespace connect4 {

bool hasHuman(const Game& game) {
    return std::ranges::any_of(game.record().players, &PlayerSpec::isHuman);
}

bool humanToMove(const Game& game) {
    return game.record().player(game.board().sideToMove()).isHuman();
}

std::optional<std::string> step(Game& game, Command command) {
    if (command == Command::UNDO) {
        const PlayerSpec& movedLast = game.record().player(opponentOf(game.board().sideToMove()));
        const bool overComputer = hasHuman(game) && !movedLast.isHuman();
        if (!game.stepBack(overComputer ? 2 : 1)) return "There is nothing to undo.";
    } else if (command == Command::REDO) {
        if (!game.stepForward()) return "There is nothing to redo.";
        if (hasHuman(game) && !humanToMove(game)) game.stepForward();
    } else if (command == Command::BACK) {
        if (!game.stepBack()) return "This is the start of the game.";
    } else if (!game.stepForward()) {
        return "This is the latest move.";
    }
    return std::nullopt;
}

bool pausesAfter(const Game& game, Command command) {
    switch (command) {
        case Command::PAUSE: return true;
        case Command::UNDO:
        case Command::REDO: return !hasHuman(game);
        case Command::BACK:
        case Command::FORWARD:
            return !humanToMove(game) && (!game.record().undone.empty() || !hasHuman(game));
        default: return false;
    }
}

}  // namespace connect4
