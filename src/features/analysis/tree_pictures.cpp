// Draws a GameTree as indented text, and for Graphviz.

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "features/analysis/game_tree.hpp"
#include "textui/phrases.hpp"

namespace connect4 {
namespace {

/// The state of a walk over the tree, for either drawing. `board` holds the current node's
/// position.
class TreeWalk {
public:
    TreeWalk(const Board& root, const GameTree& grown, Pruning pruning, const Notation& written)
        : board(root),
          tree(grown),
          notation(written),
          root_(root),
          pruned_(pruning != Pruning::NONE) {}

    std::size_t level() const { return board.discCount() - root_.discCount(); }
    bool maximises() const { return level() % 2 == 0; }
    static bool isLeaf(const TreeNode& node) { return node.size.nodes == 1; }

    /// A value at or outside the window is only a bound. The signs are `=`, `<=` and `>=`.
    std::string signOf(const TreeNode& node) const {
        if (isLeaf(node) || !pruned_) return "=";
        if (node.value <= node.window.alpha) return "<=";
        return node.value >= node.window.beta ? ">=" : "=";
    }

    std::string valueOf(const TreeNode& node) const { return describeValue(root_, node.value); }

    std::string windowOf(const TreeNode& node) const {
        if (!pruned_ || isLeaf(node)) return "";
        return fmt::format("[{}, {}]", describeValue(root_, node.window.alpha),
                           describeValue(root_, node.window.beta));
    }

    /// The legal columns that were never tried.
    std::vector<int> cutFrom(const TreeNode& node) const {
        std::vector<int> cut = node.children.empty() ? std::vector<int>{} : board.legalColumns();
        for (const TreeNode& child : node.children) std::erase(cut, child.column);
        return cut;
    }

    bool isOnChosenLine() const {
        const std::vector<int>& line = tree.root.line;
        return level() <= line.size() &&
               std::equal(board.moves().begin() + std::ssize(root_.moves()), board.moves().end(),
                          line.begin());
    }

