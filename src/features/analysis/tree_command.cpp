#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "features/analysis/commands.hpp"
#include "features/analysis/game_tree.hpp"
#include "features/formats/input.hpp"
#include "textui/json.hpp"
#include "textui/phrases.hpp"
#include "textui/terminal/plain/progress_line.hpp"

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

/// Pruning leaves about this power of a tree's nodes (Knuth and Moore, for moves in no good order).
constexpr double PRUNED_POWER = 0.75;

int deepestToSearch(const Board& board, Pruning pruning) {
    const double power = pruning == Pruning::NONE ? 1 : PRUNED_POWER;
    int depth = 1;
    while (depth < board.emptySquares() &&
           std::pow(maxNodes(board, depth + 1), power) <= MAX_NODES_TO_SEARCH)
        ++depth;
    return depth;
}

std::string tableOfSizes(const GameTree& whole, const GameTree& pruned) {
    constexpr std::string_view ROW = "{:>5} {:>10} {:>10} {:>14} {:>14}\n";
    std::string text = fmt::format(ROW, "Depth", "Nodes", "Leaves", "Pruned: nodes", "leaves");
    for (std::size_t i = 0; i < pruned.sizes.size(); ++i) {
        const bool known = i < whole.sizes.size();
        text += fmt::format(ROW, i + 1, known ? std::to_string(whole.sizes[i].nodes) : "too many",
                            known ? std::to_string(whole.sizes[i].leaves) : "",
                            pruned.sizes[i].nodes, pruned.sizes[i].leaves);
    }
    return text;
}

/// A line for the sizes at each depth, and a last one for the move chosen.
std::string treeAsJson(const GameTree& tree, const GameTree& whole, const GameTree& pruned,
                       const Notation& notation) {
    const auto sizeAt = [](const GameTree& each, std::size_t i) {
        if (i >= each.sizes.size()) return Json();
        return Json{{"nodes", each.sizes[i].nodes}, {"leaves", each.sizes[i].leaves}};
    };
    std::string lines;
    for (std::size_t i = 0; i < pruned.sizes.size(); ++i) {
        const Json sizes{
            {"depth", i + 1}, {"unpruned", sizeAt(whole, i)}, {"pruned", sizeAt(pruned, i)}};
        lines += toLine(sizes) + '\n';
    }
    const Json result{{"depth", tree.sizes.size()},
                      {"score", orNull(tree.choice.verdict.score)},
                      {"line", notation.moves(tree.root.line)},
                      {"column", notation.numberOf(tree.choice.column)},
                      {"value", tree.root.value},
                      {"nodes", tree.root.size.nodes},
                      {"leaves", tree.root.size.leaves}};
    return lines + toLine(result) + '\n';
}

std::string explainTree(const Board& board, const GameTree& tree, Pruning pruning,
                        const Notation& notation) {
    const std::string mover = nameOf(board.sideToMove());
    std::string text = fmt::format(
        "{0} to move. Values are for {0}, who takes the maximum; {1} takes the minimum.\n* marks "
        "the chosen line.{2}\n\n{3}\n",
        mover, nameOf(opponentOf(board.sideToMove())),
        pruning == Pruning::NONE ? "" : " [alpha, beta] is the window in which a value matters.",
        drawTree(board, tree, pruning, notation));
    if (std::cmp_less(tree.levels, tree.sizes.size())) {
        text += fmt::format("The whole tree has {} nodes, so it is shown down to level {}.\n",
                            tree.root.size.nodes, tree.levels);
    }
    return text + fmt::format("{} plays column {} ({}). The chosen line: {}\n\n", mover,
                              notation.column(tree.choice.column),
                              describeValue(board, tree.root.value),
                              describeLine(tree.root.line, notation));
}

int treeCommand(const TreeFlags& flags, const Options& options, const Console& console) {
    const bool given = flags.input.namesSource() || hasPipedInput(console);
    const Board board =
        given ? readOnePosition(flags.input, options, console) : analysisBoard(options.rules());
    const Notation notation(board.rules(), options.zeroBased);
    const Pruning pruning = flags.prune ? Pruning::ALPHA_BETA : Pruning::NONE;
    const int depth = std::min(flags.depth, board.emptySquares());
    if (const int deepest = deepestToSearch(board, pruning); depth > deepest) {
        throw UsageError(fmt::format(
            "this tree is too big to search, with up to {:.3g} nodes; here the greatest depth is "
            "{}{}",
            maxNodes(board, depth), deepest,
            flags.prune ? ""
                        : fmt::format(", or {} with --prune",
                                      deepestToSearch(board, Pruning::ALPHA_BETA))));
    }

    ProgressLine progress(console);
    const auto grow = [&](Pruning how) {
        return growTree(board, std::min(depth, deepestToSearch(board, how)), how,
                        flags.dot ? MAX_NODES_IN_PICTURE : MAX_LINES, [&](std::uint64_t nodes) {
                            progress.update(fmt::format("Searching: {} nodes", nodes));
                        });
    };
    const GameTree tree = grow(pruning);
    if (flags.dot) {
        progress.clear();
        console.out << drawTreeAsDot(board, tree, pruning, notation);
        return 0;
    }
    const GameTree whole = flags.prune ? grow(Pruning::NONE) : tree;
    const GameTree pruned = flags.prune ? tree : grow(Pruning::ALPHA_BETA);
    progress.clear();
    console.out << (options.json ? treeAsJson(tree, whole, pruned, notation)
                                 : explainTree(board, tree, pruning, notation) +
                                       tableOfSizes(whole, pruned));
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
