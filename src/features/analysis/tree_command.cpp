// `connect4 tree` records the positions that minimax walks through, and draws them.

#include <cmath>
#include <numeric>

#include "features/analysis/commands.hpp"
#include "features/formats/input.hpp"
#include "player/search/minimax.hpp"
#include "player/search/threats.hpp"
#include "textui/json.hpp"
#include "textui/phrases.hpp"

namespace connect4 {
namespace {

struct TreeFlags {
    InputFlags input;
    int depth = 0;
    bool prune = false;
    bool dot = false;
};

/// The plain recursion takes a few seconds for this many. It allows depth 8 on 7x6.
constexpr double MAX_NODES_TO_SEARCH = 1e7;
/// Enough for depth 3 on 7x6 as text, and depth 2 as a picture.
constexpr std::size_t MAX_LINES = 400;
constexpr std::size_t MAX_NODES_IN_PICTURE = 60;

struct TreeNode {
    /// The moves from the root to the best leaf under this node.
    std::vector<int> line{};
    /// As it was when the search entered this node.
    Window window{};
    int value = 0;
    /// This one and all below it.
    std::uint64_t nodes = 1;
    /// Those of them with no children: at the cutoff, or at the end of a game.
    std::uint64_t leaves = 0;
    /// In the order searched. They may be incomplete under the last level that is kept.
    std::vector<TreeNode> children{};

    bool isLeaf() const { return nodes == 1; }
};

/// Runs MinimaxPlayer's recursion and records it. It keeps as many whole levels as fit in `maxKept`
/// nodes, but at least one.
class GameTree final : public MinimaxTrace {
public:
    GameTree(const Board& board, int depth, Pruning pruning, std::size_t maxKept)
        : maxKept_(maxKept), movesBefore_(std::ssize(board.moves())) {
        choice = plainMinimax(board, depth, pruning, *this);
        choice.column = blockIfLost(board, choice.column, choice.verdict);
        for (const TreeNode& child : root().children) {
            if (child.line[0] == choice.column) roots.back().line = child.line;
        }
    }

    void enter(const Board& board, Window window) override {
        if (path_.empty()) keptByLevel.assign(roots.size() + 1, 0);
        path_.push_back({{board.moves().begin() + movesBefore_, board.moves().end()}, window});
    }

    int leave(int value) override {
        TreeNode node = std::move(path_.back());
        path_.pop_back();
        node.value = value;
        if (node.isLeaf()) node.leaves = 1;
        if (path_.empty()) {
            roots.push_back(std::move(node));
            return value;
        }
        TreeNode& parent = path_.back();
        const bool maximising = path_.size() % 2 == 1;
        if (parent.isLeaf() || (maximising ? value > parent.value : value < parent.value)) {
            parent.value = value;
            parent.line = node.line;
        }
        parent.nodes += node.nodes;
        parent.leaves += node.leaves;

        if (path_.size() > keptByLevel.size()) return value;
        ++keptByLevel[path_.size() - 1];
        parent.children.push_back(std::move(node));
        const std::size_t kept = std::reduce(keptByLevel.begin(), keptByLevel.end());
        if (kept > maxKept_ && keptByLevel.size() > 1) keptByLevel.pop_back();
        return value;
    }

    const TreeNode& root() const { return roots.back(); }

