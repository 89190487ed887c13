// Makes data/strategy.txt. Each step goes on from the last one, whose findings are in a work file.
//
//   make_strategy WORK_FILE STRATEGY_FILE STEP...
//
// A step is one of these. An effort is in thousands of Red's turns, about 15,000 to a second.
//   from:MOVES     cover only what follows these moves; it must be the first step
//   grow:EFFORT    look for a smaller tree, with this effort for each position
//   share:EFFORT   look for diagrams that win several positions, with this effort for each try
//   prune:EFFORT   look for diagrams with fewer marks, with this effort for each try

#include <algorithm>
#include <fstream>
#include <iostream>
#include <map>
#include <sstream>

#include "board/text/notation.hpp"
#include "features/coach/strategy/strategy.hpp"
#include "player/search/book.hpp"
#include "strategy/sharing.hpp"
#include "textui/storage/files.hpp"

namespace connect4::strategy {
namespace {

using Line = std::vector<int>;

Line mirrorOf(Line line) {
    for (int& column : line) column = NUM_COLUMNS - 1 - column;
    return line;
}

/// Continues a line, or else its mirror image, as far as the node.
Line lineTo(const Node& node, const Line& line) {
    for (const Line& each : {line, mirrorOf(line)}) {
        const Position position = positionOf(Diagram::GEOMETRY, analysisBoard({}, each));
        if (const auto rest = search::movesBetween(position, node.challenge.position)) {
            Line whole = each;
            whole.insert(whole.end(), rest->begin(), rest->end());
            return whole;
        }
    }
    throw std::logic_error("a node does not follow from its parent");
}

/// Each position is named by a game in which Red keeps to the strategy.
std::vector<Card> cardsOf(const std::vector<Node*>& nodes, const Board& start) {
    std::map<const Node*, Line> lines{{nodes.front(), lineTo(*nodes.front(), start.moves())}};
    std::vector<Card> cards;
    for (const Node* node : nodes) {
        if (node->solved) continue;
        const Node::Option& option = node->options[node->chosen];
        Line line = lines.at(node);
        cards.push_back({{line}, columnOf(Diagram::GEOMETRY, option.move)});
        line.push_back(columnOf(Diagram::GEOMETRY, option.move));
        for (const Node* child : option.children) lines.try_emplace(child, lineTo(*child, line));
    }
    for (const Group& group : groupsOf(nodes)) {
        Card& card = cards.emplace_back(Card{.diagram = group.diagram});
        for (const Node* node : group.nodes) {
            const Line& line = lines.at(node);
            card.positions.push_back(node->diagram == group.diagram ? line : mirrorOf(line));
        }
    }
    return cards;
}

void report(const std::string& step, const std::vector<Card>& cards, double work) {
    std::vector<int> marks;
    std::size_t leaves = 0;
    for (const Card& card : cards) {
        if (card.column) continue;
        marks.push_back(card.diagram.markCount());
        leaves += card.positions.size();
    }
    std::ranges::sort(marks);
    std::cout << step << ": " << cards.size() << " cards: " << cards.size() - marks.size()
              << " moves, and " << marks.size() << " diagrams for " << leaves
              << " positions; median marks " << marks.at(marks.size() / 2) << "; work " << work
              << '\n'
              << std::flush;
}

void runStep(const std::string& step, OpeningTree& tree, DiagramSearch& search) {
    const auto effort = [&] { return 1000 * std::stod(step.substr(step.find(':') + 1)); };
    std::vector<Group> groups = groupsOf(tree.chosenNodes());
    if (step.starts_with("grow:")) {
        tree.grow(effort());
    } else if (groups.empty()) {
        throw std::invalid_argument("the first step must be grow");
    } else if (step.starts_with("share:")) {
        shareDiagrams(groups, search, effort());
    } else if (step.starts_with("prune:")) {
        for (Group& group : groups) {
            Diagram diagram = group.diagram;
            search.prune(diagram, group.targets(), effort());
            group.adopt(diagram);
        }
    } else {
        throw std::invalid_argument("there is no step \"" + step + "\"");
    }
}

void run(const std::string& workFile, const std::string& strategyFile,
         std::vector<std::string> steps) {
    Board start = analysisBoard();
    if (steps.front().starts_with("from:")) {
        start = Notation().play(start, steps.front().substr(steps.front().find(':') + 1));
        steps.erase(steps.begin());
    }
    std::ostringstream earlier;
    earlier << std::ifstream(workFile).rdbuf();
    // A resumed run must not repeat the tries of the last one.
    DiagramSearch search(earlier.str().size());
    OpeningTree tree(start, search);
    std::istringstream findings(earlier.str());
    tree.load(findings);
    for (const std::string& step : steps) {
        runStep(step, tree, search);
        std::ostringstream work;
        tree.save(work);
        replaceFile(workFile, work.str());
        const std::vector<Card> cards = cardsOf(tree.chosenNodes(), start);
        replaceFile(strategyFile, Strategy::write(cards));
        report(step, cards, search.work());
    }
}

}  // namespace
}  // namespace connect4::strategy

int main(int count, char** words) {
    try {
        if (count < 4) throw std::invalid_argument("give WORK_FILE STRATEGY_FILE STEP...");
        connect4::strategy::run(words[1], words[2], {words + 3, words + count});
    } catch (const std::exception& error) {
        std::cerr << "make_strategy: " << error.what() << '\n';
        return 1;
    }
}
