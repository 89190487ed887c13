// The tree that minimax walks through, written down as it goes.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "player/search/minimax_trace.hpp"

namespace connect4 {

struct TreeSize {
    /// Every position visited, the first one included.
    std::uint64_t nodes = 0;
    /// Those where the search turned back: at the cutoff, or at the end of a game.
    std::uint64_t leaves = 0;
};

struct TreeNode {
    /// The move that led here.
    int column = 0;
    /// As it was on the way in.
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
    /// That of the last depth.
    TreeNode root;
    /// How many levels under the root are kept.
    int levels = 0;
    /// For each depth from 1.
    std::vector<TreeSize> sizes;
    Choice choice;
};

/// Runs MinimaxPlayer's recursion, and keeps as many whole levels as have `mostKept` nodes between
/// them, but at least one. `onProgress` hears now and then how many it has visited.
GameTree growTree(const Board& board, int depth, Pruning pruning, std::size_t mostKept,
                  const std::function<void(std::uint64_t)>& onProgress = {});

/// The nodes that the unpruned tree would have if nobody won on the way.
double mostNodes(const Board& board, int depth);

}  // namespace connect4
