#include "player/arena/game.hpp"

namespace connect4 {

std::optional<Side> GameRecord::winner() const {
    return forfeit.empty() ? board().winner() : opponentOf(board().sideToMove());
}

std::string GameRecord::result() const {
    if (const std::optional<Side> side = winner()) return nameOf(*side) + " wins";
    return isOver() ? "Draw" : "unfinished";
}

void Game::play(int column) {
    board_.drop(column);
    record_.moves.push_back(column);
    record_.forfeit.clear();
    std::vector<int>& undone = record_.undone;
    const bool isRedo = !undone.empty() && undone.front() == column;
    undone.erase(undone.begin(), isRedo ? undone.begin() + 1 : undone.end());
}

bool Game::stepBack(std::size_t steps) {
    if (record_.moves.size() < steps) return false;
    for (; steps > 0; --steps) {
        board_.undo();
        record_.undone.insert(record_.undone.begin(), record_.moves.back());
        record_.moves.pop_back();
    }
    record_.forfeit.clear();
    return true;
}

bool Game::stepForward() {
    if (record_.undone.empty()) return false;
    play(record_.undone.front());
    return true;
}

}  // namespace connect4
