// The commands that put the engine to work outside a game: solve, positions, tree, bench and book.

#include "features/analysis/commands.hpp"
#include "textui/registry.hpp"

namespace connect4 {

void addAnalysis(Registry& registry) {
    registry.commands.insert(
        registry.commands.end(),
        {addSolveCommand, addPositionsCommand, addTreeCommand, addBenchCommand, addBookCommand});
}

}  // namespace connect4
