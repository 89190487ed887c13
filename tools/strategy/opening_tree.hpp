// Chooses Red's opening moves, so that few of them lead to positions that diagrams win.
#pragma once

#include <deque>
#include <iosfwd>
#include <limits>
#include <map>
#include <unordered_map>
#include <vector>

#include "player/search/engine.hpp"
#include "strategy/diagram_search.hpp"

namespace connect4::strategy {

/// A won position where Red has to choose. It stands for its mirror image too.
struct Node {
    static constexpr double UNKNOWN = std::numeric_limits<double>::infinity();

    /// A winning move, and Red's next choices after each of Black's replies.
    struct Option {
        Squares move;
        std::vector<Node*> children;
    };

    Challenge challenge;
    /// One that wins, if `solved`, and otherwise the last that was tried.
    Diagram diagram{};
    bool solved = false;
    /// The work that has gone into looking for a diagram.
    double effort = 0;
    double failureRate = 1;
    std::vector<Option> options{};

    /// The cards that it is likely to need, and those of the best complete subtree so far.
    double estimate = UNKNOWN;
    double cost = UNKNOWN;
    /// In the tree that was last chosen: its move, and how many moves lead to it.
    std::size_t chosen = 0;
    int uses = 0;
    /// The effort with which this round has already refined it.
    double refinedWith = 0;

    int discs() const { return search::countBits(challenge.position.occupied); }
};

class OpeningTree {
public:
    /// Red is to move in `start`, and must have a win that is not forced at once.
    OpeningTree(const Board& start, DiagramSearch& search);

    /// Reads what save() wrote, so that a run goes on from the last one.
    void load(std::istream& in);
    void save(std::ostream& out) const;

    /// Spends `effort` on a diagram for each position of the most promising tree, and less on those
    /// of its rivals. Then it chooses the smallest complete tree.
    void grow(double effort);

    /// The nodes of the chosen tree, with the fewest discs first. Those not solved have a move.
    std::vector<Node*> chosenNodes();

private:
    using Bucket = std::pair<int, int>;

    Node& nodeOf(const Position& position);
    void addChoicesAfter(const Position& position, std::vector<Node*>& nodes);
    void expand(Node& node);
    void lookForDiagram(Node& node, double effort, const std::vector<Diagram>& hints);
    void refine(Node& node, double effort, bool mustComplete, const std::vector<Diagram>& hints);
    void refineMoves(Node& node, double effort, bool mustComplete);
    void update(Node& node) const;
    double guessFor(const Node& node) const;
    void learnGuesses();
    void choose();
    std::vector<Node*> nodesByDiscs();

    DiagramSearch& search_;
    Engine engine_;
    std::unordered_map<Squares, Node> nodes_;
    Node* root_;
    /// Every diagram found so far.
    std::vector<Diagram> library_;
    /// For each kind of position, the sum of the logarithms of their costs, and their number.
    std::map<Bucket, std::pair<double, int>> costs_;
};

}  // namespace connect4::strategy