    Board board;
    const GameTree& tree;
    const Notation& notation;
    std::string text;

private:
    const Board& root_;
    bool pruned_;
};

void writeLines(TreeWalk& walk, const TreeNode& node, const std::string& indent) {
    if (!TreeWalk::isLeaf(node)) walk.text += walk.maximises() ? "max " : "min ";
    walk.text += walk.signOf(node) + ' ' + walk.valueOf(node);
    if (const std::string window = walk.windowOf(node); !window.empty()) walk.text += "  " + window;
    if (!TreeWalk::isLeaf(node) && node.children.empty()) {
        walk.text += fmt::format("  ({} below)", counted(node.size.nodes - 1, "node"));
    }
    walk.text += walk.level() > 0 && walk.isOnChosenLine() ? "  *\n" : "\n";

    const std::vector<int> cut = walk.cutFrom(node);
    for (const TreeNode& child : node.children) {
        const bool last = &child == &node.children.back() && cut.empty();
        walk.text +=
            fmt::format("{}{} {} {}  ", indent, last ? "`-" : "|-", nameOf(walk.board.sideToMove()),
                        walk.notation.column(child.column));
        walk.board.drop(child.column);
        writeLines(walk, child, indent + (last ? "   " : "|  "));
        walk.board.undo();
    }
    if (!cut.empty()) walk.text += indent + "`- cut: " + describeLine(cut, walk.notation) + '\n';
}

constexpr std::string_view GOLD = "#e69500";
/// A level with more nodes than this has no room for boards.
constexpr std::size_t MAX_BOARDS_IN_A_ROW = 12;

std::size_t nodesOnLevel(const TreeNode& node, std::size_t level) {
    std::size_t count = level == 0 ? 1 : 0;
    for (const TreeNode& child : node.children)
        count += level > 0 ? nodesOnLevel(child, level - 1) : 0;
    return count;
}

std::string smallBoard(const Board& board) {
    std::string rows;
    for (int row = board.rules().rows() - 1; row >= 0; --row) {
        rows += "<tr>";
        for (int column = 0; column < board.rules().columns(); ++column) {
            const std::optional<Side> side = board.sideAt({column, row});
            const char* disc = side == Side::RED ? "#e02424" : "#111111";
            rows += fmt::format(
                R"(<td width="13" height="13" fixedsize="true" style="rounded" bgcolor="{}"></td>)",
                side ? disc : "#ffffff");
        }
        rows += "</tr>";
    }
    return R"(<table border="0" cellspacing="2" cellpadding="0" bgcolor="#5b8fe0">)" + rows +
           "</table>";
}

std::string labelOf(const TreeWalk& walk, const TreeNode& node) {
    std::string sign = walk.signOf(node);
    if (sign != "=") sign = sign == "<=" ? "&le;" : "&ge;";
    std::string value = walk.valueOf(node);
    if (!TreeWalk::isLeaf(node))
        value = fmt::format("{} {} {}", walk.maximises() ? "max" : "min", sign, value);
    const auto row = [](const std::string& cell) { return "<tr><td>" + cell + "</td></tr>"; };
    const bool roomy = nodesOnLevel(walk.tree.root, walk.level()) <= MAX_BOARDS_IN_A_ROW;
    std::string rows = (roomy ? row(smallBoard(walk.board)) : "") + row("<b>" + value + "</b>");
    if (const std::string window = walk.windowOf(node); !window.empty()) {
        rows += row(R"(<font point-size="12" color="#555555">)" + window + "</font>");
    }
    return R"(<table border="0" cellspacing="0" cellpadding="1">)" + rows + "</table>";
}

void writeDot(TreeWalk& walk, const TreeNode& node, const std::string& name) {
    const auto highlight = [&] {
        return walk.isOnChosenLine() ? fmt::format(R"(, color="{}", penwidth=3)", GOLD) : "";
    };
    walk.text += fmt::format("  {} [label=<{}>{}];\n", name, labelOf(walk, node), highlight());
    for (const TreeNode& child : node.children) {
        const std::string column = walk.notation.column(child.column);
        walk.board.drop(child.column);
        walk.text +=
            fmt::format("  {0} -> {0}{1} [label=\" {1}\"{2}];\n", name, column, highlight());
        writeDot(walk, child, name + column);
        walk.board.undo();
    }
    if (const std::vector<int> cut = walk.cutFrom(node); !cut.empty()) {
        walk.text += fmt::format(
            "  {0}_cut [label=\"{1}\\ncut\", style=\"rounded,dashed\", fontcolor=\"#777777\"];\n"
            "  {0} -> {0}_cut [style=dashed];\n",
            name, cut.size());
    }
}

}  // namespace

std::string describeValue(const Board& board, int value) {
    if (std::abs(value) == BEYOND_ANY_VALUE) return value > 0 ? "+inf" : "-inf";
    const std::optional<int> score = verdictOfValue(value, 0, board.emptySquares()).score;
    if (!score) return value == 0 ? "0" : fmt::format("{:+}", value);
    return fmt::format("{} in {}", value > 0 ? "win" : "loss",
                       movesToWin(*score, board.emptySquares()));
}

std::string drawTree(const Board& board, const GameTree& tree, Pruning pruning,
                     const Notation& notation) {
    TreeWalk walk(board, tree, pruning, notation);
    writeLines(walk, tree.root, "");
    return walk.text;
}

std::string drawTreeAsDot(const Board& board, const GameTree& tree, Pruning pruning,
                          const Notation& notation) {
    TreeWalk walk(board, tree, pruning, notation);
    writeDot(walk, tree.root, "n");
    const std::string summary = std::cmp_less(tree.levels, tree.sizes.size())
                                    ? ", down to level " + std::to_string(tree.levels)
                                    : "";
    return fmt::format(
        "digraph minimax {{\n"
        "  graph [label=\"Minimax for {} at depth {}{}: {}{}\", labelloc=t, fontname=Helvetica, "
        "fontsize=22,\n"
        "         ordering=out, nodesep=0.12, ranksep=0.6, pad=0.2, splines=line];\n"
        "  node [shape=box, style=rounded, fontname=Helvetica, fontsize=15, margin=0.05, "
        "width=0.3, color=\"#999999\"];\n"
        "  edge [fontname=Helvetica, fontsize=15, color=\"#999999\", arrowhead=none, tailport=s, "
        "headport=n];\n{}}}\n",
        nameOf(board.sideToMove()), tree.sizes.size(),
        pruning == Pruning::NONE ? "" : ", with alpha-beta pruning",
        counted(tree.root.size.nodes, "node"), summary, walk.text);
}

}  // namespace connect4
