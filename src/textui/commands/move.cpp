#include "player/arena/referee.hpp"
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
        const Choice choice = refereedMove(*spec.makeComputer(engine, limits), position.board);
        return {options.json ? json::move(position.name, choice, notation)
                             : position.name + ' ' + notation.column(choice.column),
                describeShortfall(choice)};
    };
    return answerPositions(options, console, options.limits(), answer).exitStatus();
}

}  // namespace connect4
