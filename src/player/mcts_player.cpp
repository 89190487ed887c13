#include "player/mcts_player.hpp"

#include <algorithm>
#include <cmath>

#include "player/search/watch.hpp"
#include "player/support/dice.hpp"

namespace connect4 {
namespace {

constexpr int PLAYOUTS_PER_CHECK = 64;

struct Node {
    /// The move that led here.
    int column = 0;
    int visits = 0;
    /// For the side that made that move. A draw counts half.
    double wins = 0;
    std::vector<Node> children{};
};

/// UCB1 (Kocsis and Szepesvári): how well a move has done, plus a bonus if it is seldom tried.
double upperConfidenceBound(const Node& child, const Node& parent) {
    return child.wins / child.visits + std::sqrt(2 * std::log(parent.visits) / child.visits);
}

/// Plays at random to the end, and returns the winner.
std::optional<Side> simulate(Board board, Dice& dice) {
    while (!board.isOver()) board.drop(dice.pick(board.legalColumns()));
    return board.winner();
}

/// One playout through this node, whose position is on the board. Returns its winner.
std::optional<Side> playOut(Node& node, Board& board, Dice& dice) {
    std::optional<Side> winner;
    if (node.visits == 0 || board.isOver()) {
        winner = simulate(board, dice);
    } else {
        // Expansion, while some move is untried; after that, selection.
        std::vector<int> untried = board.legalColumns();
        for (const Node& child : node.children) std::erase(untried, child.column);
        Node& child = !untried.empty()
                          ? node.children.emplace_back(Node{dice.pick(untried)})
                          : *std::ranges::max_element(node.children, {}, [&](const Node& each) {
                                return upperConfidenceBound(each, node);
                            });
        board.drop(child.column);
        winner = playOut(child, board, dice);
        board.undo();
    }
    // Backpropagation, as the recursion unwinds.
    ++node.visits;
    if (winner != board.sideToMove()) node.wins += winner ? 1 : 0.5;
    return winner;
}

}  // namespace

int MctsPlayer::suggestMove(const Board& board) {
    Board scratch = board;
    Dice dice(seed_, board);
    search::Watch watch(limits_);
    Node root{.visits = 1};
    lastChoice_ = {};
    try {
        for (int playout = 1; playout <= playouts_; ++playout, ++nodes_) {
            playOut(root, scratch, dice);
            if (playout % PLAYOUTS_PER_CHECK == 0 && playout < playouts_)
                watch.check(PLAYOUTS_PER_CHECK);
        }
    } catch (const search::Stopped&) {
        lastChoice_.cutShort = true;
    }
    const auto visitsThenWins = [](const Node& child) {
        return std::pair(child.visits, child.wins);
    };
    lastChoice_.column = std::ranges::max_element(root.children, {}, visitsThenWins)->column;
    return lastChoice_.column;
}

}  // namespace connect4
