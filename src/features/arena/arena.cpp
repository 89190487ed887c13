// The arena: outside programs as players, and the commands that set players against each other.

#include "features/arena/commands.hpp"
#include "features/arena/tournament/games_file.hpp"
#include "player/referee.hpp"
#include "textui/registry.hpp"

namespace connect4 {
namespace arena {

Options withDefaultRules(Options options, const Rules& rules) {
    if (options.rulesGiven) return options;
    options.columns = rules.columns();
    options.rows = rules.rows();
    options.connect = rules.toConnect();
    options.noDiagonals = !rules.diagonals();
    return options;
}

Options withRulesFor(const PlayerSpec& player, const Options& options) {
    return isCodinGame(player) ? withDefaultRules(options, codinGameRules()) : options;
}

void requireSinglePositions(const PlayerSpec& player, bool readsBoard) {
    if (!isCodinGame(player) || readsBoard) return;
    throw UsageError(
        "this command asks about single positions, and cannot give a CodinGame bot a whole game. "
        "Use `match` or `tournament`, or give --reads-board if it reads the board on every turn");
}

Choice PlayerPool::moveIn(const Board& board, const SearchLimits& limits) {
    std::unique_lock lock(mutex_);
    if (idle_.empty()) idle_.push_back(spec_.makeComputer(engine_, {}));
    std::unique_ptr<Player> player = std::move(idle_.back());
    idle_.pop_back();
    lock.unlock();
    const Choice choice = refereedMove(*player, board, limits);
    lock.lock();
    idle_.push_back(std::move(player));
    return choice;
}

}  // namespace arena

void addArena(Registry& registry) {
    addBots(registry);
    for (const auto add : {arena::addMove, arena::addMatch, arena::addTournament, arena::addReplay,
                           arena::addGrade}) {
        registry.commands.emplace_back(add);
    }
    registry.readGamesFile = arena::readGamesFile;
}

}  // namespace connect4
