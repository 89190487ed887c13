#include "textui/text_ui.hpp"

#include "player/human_player.hpp"
#include "player/referee.hpp"

namespace connect4 {

TextUI::TextUI(View& view, const Context& context)
    : view_(view), menu_(view, context), session_(game_, view, context) {}

void TextUI::run(Next next) {
    while (next.action != actions::QUIT) {
        next = next.game ? playGame(*next.game) : menu_.ask();
    }
}

/// Whatever a person asks for, other than a move, interrupts the turns. They go on once it is done.
Next TextUI::playGame(const GameStart& start) {
    Request request = orInterruption([&] {
        session_.start(start);
        return takeTurns();
    });
    while (!request.leaves()) {
        request = orInterruption([&] {
            session_.obey(request);
            return takeTurns();
        });
    }
    session_.leave();
    menu_.setRules(game_.board().rules());

    game_ = Game();
    red_.reset();
    black_.reset();
    return request;
}

/// The turn loop. Once the game is over or paused, it returns what the person asks for next.
Request TextUI::takeTurns() {
    session_.show();
    while (!game_.isOver() && !session_.isPaused()) {
        if (!game_.hasPlayers()) registerPlayers();
        Player& player = game_.playerToMove();
        try {
            game_.play(session_.runTurn([&] { return player.suggestMove(game_.board()); }));
        } catch (const Forfeit& forfeit) {
            game_.forfeit(forfeit.what());
        }
        session_.endTurn();
    }
    if (game_.isOver()) session_.announceEnd();
    return view_.awaitRequest();
}

void TextUI::registerPlayers() {
    red_ = createPlayer(Side::RED);
    black_ = createPlayer(Side::BLACK);
    game_.registerPlayers(*red_, *black_);
}

std::unique_ptr<Player> TextUI::createPlayer(Side side) {
    PlayerSpec spec = game_.record().player(side);
    if (spec.isHuman()) return std::make_unique<HumanPlayer>(view_);
    if (spec.isFriend()) return session_.makeFriend();

    // A RandomPlayer, a MinimaxPlayer, or any other kind that the spec names.
    spec.needsConsent = false;  // runTurn() asks before an outside program's first turn
    const Context& context = session_.context();
    return refereedEntry([&] { return spec.makeComputer(context.engine, context.limits); });
}

}  // namespace connect4
