// Records the tree that minimax walks through, and draws it.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "board/text/notation.hpp"
#include "player/search/minimax_trace.hpp"

namespace connect4 {

struct TreeSize {
    /// Every position visited, the first one included.
    std::uint64_t nodes = 0;
    /// The nodes with no children: at the cutoff, or at the end of a game.
    std::uint64_t leaves = 0;
};

struct TreeNode {
    /// The move that led here.
    int column = 0;
    /// As it was when the search entered this node.
    Window window{};
    int value = 0;
    /// Of this node and all below it.
    TreeSize size{};
    /// The best moves from here on.
    std::vector<int> line{};
    /// In the order searched. None on the last level that is kept.
    std::vector<TreeNode> children{};
};

struct GameTree {
    /// The tree of the last depth searched.
    TreeNode root;
    /// How many levels under the root are kept.
    int levels = 0;
    /// For each depth from 1.
    std::vector<TreeSize> sizes;
    Choice choice;
};

/// Runs MinimaxPlayer's recursion, and keeps as many whole levels as fit in `maxKept` nodes, but at
/// least one. `onProgress` is called now and then with the number of nodes visited.
GameTree growTree(const Board& board, int depth, Pruning pruning, std::size_t maxKept,
                  const std::function<void(std::uint64_t)>& onProgress = {});

/// The nodes that the unpruned tree would have if nobody won on the way.
double maxNodes(const Board& board, int depth);

/// A line for each node, indented by its level. Values are for the side to move on `board`.
std::string drawTree(const Board& board, const GameTree& tree, Pruning pruning,
                     const Notation& notation);

/// The same for Graphviz, with small boards.
std::string drawTreeAsDot(const Board& board, const GameTree& tree, Pruning pruning,
                          const Notation& notation);

/// "+12", "win in 2" or "loss in 1".
std::string describeValue(const Board& board, int value);

}  // namespace connect4
