#include "features/analysis/game_tree.hpp"

#include <algorithm>
#include <numeric>

#include "player/search/threats.hpp"

namespace connect4 {
namespace {

constexpr std::uint64_t NODES_PER_REPORT = 1 << 16;

void keepLevels(TreeNode& node, int levels) {
    if (levels == 0) node.children.clear();
    for (TreeNode& child : node.children) keepLevels(child, levels - 1);
}

class TreeRecorder final : public MinimaxTrace {
public:
    TreeRecorder(std::size_t maxKept, std::function<void(std::uint64_t)> onProgress)
        : maxKept_(maxKept), onProgress_(std::move(onProgress)) {}

    void enter(const Board& board, Window window) override {
        MinimaxTrace::enter(board, window);
        if (onProgress_ && nodes() % NODES_PER_REPORT == 0) onProgress_(nodes());
        if (path_.empty()) keptByLevel_.assign(tree.sizes.size() + 1, 0);
        path_.push_back({path_.empty() ? 0 : board.moves().back(), window});
    }

    int leave(int value) override {
        TreeNode node = std::move(path_.back());
        path_.pop_back();
        node.value = value;
        node.size.leaves += node.size.nodes == 0 ? 1 : 0;
        ++node.size.nodes;
        path_.empty() ? finishDepth(std::move(node)) : addToParent(std::move(node));
        return value;
    }

    GameTree tree;

private:
    void addToParent(TreeNode node) {
        TreeNode& parent = path_.back();
        const bool maximising = path_.size() % 2 == 1;
        if (parent.line.empty() ||
            (maximising ? node.value > parent.value : node.value < parent.value)) {
            parent.value = node.value;
            parent.line = node.line;
            parent.line.insert(parent.line.begin(), node.column);
        }
        parent.size.nodes += node.size.nodes;
        parent.size.leaves += node.size.leaves;

        if (path_.size() > keptByLevel_.size()) return;
        ++keptByLevel_[path_.size() - 1];
        parent.children.push_back(std::move(node));
        const std::size_t kept = std::reduce(keptByLevel_.begin(), keptByLevel_.end());
        if (kept > maxKept_ && keptByLevel_.size() > 1) keptByLevel_.pop_back();
    }

    void finishDepth(TreeNode root) {
        tree.levels = static_cast<int>(keptByLevel_.size());
        keepLevels(root, tree.levels);
        tree.sizes.push_back(root.size);
        tree.root = std::move(root);
    }

    std::size_t maxKept_;
    std::function<void(std::uint64_t)> onProgress_;
    /// From the root to the node that is being searched.
    std::vector<TreeNode> path_;
    std::vector<std::size_t> keptByLevel_;
};

}  // namespace

GameTree growTree(const Board& board, int depth, Pruning pruning, std::size_t maxKept,
                  const std::function<void(std::uint64_t)>& onProgress) {
    TreeRecorder recorder(maxKept, onProgress);
    Choice choice = plainMinimax(board, depth, pruning, recorder);
    choice.column = blockIfLost(board, choice.column, choice.verdict);

    GameTree tree = std::move(recorder.tree);
    tree.choice = choice;
    tree.root.line = std::ranges::find(tree.root.children, choice.column, &TreeNode::column)->line;
    tree.root.line.insert(tree.root.line.begin(), choice.column);
    return tree;
}

double maxNodes(const Board& board, int depth) {
    // orders[n]: the ways to play n moves in the columns so far.
    std::vector<double> orders(depth + 1);
    orders[0] = 1;
    for (const int column : board.legalColumns()) {
        const int room = board.rules().rows() - board.height(column);
        for (int moves = depth; moves > 0; --moves) {
            double placings = 1;  // the binomial coefficient of `moves` and `here`
            for (int here = 1; here <= std::min(room, moves); ++here) {
                placings = placings * (moves - here + 1) / here;
                orders[moves] += placings * orders[moves - here];
            }
        }
    }
    return std::reduce(orders.begin(), orders.end());
}

}  // namespace connect4
