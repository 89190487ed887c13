// The arena: outside programs as players, and the commands that set players against each other.

#include "features/arena/bots/bots.hpp"
#include "features/arena/commands.hpp"
#include "features/arena/tournament/games_file.hpp"
#include "textui/registry.hpp"

namespace connect4 {

void addArena(Registry& registry) {
    addBots(registry);
    for (const auto add : {arena::addMove, arena::addMatch, arena::addTournament, arena::addReplay,
                           arena::addGrade}) {
        registry.commands.emplace_back(add);
    }
    registry.readGamesFile = arena::readGamesFile;
}

}  // namespace connect4
