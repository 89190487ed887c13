// A minimax tree for people. Its values are for the side to move on the board given.
#pragma once

#include <string>

#include "board/text/notation.hpp"
#include "features/analysis/game_tree.hpp"

namespace connect4 {

/// A line for each node, indented by its level.
std::string drawTree(const Board& board, const GameTree& tree, Pruning pruning,
                     const Notation& notation);

/// The same for Graphviz, with small boards.
std::string drawTreeAsDot(const Board& board, const GameTree& tree, Pruning pruning,
                          const Notation& notation);

/// "+12", "win in 2" or "loss in 1".
std::string describeValue(const Board& board, int value);

}  // namespace connect4
