#include "textui/text_ui.hpp"

#include "player/human_player.hpp"

namespace connect4 {

TextUI::TextUI(View& view, const Context& context)
    : view_(view), menu_(view, context), session_(game_, view, context) {}

void TextUI::run(Next next) {
    while (next.command != Command::QUIT) {
        next = next.game ? playGame(*next.game) : menu_.ask();
    }
}

/// Whatever a person asks for, other than a move, interrupts the turns. They go on once it is done.
Next TextUI::playGame(const GameStart& start) {
    session_.start(start);
    Request request{Command::GO};
    while (!request.leaves()) {
        request = orInterruption([&] {
            if (const std::optional<Request> wayOut = session_.obey(request)) return *wayOut;
            if (game_.board().player(Side::RED) != red_.get()) registerPlayers();
            return takeTurns();
        });
    }
    session_.leave();
    menu_.setRules(game_.board().rules());
    return request;
}

void TextUI::registerPlayers() {
    red_ = createPlayer(Side::RED);
    black_ = createPlayer(Side::BLACK);
    game_.registerPlayers(red_.get(), black_.get());
}

std::unique_ptr<Player> TextUI::createPlayer(Side side) {
    const PlayerSpec& spec = game_.record().player(side);
    if (spec.isHuman()) return std::make_unique<HumanPlayer>(view_);
    return session_.seat(spec);  // a RandomPlayer, a MinimaxPlayer, or any other that it names
}

/// The turn loop. Once the game is over or paused, it returns what the person asks for next.
Request TextUI::takeTurns() {
    const Board& board = game_.board();
    session_.show();
    while (!game_.isOver() && !session_.isPaused()) {
        Player& player = board.sideToMove() == Side::RED ? *red_ : *black_;
        try {
            game_.play(player.suggestMove(board));
        } catch (const Forfeit& forfeit) {
            game_.forfeit(forfeit.what());
        }
        session_.endTurn();
    }
    if (game_.isOver()) session_.announceEnd();
    return view_.awaitRequest();
}

}  // namespace connect4
