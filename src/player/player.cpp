#include "player/player.hpp"

#include <stdexcept>

namespace connect4 {
namespace {

class StandIn final : public Player {
public:
    int suggestMove(const Board& /*board*/) override {
        throw std::logic_error("the players of an analysis board do not move");
    }
};

}  // namespace

Board analysisBoard(const Rules& rules, const std::vector<int>& moves) {
    static const StandIn RED;
    static const StandIn BLACK;
    Board board(&RED, &BLACK, rules);
    for (const int column : moves) board.drop(column);
    return board;
}

}  // namespace connect4
