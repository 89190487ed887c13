#include "features/analysis/game_tree.hpp"

#include "player/minimax_player.hpp"
#include "support/boards.hpp"
#include "support/catch.hpp"

namespace {

TreeSize naiveSize(const NaiveGame& game, int columns, int depth) {
    if (depth == 0 || game.isOver()) return {1, 1};
    TreeSize size{1, 0};
    for (int column = 0; column < columns; ++column) {
        if (game.isFull(column)) continue;
        NaiveGame next = game;
        next.drop(column);
        const TreeSize below = naiveSize(next, columns, depth - 1);
        size = {size.nodes + below.nodes, size.leaves + below.leaves};
    }
    return size;
}

std::size_t nodesKept(const TreeNode& node) {
    std::size_t count = node.children.size();
    for (const TreeNode& child : node.children) count += nodesKept(child);
    return count;
}

}  // namespace

TEST_CASE("A tree has the size that a naive walk finds, and the player's move") {
    Dice dice(20, 0);
    for (int round = 0; round < 60; ++round) {
        const Board board = randomPosition(dice.pick(SOME_RULES), dice);
        const int depth = 1 + dice.below(3);
        if (depth >= board.emptySquares()) continue;
        INFO(movesOf(board) << " at depth " << depth);
        const GameTree whole = growTree(board, depth, Pruning::NONE, 100);
        const GameTree pruned = growTree(board, depth, Pruning::ALPHA_BETA, 100);
        const TreeSize size =
            naiveSize(NaiveGame(board.rules(), board.moves()), board.rules().columns(), depth);
        REQUIRE(whole.root.size.nodes == size.nodes);
        REQUIRE(whole.root.size.leaves == size.leaves);
        REQUIRE(static_cast<double>(size.nodes) <= maxNodes(board, depth));
        REQUIRE(pruned.root.size.nodes <= size.nodes);
        REQUIRE(pruned.root.value == whole.root.value);
        REQUIRE(pruned.root.line == whole.root.line);
        REQUIRE(pruned.root.line.front() == MinimaxPlayer(depth).suggestMove(board));
        REQUIRE(nodesKept(whole.root) <= 100);
    }
}

TEST_CASE("Only whole levels of a large tree are kept") {
    const GameTree tree = growTree(analysisBoard(), 4, Pruning::NONE, 398);
    CHECK(tree.levels == 2);
    CHECK(nodesKept(tree.root) == 7 + 49);
    CHECK(tree.root.line.size() == 4);
    // Seven sequences of seven moves overfill a column.
    CHECK(maxNodes(analysisBoard(), 7) - maxNodes(analysisBoard(), 6) == 823543 - 7);
}
