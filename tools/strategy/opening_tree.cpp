#include "strategy/opening_tree.hpp"

#include <algorithm>
#include <cmath>
#include <istream>
#include <ostream>
#include <ranges>

#include "player/player.hpp"
#include "player/search/book.hpp"

namespace connect4::strategy {
namespace {

using search::lowestBit;
using search::withoutLowestBit;

constexpr search::StandardGeometry STANDARD;
/// The first look at a position: about a hundredth of a second.
constexpr double FIRST_EFFORT = 120000;

/// A diagram that was easy to find is likely to be shared, so it counts as part of a card.
double costOfLeaf(const Node& node) {
    return std::min(1.0, 0.12 + 0.11 * std::log2(1 + node.effort / 50000));
}

/// Children that other moves of the tree lead to are paid for in part by those.
double totalOf(const Node& node, std::size_t option, double Node::* value) {
    const bool isInTree = node.uses > 0 && node.chosen == option;
    double total = 1;
    for (const Node* child : node.options[option].children) {
        total += child->*value / std::max(1, child->uses + (isInTree ? 0 : 1));
    }
    return total;
}

std::size_t cheapestOf(const Node& node, double Node::* value) {
    return std::ranges::min(std::views::iota(std::size_t{0}, node.options.size()), {},
                            [&](std::size_t option) { return totalOf(node, option, value); });
}

/// Adds 1 or -1 uses of a node. Returns the cost of what thereby enters or leaves the tree.
double changeUses(Node& node, int change);

double changeUsesOfChildren(Node& node, int change) {
    double total = 1;
    for (Node* child : node.options[node.chosen].children) total += changeUses(*child, change);
    return total;
}

double changeUses(Node& node, int change) {
    node.uses += change;
    if (node.uses != (change > 0 ? 1 : 0)) return 0;
    return node.solved ? costOfLeaf(node) : changeUsesOfChildren(node, change);
}

/// Gives a node of the tree the move that adds least to all the rest.
void chooseAgain(Node& node) {
    changeUsesOfChildren(node, -1);
    std::pair best{Node::UNKNOWN, node.chosen};
    for (node.chosen = 0; node.chosen < node.options.size(); ++node.chosen) {
        if (totalOf(node, node.chosen, &Node::cost) == Node::UNKNOWN) continue;
        best = std::min(best, {changeUsesOfChildren(node, 1), node.chosen});
        changeUsesOfChildren(node, -1);
    }
    node.chosen = best.second;
    changeUsesOfChildren(node, 1);
}

/// Each child's diagram, with a mark on the move that leads to it.
void addDiagramsOfChildren(const Node& node, std::vector<Diagram>& seeds) {
    for (const Node::Option& option : node.options) {
        for (const Node* child : option.children) {
            for (Diagram seed : {child->diagram, child->diagram.mirrored()}) {
                seed.mark(option.move, Diagram::TAKE_1);
                seeds.push_back(seed);
            }
        }
    }
}

int failureBucketOf(const Node& node) {
    return static_cast<int>(std::log2(1 + 100 * node.failureRate));
}

}  // namespace

OpeningTree::OpeningTree(const Board& start, DiagramSearch& search)
    : search_(search), root_(&nodeOf(positionOf(STANDARD, start))) {}

Node& OpeningTree::nodeOf(const Position& position) {
    const Squares key = symmetricKeyOf(STANDARD, position);
    return nodes_.try_emplace(key, Node{{search::positionOfKey(key)}}).first->second;
}

/// For a position with Black to move. Red needs no card to win at once, or to block.
void OpeningTree::addChoicesAfter(const Position& position, std::vector<Node*>& nodes) {
    const Squares redThreats = threatsOf(STANDARD, position.opponent(), position.occupied);
    for (Squares replies = safeMoves(STANDARD, position.occupied, redThreats); replies != 0;
         replies = withoutLowestBit(replies)) {
        const Position next = position.after(lowestBit(replies));
        const Squares block = threatsOf(STANDARD, next.opponent(), next.occupied) &
                              playableSquares(STANDARD, next.occupied);
        if (block != 0) {
            addChoicesAfter(next.after(block), nodes);
        } else if (Node* node = &nodeOf(next); std::ranges::count(nodes, node) == 0) {
            nodes.push_back(node);
        }
    }
}

void OpeningTree::expand(Node& node) {
    if (!node.options.empty()) return;
    const Position& position = node.challenge.position;
    const Board board =
        analysisBoard({}, search::movesBetween({.empties = Rules{}.squares()}, position).value());
    for (const int column : board.legalColumns()) {
        if (engine_.solveWithin(board.after(column), -1, 0) != -1) continue;
        Node::Option& option = node.options.emplace_back();
        option.move = moveIn(STANDARD, position, column);
        addChoicesAfter(position.after(option.move), option.children);
    }
}

/// Starts from the best of the hints, of some known diagrams, and of those of its children.
void OpeningTree::lookForDiagram(Node& node, double effort, const std::vector<Diagram>& hints) {
    const Target target{&node.challenge};
    while (!node.solved && node.effort < 0.8 * effort) {
        const double start = search_.work();
        const double length = std::clamp(node.effort / 2, FIRST_EFFORT, 40 * FIRST_EFFORT);
        std::vector<Diagram> seeds = hints;
        if (node.effort == 0 || search_.dice().below(3) == 0) seeds.push_back(node.diagram);
        addDiagramsOfChildren(node, seeds);
        for (int i = 0; i < length / 3000 && !library_.empty(); ++i) {
            const Diagram known = search_.dice().pick(library_);
            seeds.push_back(i % 2 == 0 ? known : known.mirrored());
        }
        // Each seed that looks better than the last is walked, which adds a defence to judge by.
        int fewest = INT32_MAX;
        for (Diagram seed : seeds) {
            seed.mark(node.challenge.position.occupied, Diagram::NO_MARK);
            if (search_.failures(seed, target, fewest) >= fewest) continue;
            node.diagram = seed;
            node.solved = search_.proves(seed, target);
            if (node.solved) break;
            fewest = search_.failures(seed, target, INT32_MAX);
        }
        node.solved = node.solved || search_.improve(node.diagram, {target}, length);
        node.effort += search_.work() - start;
        node.failureRate = search_.failureRate(node.diagram, node.challenge.position);
        if (node.solved) library_.push_back(node.diagram);
    }
}

double OpeningTree::guessFor(const Node& node) const {
    // Until there are examples, expect a hard and early position to need much.
    const double prior =
        std::log((2 + 15 * node.failureRate) * std::pow(1.5, std::max(0, 12 - node.discs())));
    const auto found = costs_.find({node.discs(), failureBucketOf(node)});
    const auto [sum, count] = found == costs_.end() ? std::pair(0.0, 0) : found->second;
    return 1.2 * std::exp((prior + sum) / (1 + count));
}

void OpeningTree::update(Node& node) const {
    if (node.solved) {
        node.estimate = node.cost = costOfLeaf(node);
    } else if (node.options.empty()) {
        node.estimate = node.effort > 0 ? guessFor(node) : Node::UNKNOWN;
    } else {
        node.cost = totalOf(node, cheapestOf(node, &Node::cost), &Node::cost);
        node.estimate = totalOf(node, cheapestOf(node, &Node::estimate), &Node::estimate);
    }
}

void OpeningTree::refine(Node& node, double effort, bool mustComplete,
                         const std::vector<Diagram>& hints) {
    const bool isDue =
        effort > 1.3 * node.refinedWith || (mustComplete && node.cost == Node::UNKNOWN);
    if (!isDue) return;
    node.refinedWith = effort;
    lookForDiagram(node, std::max(effort, FIRST_EFFORT), hints);
    if (!node.solved && (mustComplete || effort >= FIRST_EFFORT))
        refineMoves(node, effort, mustComplete);
    update(node);
}

void OpeningTree::refineMoves(Node& node, double effort, bool mustComplete) {
    expand(node);
    std::vector<Diagram> family{node.diagram, node.diagram.mirrored()};
    const auto refineChildren = [&](std::size_t option, double share, bool complete) {
        for (Node* child : node.options[option].children) {
            const bool wasSolved = child->solved;
            refine(*child, share, complete, family);
            if (wasSolved || !child->solved) continue;
            family.insert(family.end(), {child->diagram, child->diagram.mirrored()});
        }
    };
    // A first look at each move, which stops once the move is far behind another.
    double least = Node::UNKNOWN;
    for (const Node::Option& option : node.options) {
        double total = 1;
        for (Node* child : option.children) {
            if (total < least) refine(*child, 1, false, family);
            total += child->estimate / (child->uses + 1);
        }
        least = std::min(least, total);
    }
    const std::size_t best = cheapestOf(node, &Node::estimate);
    refineChildren(best, effort, mustComplete);
    for (std::size_t option = 0; option < node.options.size(); ++option) {
        const double ratio = totalOf(node, cheapestOf(node, &Node::estimate), &Node::estimate) /
                             totalOf(node, option, &Node::estimate);
        if (option != best && ratio > 0)
            refineChildren(option, 0.6 * effort * std::pow(ratio, 3), false);
    }
}

void OpeningTree::learnGuesses() {
    costs_.clear();
    for (const auto& [key, node] : nodes_) {
        if (node.solved || node.options.empty() || node.estimate == Node::UNKNOWN) continue;
        auto& [sum, count] = costs_[{node.discs(), failureBucketOf(node)}];
        sum += std::log(node.estimate);
        ++count;
    }
}

std::vector<Node*> OpeningTree::nodesByDiscs() {
    std::vector<Node*> nodes;
    nodes.reserve(nodes_.size());
    for (auto& [key, node] : nodes_) nodes.push_back(&node);
    std::ranges::sort(nodes, {}, [](const Node* node) {
        return std::pair(node->discs(), keyOf(STANDARD, node->challenge.position));
    });
    return nodes;
}

void OpeningTree::choose() {
    const std::vector<Node*> nodes = nodesByDiscs();
    for (int pass = 0; pass < 3; ++pass) {
        for (Node* node : nodes | std::views::reverse) {
            update(*node);
            if (!node->options.empty()) node->chosen = cheapestOf(*node, &Node::cost);
        }
        for (Node* node : nodes) node->uses = 0;
        if (root_->cost == Node::UNKNOWN) return;
        changeUses(*root_, 1);
        for (int again = 0; again < 3; ++again) {
            for (Node* node : nodes | std::views::reverse) {
                if (node->uses > 0 && !node->solved) chooseAgain(*node);
            }
        }
        learnGuesses();
    }
}

void OpeningTree::grow(double effort) {
    for (auto& [key, node] : nodes_) node.refinedWith = 0;
    refine(*root_, effort, true, {});
    choose();
}

std::vector<Node*> OpeningTree::chosenNodes() {
    std::vector<Node*> nodes = nodesByDiscs();
    std::erase_if(nodes, [](const Node* node) { return node->uses == 0; });
    return nodes;
}

void OpeningTree::save(std::ostream& out) const {
    for (const auto& [key, node] : nodes_) {
        if (node.effort == 0) continue;
        Squares moves = 0;
        for (const Node::Option& option : node.options) moves |= option.move;
        out << key << ' ' << node.solved << ' ' << node.effort << ' ' << node.failureRate << ' '
            << moves;
        for (const Squares squares : node.diagram.marks) out << ' ' << squares;
        out << '\n';
    }
}

void OpeningTree::load(std::istream& in) {
    for (Squares key = 0, moves = 0; in >> key;) {
        Node& node = nodeOf(search::positionOfKey(key));
        in >> node.solved >> node.effort >> node.failureRate >> moves;
        for (Squares& squares : node.diagram.marks) in >> squares;
        if (node.solved) library_.push_back(node.diagram);
        for (; moves != 0; moves = withoutLowestBit(moves)) {
            Node::Option& option = node.options.emplace_back(Node::Option{lowestBit(moves), {}});
            addChoicesAfter(node.challenge.position.after(option.move), option.children);
        }
    }
    choose();
}

}  // namespace connect4::strategy
