// Makes one diagram serve several positions.
#pragma once

#include <vector>

#include "strategy/opening_tree.hpp"

namespace connect4::strategy {

struct Group {
    Diagram diagram;
    std::vector<Node*> nodes{};

    /// Each node holds the diagram the way round that it applies there.
    std::vector<Target> targets() const;
    /// Gives the group and its nodes another diagram.
    void adopt(const Diagram& better);
};

/// The solved nodes, grouped by their diagrams.
std::vector<Group> groupsOf(const std::vector<Node*>& nodes);

/// Tries once to move each node of the small groups to another, whose diagram may change with up
/// to `effort` to win there too. Groups that are left empty go.
void shareDiagrams(std::vector<Group>& groups, DiagramSearch& search, double effort);

}  // namespace connect4::strategy