    /// The tree of each depth from 1.
    std::vector<TreeNode> roots;
    /// The number of nodes on each level under the last root that is kept.
    std::vector<std::size_t> keptByLevel;
    Choice choice;

private:
    std::size_t maxKept_;
    std::ptrdiff_t movesBefore_;
    /// From the root to the node that is being searched.
    std::vector<TreeNode> path_;
};

/// "+12", "win in 2" or "loss in 1".
std::string describeValue(const Board& board, int value) {
    if (std::abs(value) == BEYOND_ANY_VALUE) return value > 0 ? "+inf" : "-inf";
    const std::optional<int> score = verdictOfValue(value, 0, board.emptySquares()).score;
    if (!score) return value == 0 ? "0" : fmt::format("{:+}", value);
    return fmt::format("{} in {}", value > 0 ? "win" : "loss",
                       movesToWin(*score, board.emptySquares()));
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

/// Draws a tree, as indented text or for Graphviz. Values are for the side to move at `start`.
struct TreeDrawing {
    const GameTree& tree;
    const Board& start;
    bool pruned;
    const Notation& notation;

    std::size_t levelOf(const Board& board) const { return board.discCount() - start.discCount(); }
    bool isOnChosenLine(const TreeNode& node) const { return node.line == tree.root().line; }

    /// Such as "max = +4". A value at or outside the window is only a bound, and gets another sign.
    std::string labelOf(const TreeNode& node, std::size_t level, const char* atMost,
                        const char* atLeast) const {
        if (node.isLeaf()) return describeValue(start, node.value);
        const char* sign = "=";
        if (node.value >= node.window.beta) sign = atLeast;
        if (node.value <= node.window.alpha) sign = atMost;
        return fmt::format("{} {} {}", level % 2 == 0 ? "max" : "min", sign,
                           describeValue(start, node.value));
    }

    std::string windowOf(const TreeNode& node) const {
        return fmt::format("[{}, {}]", describeValue(start, node.window.alpha),
                           describeValue(start, node.window.beta));
    }

    /// The legal columns that were never tried.
    std::vector<int> cutFrom(const TreeNode& node, const Board& board) const {
        std::vector<int> cut = board.legalColumns();
        for (const TreeNode& child : node.children) std::erase(cut, child.line[levelOf(board)]);
        return cut;
    }

    std::string linesOf(const TreeNode& node, const Board& board, const std::string& indent) const {
        const std::size_t level = levelOf(board);
        const bool isLastLevel = level == tree.keptByLevel.size();
        std::string text = (node.isLeaf() ? "= " : "") + labelOf(node, level, "<=", ">=");
        if (!node.isLeaf() && pruned) text += "  " + windowOf(node);
        if (!node.isLeaf() && isLastLevel)
            text += fmt::format("  ({} below)", counted(node.nodes - 1, "node"));
        text += level > 0 && isOnChosenLine(node) ? "  *\n" : "\n";
        if (isLastLevel) return text;

        const std::vector<int> cut = cutFrom(node, board);
        for (const TreeNode& child : node.children) {
            const int column = child.line[level];
            const bool last = &child == &node.children.back() && cut.empty();
            text += fmt::format("{}{} {} {}  ", indent, last ? "`-" : "|-",
                                nameOf(board.sideToMove()), notation.column(column));
            text += linesOf(child, board.after(column), indent + (last ? "   " : "|  "));
        }
        return cut.empty() ? text : text + indent + "`- cut: " + describeLine(cut, notation) + '\n';
    }

    std::string dotOf(const TreeNode& node, const Board& board, const std::string& name) const {
        constexpr std::size_t MAX_BOARDS_IN_A_ROW = 12;
        const auto style = [&](const TreeNode& each) {
            return isOnChosenLine(each) ? R"(, color="#e69500", penwidth=3)" : "";
        };
        const auto row = [](const std::string& cell) { return "<tr><td>" + cell + "</td></tr>"; };
        const std::size_t level = levelOf(board);
        const bool roomy = level == 0 || tree.keptByLevel[level - 1] <= MAX_BOARDS_IN_A_ROW;
        std::string rows = roomy ? row(smallBoard(board)) : "";
        rows += row("<b>" + labelOf(node, level, "&le;", "&ge;") + "</b>");
        if (!node.isLeaf() && pruned)
            rows += row(R"(<font point-size="12" color="#555555">)" + windowOf(node) + "</font>");
        const std::string table = R"(<table border="0" cellspacing="0" cellpadding="1">)" + rows;
        std::string text = fmt::format("  {} [label=<{}</table>>{}];\n", name, table, style(node));
        if (level == tree.keptByLevel.size()) return text;

        for (const TreeNode& child : node.children) {
            const std::string move = notation.column(child.line[level]);
            text += fmt::format("  {0} -> {0}{1} [label=\" {1}\"{2}];\n", name, move, style(child));
            text += dotOf(child, board.after(child.line[level]), name + move);
        }
        const std::size_t cut = cutFrom(node, board).size();
        if (cut == 0) return text;
        constexpr std::string_view CUT =
            R"(  {0}_cut [label="{1}\ncut", style="rounded,dashed", fontcolor="#777777"];
  {0} -> {0}_cut [style=dashed];
)";
        return text + fmt::format(CUT, name, cut);
    }

    std::string asDot() const {
        const std::size_t levels = tree.keptByLevel.size();
        return fmt::format(
            R"(digraph minimax {{
  graph [label="Minimax for {} at depth {}{}: {}{}", labelloc=t, fontname=Helvetica, fontsize=22,
         ordering=out, nodesep=0.12, ranksep=0.6, pad=0.2, splines=line];
  node [shape=box, style=rounded, fontname=Helvetica, fontsize=15, margin=0.05, width=0.3, color="#999999"];
  edge [fontname=Helvetica, fontsize=15, color="#999999", arrowhead=none, tailport=s, headport=n];
{}}}
)",
            nameOf(start.sideToMove()), tree.roots.size(),
            pruned ? ", with alpha-beta pruning" : "", counted(tree.root().nodes, "node"),
            levels < tree.roots.size() ? fmt::format(", down to level {}", levels) : "",
            dotOf(tree.root(), start, "n"));
    }

    std::string asText() const {
        const std::string mover = nameOf(start.sideToMove());
        std::string text = fmt::format(
            "{0} to move. Values are for {0}, who takes the maximum; {1} takes the minimum.\n"
            "* marks the chosen line.{2}\n\n{3}\n",
            mover, nameOf(opponentOf(start.sideToMove())),
            pruned ? " [alpha, beta] is the window in which a value matters." : "",
            linesOf(tree.root(), start, ""));
        if (tree.keptByLevel.size() < tree.roots.size()) {
            text += fmt::format("The whole tree has {} nodes, so it is shown down to level {}.\n",
                                tree.root().nodes, tree.keptByLevel.size());
        }
        return text + fmt::format("{} plays column {} ({}). The chosen line: {}\n\n", mover,
                                  notation.column(tree.choice.column),
                                  describeValue(start, tree.root().value),
                                  describeLine(tree.root().line, notation));
    }
};

