// `connect4 move`: a player's move in each of a list of positions.

#include "features/arena/commands.hpp"
#include "features/formats/position_list.hpp"
#include "player/opponents/environment.hpp"
#include "player/referee.hpp"
#include "player/search/budget.hpp"
#include "player/search/threats.hpp"
#include "player/search/verdicts.hpp"
#include "player/support/dice.hpp"
#include "textui/json.hpp"
#include "textui/phrases.hpp"

namespace connect4::arena {
namespace {

struct MoveSettings {
    std::string player;
    bool vary = false;
    bool readsBoard = false;
    std::optional<std::uint64_t> seed;
    InputFlags input;
};

/// Tries the columns in random order, so that most need not be solved at all.
int anyColumnOfScore(int score, int known, Dice& dice, const Board& board, const Engine& engine,
                     const Budget& budget) {
    std::vector<int> untried = board.legalColumns();
    while (true) {
        const int column = dice.pick(untried);
        if (column == known) return column;
        const Board next = board.after(column);
        const bool achieves =
            next.isOver() ? scoreIfFinished(next) == score
                          : engine.solveWithin(next, -score, -score + 1, budget.left()) == -score;
        if (achieves) return column;
        std::erase(untried, column);
    }
}

/// The columns that get the same verdict as the chosen one, from a search as deep.
std::vector<int> columnsValuedLike(const Choice& choice, const Board& board, const Engine& engine,
                                   const SearchLimits& limits) {
    const Verdict& best = choice.verdict;
    const Analysis analysis = engine.estimate(board, best.depth, limits);
    std::vector<int> columns = board.legalColumns();
    std::erase_if(columns, [&](int column) {
        const Verdict& verdict = verdictOn(analysis, column);
        const bool comparable =
            best.score ? verdict.score.has_value() : verdict.depth == best.depth;
        return column != choice.column && (!comparable || verdict.merit() != best.merit());
    });
    return columns;
}

/// A built-in player's move that differs from game to game, and is no weaker. One that takes a seed
/// gets a new one. The others pick among the moves that they value as highly as their usual one.
Choice variedMove(const PlayerSpec& spec, Dice dice, const Board& board, const Engine& engine,
                  const SearchLimits& limits) {
    const Budget budget(limits);
    const PlayerSpec varied = spec.variedBy(dice.next());
    Choice choice = refereedMove(*varied.makeComputer(engine, {}), board, limits);
    if (varied.seed || choice.cutShort) return choice;

    const std::optional<int> score = choice.verdict.score;
    const int column = score && choice.verdict.depth >= board.emptySquares()
                           ? anyColumnOfScore(*score, choice.column, dice, board, engine, budget)
                           : dice.pick(columnsValuedLike(choice, board, engine, budget.left()));
    choice.column = blockIfLost(board, column, choice.verdict);
    return choice;
}

int moveCommand(MoveSettings settings, Options options, const Console& console) {
    // Seated as a bot itself, the command takes the rules, the time and the seed of that game.
    if (const std::optional<BotEnvironment> game = botEnvironment()) {
        options = withDefaultRules(options, game->rules);
        options.moveTime = options.moveTime.value_or(game->moveTime.count());
        options.threads = options.threads.value_or(1);
        settings.seed = settings.seed.value_or(game->seed);
    } else {
        options = withRulesFor(options.computerSpec(settings.player), options);
    }
    const PlayerSpec named = options.computerSpec(settings.player);
    if (settings.vary && named.isOutside())
        throw UsageError("--vary needs a built-in player; an outside program must vary by itself");
    requireSinglePositions(named, settings.readsBoard);
    const std::uint64_t seed = settings.seed.value_or(named.seed ? 0 : freshSeed());
    const PlayerSpec spec = named.seeded(seed);
    // A seed that is chosen here is shown, so that the run can be repeated.
    if (!settings.seed && !named.seed && (settings.vary || spec != named)) {
        note(console, settings.vary ? fmt::format("playing with --seed {}", seed)
                                    : "playing as " + spec.toString());
    }
    const Engine engine(options.engineOptions());

    PlayerPool players(spec, engine);
    const auto answer = [&](const ListedPosition& position, const SearchLimits& limits) -> Answer {
        // Each position has its own dice, so it does not matter which thread gets there first.
        const Choice choice = settings.vary ? variedMove(spec, Dice(seed, position.number),
                                                         position.board, engine, limits)
                                            : players.moveIn(position.board, limits);
        const Notation notation(position.board.rules(), options.zeroBased);
        if (!options.json)
            return {position.name + ' ' + notation.column(choice.column),
                    describeShortfall(choice)};
        Json object{{"position", position.name},
                    {"column", notation.numberOf(choice.column)},
                    {"score", orNull(choice.verdict.score)},
                    {"depth", choice.verdict.depth},
                    {"cut_short", choice.cutShort}};
        if (position.id) object["id"] = *position.id;
        return {toLine(object), describeShortfall(choice)};
    };
    return answerPositions(settings.input, options, console, spec.limitsWithin(options.limits()),
                           answer)
        .exitStatus();
}

}  // namespace

void addMove(const Flags& program) {
    auto& settings = program.storage<MoveSettings>();
    const auto run = std::bind_front(moveCommand, std::cref(settings));
    const Flags move =
        program.command("move", "Print a computer player's move in each position", run)
            .withUsualFlags();
    move.text("--player", "PLAYER", settings.player, listPlayerKinds()).required();
    move.toggle("--vary", settings.vary, "Choose anew among equal moves, or with a new seed");
    move.number<std::uint64_t>("--seed", settings.seed, 0, UINT64_MAX,
                               "For --vary, and a player without one (default: chosen and shown)");
    move.toggle("--reads-board", settings.readsBoard, "Ask a CodinGame bot that needs no history");
    settings.input.declare(move, "Moves such as 4453, start, a board or a file");
    move.json();
    move.players();
}

}  // namespace connect4::arena
