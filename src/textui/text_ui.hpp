#pragma once

#include <memory>

#include "textui/game_session.hpp"
#include "textui/setup_menu.hpp"

namespace connect4 {

/// Runs the setup menu, registers the Red and Black players, owns the Board, and asks each player
/// in turn for a move.
class TextUI {
public:
    TextUI(View& view, const Context& context);

    /// Begins with `next`, and goes on through the menu until the person quits.
    void run(Next next);

private:
    Next playGame(const GameStart& start);
    Request takeTurns();
    void registerPlayers();
    std::unique_ptr<Player> createPlayer(Side side);

    View& view_;
    SetupMenu menu_;
    std::unique_ptr<Player> red_;
    std::unique_ptr<Player> black_;
    /// The Board, and the record of what has happened on it.
    Game game_;
    /// Shows and saves the game, and does whatever else a person asks for, such as an undo.
    GameSession session_;
};

}  // namespace connect4