/// The nodes that the unpruned tree would have if nobody won on the way.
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

int deepestToSearch(const Board& board, Pruning pruning) {
    // Pruning leaves about this power of the nodes (Knuth and Moore, for moves in no good order).
    const double power = pruning == Pruning::NONE ? 1 : 0.75;
    int depth = 1;
    while (depth < board.emptySquares() &&
           std::pow(maxNodes(board, depth + 1), power) <= MAX_NODES_TO_SEARCH)
        ++depth;
    return depth;
}

std::string tableOfSizes(const std::vector<TreeNode>& whole, const std::vector<TreeNode>& pruned) {
    constexpr std::string_view ROW = "{:>5} {:>10} {:>10} {:>14} {:>14}\n";
    std::string text = fmt::format(ROW, "Depth", "Nodes", "Leaves", "Pruned: nodes", "leaves");
    for (std::size_t i = 0; i < pruned.size(); ++i) {
        text +=
            fmt::format(ROW, i + 1, i < whole.size() ? std::to_string(whole[i].nodes) : "too many",
                        i < whole.size() ? std::to_string(whole[i].leaves) : "", pruned[i].nodes,
                        pruned[i].leaves);
    }
    return text;
}

/// A line for the sizes at each depth, and a last one for the move chosen.
std::string treeAsJson(const GameTree& tree, const std::vector<TreeNode>& whole,
                       const std::vector<TreeNode>& pruned, const Notation& notation) {
    const auto sizeOf = [](const TreeNode& root) {
        return Json{{"nodes", root.nodes}, {"leaves", root.leaves}};
    };
    std::string lines;
    for (std::size_t i = 0; i < pruned.size(); ++i) {
        const Json unpruned = i < whole.size() ? sizeOf(whole[i]) : Json();
        lines += toLine({{"depth", i + 1}, {"unpruned", unpruned}, {"pruned", sizeOf(pruned[i])}}) +
                 '\n';
    }
    Json result{{"depth", tree.roots.size()},
                {"score", orNull(tree.choice.verdict.score)},
                {"line", notation.moves(tree.root().line)},
                {"column", notation.numberOf(tree.choice.column)},
                {"value", tree.root().value}};
    result.update(sizeOf(tree.root()));
    return lines + toLine(result) + '\n';
}

int treeCommand(const TreeFlags& flags, const Options& options, const Console& console) {
    const bool given = flags.input.namesSource() || hasPipedInput(console);
    const Board board =
        given ? readOnePosition(flags.input, options, console) : analysisBoard(options.rules());
    const Notation notation(board.rules(), options.zeroBased);
    const Pruning pruning = flags.prune ? Pruning::ALPHA_BETA : Pruning::NONE;
    const int depth = std::min(flags.depth, board.emptySquares());
    if (depth > deepestToSearch(board, pruning)) {
        throw UsageError(fmt::format(
            "this tree is too big to search, with up to {:.3g} nodes; here the greatest depth is "
            "{}, or {} with --prune",
            maxNodes(board, depth), deepestToSearch(board, Pruning::NONE),
            deepestToSearch(board, Pruning::ALPHA_BETA)));
    }
    const GameTree tree(board, depth, pruning, flags.dot ? MAX_NODES_IN_PICTURE : MAX_LINES);
    const TreeDrawing drawing{tree, board, flags.prune, notation};
    if (flags.dot) {
        console.out << drawing.asDot();
        return 0;
    }
    const auto rootsWith = [&](Pruning how) {
        const int deepest = std::min(depth, deepestToSearch(board, how));
        return how == pruning ? tree.roots : GameTree(board, deepest, how, 0).roots;
    };
    const std::vector<TreeNode> whole = rootsWith(Pruning::NONE);
    const std::vector<TreeNode> pruned = rootsWith(Pruning::ALPHA_BETA);
    console.out << (options.json ? treeAsJson(tree, whole, pruned, notation)
                                 : drawing.asText() + tableOfSizes(whole, pruned));
    return 0;
}

}  // namespace

void addTreeCommand(const Flags& program) {
    TreeFlags& flags = program.storage<TreeFlags>();
    const Flags tree = program.command("tree", "Show minimax at work",
                                       std::bind_front(treeCommand, std::cref(flags)));
    flags.input.declare(tree, "Moves such as 4453, a board or a file (default: start)");
    tree.number("--depth", flags.depth, 1, Rules::MAX_COLUMNS * Rules::MAX_ROWS,
                "How many single moves to look ahead")
        .required();
    tree.toggle("--prune", flags.prune, "Use alpha-beta, and show its windows and cuts");
    tree.toggle("--dot", flags.dot, "Write a picture for Graphviz").excludes({tree.json()});
    tree.rules();
    tree.zeroBased();
}

}  // namespace connect4
