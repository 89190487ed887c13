#include "strategy/sharing.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace connect4::strategy {
namespace {

/// A position that so few marks win never gets a diagram with more, even to save a card.
constexpr int FEW_MARKS = 8;

int marksAllowedFor(const Group& group) {
    return group.diagram.markCount() <= FEW_MARKS ? FEW_MARKS : INT32_MAX;
}

/// A group that a node might join, as it is or as its mirror image.
struct Host {
    double distance;
    Group* group;
    bool mirrored;
};

/// The few groups whose diagrams come nearest to winning the node.
std::vector<Host> hostsFor(Node& node, const Group& own, std::vector<Group>& groups,
                           DiagramSearch& search) {
    constexpr std::size_t MAX_HOSTS = 5;
    std::vector<Host> hosts;
    for (Group& group : groups) {
        if (&group == &own || group.nodes.empty() || marksAllowedFor(group) > marksAllowedFor(own))
            continue;
        for (const bool mirrored : {false, true}) {
            // Chance varies the hosts from one pass to the next.
            const double luck = std::pow(2.0, search.dice().below(100) / 100.0);
            const double limit = hosts.size() < MAX_HOSTS ? 1e6 : hosts.back().distance / luck - 1;
            const Target target{&node.challenge, mirrored};
            int failures = search.failures(group.diagram, target, static_cast<int>(limit));
            if (failures == 0 && search.proves(group.diagram, target))
                return {{0, &group, mirrored}};
            if (failures > limit) continue;
            hosts.push_back({(std::max(failures, 1) + 1) * luck, &group, mirrored});
            std::ranges::sort(hosts, {}, &Host::distance);
            hosts.resize(std::min(hosts.size(), MAX_HOSTS));
        }
    }
    return hosts;
}

bool moveElsewhere(Node& node, const Group& own, std::vector<Group>& groups, DiagramSearch& search,
                   double effort) {
    for (const auto& [distance, group, mirrored] : hostsFor(node, own, groups, search)) {
        std::vector<Target> targets = group->targets();
        targets.push_back({&node.challenge, mirrored});
        Diagram diagram = group->diagram;
        if (distance > 0 && !search.improve(diagram, targets, effort, marksAllowedFor(*group)))
            continue;
        group->adopt(diagram);
        group->nodes.push_back(&node);
        node.diagram = targets.back().facing(diagram);
        return true;
    }
    return false;
}

}  // namespace

std::vector<Target> Group::targets() const {
    std::vector<Target> targets;
    targets.reserve(nodes.size());
    for (Node* node : nodes) targets.push_back({&node->challenge, node->diagram != diagram});
    return targets;
}

void Group::adopt(const Diagram& better) {
    for (Node* node : nodes) node->diagram = node->diagram == diagram ? better : better.mirrored();
    diagram = better;
}

std::vector<Group> groupsOf(const std::vector<Node*>& nodes) {
    std::map<Diagram, std::size_t> places;
    std::vector<Group> groups;
    for (Node* node : nodes) {
        if (!node->solved) continue;
        const Diagram either = std::min(node->diagram, node->diagram.mirrored());
        const auto [place, isNew] = places.try_emplace(either, groups.size());
        if (isNew) groups.push_back({node->diagram});
        groups[place->second].nodes.push_back(node);
    }
    return groups;
}

void shareDiagrams(std::vector<Group>& groups, DiagramSearch& search, double effort) {
    constexpr std::size_t MAX_NODES_TO_MOVE = 6;
    const auto sizeOf = [](const Group& group) { return group.nodes.size(); };
    std::ranges::sort(groups, {}, sizeOf);
    for (Group& group : groups) {
        if (group.nodes.size() > MAX_NODES_TO_MOVE) continue;
        // The hardest goes first. If it has to stay, the others may as well.
        std::ranges::sort(group.nodes, {}, &Node::effort);
        while (!group.nodes.empty() &&
               moveElsewhere(*group.nodes.back(), group, groups, search, effort)) {
            group.nodes.pop_back();
        }
    }
    std::erase_if(groups, [](const Group& group) { return group.nodes.empty(); });
}

}  // namespace connect4::strategy
