#include "player/arena/player_pool.hpp"
#include "player/opponents/outside/environment.hpp"
#include "textui/commands/commands.hpp"
#include "textui/commands/json.hpp"
#include "textui/commands/position_list.hpp"
#include "textui/view/phrases.hpp"

namespace connect4 {

namespace {

/// Seated as a bot itself, the command takes the rules and the time of that game.
Options asSeated(Options options, const BotEnvironment& game) {
    if (options.rules() == Rules{}) {
        options.columns = game.rules.columns();
        options.rows = game.rules.rows();
        options.connect = game.rules.toConnect();
        options.noDiagonals = !game.rules.diagonals();
    }
    options.moveTime = options.moveTime.value_or(game.moveTime.count());
    options.threads = options.threads.value_or(1);
    return options;
}

}  // namespace

int moveCommand(const Options& given, const Console& console) {
    const std::optional<BotEnvironment> seated = botEnvironment();
    const Options options = seated ? asSeated(given, *seated) : given;
    const PlayerSpec named = options.computerSpec(options.player);
    const PlayerSpec spec = named.seeded(seated ? seated->seed : freshSeed());
    if (!seated && spec.toString() != named.toString())
        console.err << "connect4: playing as " << spec.toString() << '\n';
    const Engine engine(options.engineOptions());
    const Notation notation = options.notation();

    PlayerPool players([&] { return spec.makeComputer(engine, {}, options.bots); });
    const auto answer = [&](const ListedPosition& position, const SearchLimits& limits) -> Answer {
        const Choice choice = players.moveIn(position.board, limits);
        return {options.json ? json::move(position.name, choice, notation)
                             : position.name + ' ' + notation.column(choice.column),
                describeShortfall(choice)};
    };
    return answerPositions(options, console, spec.limitsWithin(options.limits()), answer)
        .exitStatus();
}

void addMove(const Flags& program) {
    Options& options = program.options;
    const Flags move =
        program.command("move", "Print a computer player's move in each position", moveCommand)
            .withUsualFlags();
    move.text("--player", "PLAYER", options.player, COMPUTER_PLAYERS).required();
    move.positions("Moves such as 4453, or start");
    move.bots();
}

}  // namespace connect4
