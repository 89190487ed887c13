#include "player/minimax_player.hpp"
#include "textui/commands/commands.hpp"
#include "textui/commands/json.hpp"
#include "textui/commands/position_list.hpp"
#include "textui/view/phrases.hpp"

namespace connect4 {

int moveCommand(const Options& options, const Console& console) {
    const PlayerSpec given = options.computerSpec(options.player);
    const PlayerSpec spec = given.seeded(freshSeed());
    if (spec != given) console.err << "connect4: playing as " << spec.toString() << '\n';
    const Engine engine(options.engineOptions());
    const Notation notation = options.notation();

    const auto answer = [&](const ListedPosition& position, const SearchLimits& limits) -> Answer {
        const std::unique_ptr<Player> player = spec.makeComputer(engine, limits);
        const int column = player->suggestMove(position.board);
        const auto* minimax = dynamic_cast<const MinimaxPlayer*>(player.get());
        const Choice choice = minimax != nullptr ? minimax->lastChoice() : Choice{column};
        return {options.json ? json::move(position.name, choice, notation)
                             : position.name + ' ' + notation.column(column),
                describeShortfall(choice)};
    };
    return answerPositions(options, console, options.limits(), answer).exitStatus();
}

}  // namespace connect4
