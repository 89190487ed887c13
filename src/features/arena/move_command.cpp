#include <cstdint>
#include <optional>
#include <string>

#include "features/arena/player_pool.hpp"
#include "features/arena/varied_move.hpp"
#include "player/opponents/environment.hpp"
#include "textui/command_line.hpp"
#include "textui/json.hpp"
#include "features/formats/position_list.hpp"
#include "textui/phrases.hpp"

namespace connect4 {

namespace {

/// Seated as a bot itself, the command takes the rules, the time and the seed of that game.
Options asSeated(Options options, const BotEnvironment& game) {
    if (options.rules() == Rules{}) {
        options.columns = game.rules.columns();
        options.rows = game.rules.rows();
        options.connect = game.rules.toConnect();
        options.noDiagonals = !game.rules.diagonals();
    }
    options.moveTime = options.moveTime.value_or(game.moveTime.count());
    options.threads = options.threads.value_or(1);
    options.seed = options.seed.value_or(game.seed);
    return options;
}

/// The seed for all that the player's own does not settle. One that is chosen here is shown.
std::uint64_t seedFor(const PlayerSpec& named, bool varies, std::optional<std::uint64_t> given,
                      const Console& console) {
    if (given || named.seed) return given.value_or(0);
    const std::uint64_t seed = freshSeed();
    if (varies) {
        console.err << "connect4: playing with --seed " << seed << '\n';
    } else if (const std::string name = named.seeded(seed).toString(); name != named.toString()) {
        console.err << "connect4: playing as " << name << '\n';
    }
    return seed;
}

}  // namespace

int moveCommand(const Options& given, const Console& console) {
    const std::optional<BotEnvironment> seated = botEnvironment();
    const Options options = seated ? asSeated(given, *seated) : given;
    const PlayerSpec named = options.computerSpec(options.player);
    if (options.vary && named.isOutside())
        throw UsageError("--vary needs a built-in player; an outside program must vary by itself");
    const std::uint64_t seed = seedFor(named, options.vary, options.seed, console);
    const PlayerSpec spec = named.seeded(seed);
    const Engine engine(options.engineOptions());
    const Notation notation = options.notation();

    PlayerPool players([&] { return spec.makeComputer(engine, {}, options.bots); });
    const auto answer = [&](const ListedPosition& position, const SearchLimits& limits) -> Answer {
        // The dice belong to the line, so it does not matter which thread gets there first.
        const Choice choice = options.vary ? variedMove(spec, Dice(seed, position.number),
                                                        position.board, engine, limits)
                                           : players.moveIn(position.board, limits);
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
    move.toggle("--vary", options.vary, "Play differently from game to game, and no worse");
    move.number<std::uint64_t>("--seed", options.seed, 0, UINT64_MAX,
                               "For --vary, and a player without one (default: chosen and shown)");
    move.positions("Moves such as 4453, start, a board or a file");
    move.bots();
}

}  // namespace connect4
