#include "features/formats/move_order.hpp"

#include <map>

#include "support/boards.hpp"
#include "support/catch.hpp"

namespace {

Stacks stacksAfter(const std::vector<int>& moves) {
    Stacks stacks{};
    for (std::size_t i = 0; i < moves.size(); ++i) {
        Stack& stack = stacks.at(moves[i]);
        stack.red |= (i % 2 == 0 ? 1U : 0U) << stack.height++;
    }
    return stacks;
}

/// Tries every order.
bool anyOrderFits(const Stacks& stacks, std::vector<int>& heights, unsigned mover) {
    bool done = true;
    for (std::size_t column = 0; column < heights.size(); ++column) {
        if (heights[column] == stacks.at(column).height) continue;
        done = false;
        if ((stacks.at(column).red >> heights[column] & 1) != mover) continue;
        ++heights[column];
        const bool fits = anyOrderFits(stacks, heights, 1 - mover);
        --heights[column];
        if (fits) return true;
    }
    return done;
}

}  // namespace

TEST_CASE("The discs of any game are put back in an order, on every size of board") {
    Dice dice(30, 0);
    for (const Rules& rules : everyRuleSet()) {
        for (int round = 0; round < rounds(3, 300); ++round) {
            // Lines do not matter here, and a player who keeps to one column makes hard boards.
            std::vector<int> moves;
            std::vector<int> heights(rules.columns());
            std::array<int, 2> favourite{};
            const int loyalty = dice.below(100);
            for (const int discs = dice.below(rules.squares() + 1); std::ssize(moves) < discs;) {
                int& column = favourite.at(moves.size() % 2);
                if (heights[column] == rules.rows() || dice.below(100) >= loyalty)
                    column = dice.below(rules.columns());
                if (heights[column] == rules.rows()) continue;
                ++heights[column];
                moves.push_back(column);
            }
            INFO(Notation(rules).moves(moves));
            const MoveOrder order = findMoveOrder(stacksAfter(moves), rules.columns(), Side::RED);
            REQUIRE(order.found());
            REQUIRE(stacksAfter(order.moves) == stacksAfter(moves));
        }
    }
}

TEST_CASE("A board is called unreachable just when no order fits") {
    Dice dice(31, 0);
    std::map<bool, int> seen;
    for (int round = 0; round < 3000; ++round) {
        std::vector<int> moves(2 + dice.below(13));
        for (int& column : moves) column = dice.below(4);
        Stacks stacks = stacksAfter(moves);
        for (Stack& stack : stacks) {
            if (stack.height > 1 && dice.below(2) == 0)
                stack.red = stack.red >> 1 | (stack.red & 1) << (stack.height - 1);
        }
        std::vector<int> heights(4);
        const bool fits = anyOrderFits(stacks, heights, 1);
        REQUIRE(findMoveOrder(stacks, 4, Side::RED).search ==
                (fits ? MoveOrder::Search::FOUND : MoveOrder::Search::THERE_IS_NONE));
        ++seen[fits];
    }
    CHECK(seen[true] > 100);
    CHECK(seen[false] > 100);
}
