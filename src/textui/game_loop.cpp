#include "textui/game_loop.hpp"

#include <utility>

#include "player/referee.hpp"

namespace connect4 {

Effort& Effort::operator+=(const Effort& more) {
    moves += more.moves;
    cutShort += more.cutShort;
    nodes += more.nodes;
    time += more.time;
    return *this;
}

PlayedGame playGame(const GameRecord& start,
                    const std::function<std::unique_ptr<Player>(Side)>& makePlayer,
                    const std::function<void(const Player&, Effort&)>& afterTurn) {
    using Clock = std::chrono::steady_clock;
    const std::array players{refereedEntry([&] { return makePlayer(Side::RED); }),
                             refereedEntry([&] { return makePlayer(Side::BLACK); })};
    Game game(start);
    game.registerPlayers(*players[0], *players[1]);
    std::array<Effort, 2> efforts;
    while (!game.isOver()) {
        Player& player = game.playerToMove();
        const std::uint64_t nodesBefore = nodesOf(player);
        const Clock::time_point begun = Clock::now();
        try {
            const Choice choice = refereedMove(player, game.board());
            Effort turn{1, choice.cutShort ? 1U : 0U, nodesOf(player) - nodesBefore,
                        Clock::now() - begun};
            if (afterTurn) afterTurn(player, turn);
            efforts.at(indexOf(game.board().sideToMove())) += turn;
            game.play(choice.column);
        } catch (const Steal& steal) {
            game.steal() ? std::swap(efforts[0], efforts[1]) : game.forfeit(steal.what());
        } catch (const Forfeit& forfeit) {
            if (Effort none; afterTurn) afterTurn(player, none);
            game.forfeit(forfeit.what());
        }
    }
    return {game.record(), efforts};
}

GameRecord playLikePeople(const Rules& rules, int randomMoves, Dice dice) {
    GameRecord start{rules};
    for (PlayerSpec& player : start.players) {
        player = {PlayerSpec::LEVEL, 3 + dice.below(4), dice.next()};
    }
    while (std::ssize(start.moves) < randomMoves && !start.isOver()) {
        start.moves.push_back(dice.pick(start.board().legalColumns()));
    }
    const auto makePlayer = [&](Side side) {
        return start.player(side).makeComputer(Engine{}, {});
    };
    return playGame(start, makePlayer).record;
}

}  // namespace connect4
