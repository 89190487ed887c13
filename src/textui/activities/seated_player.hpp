#pragma once

#include <functional>
#include <memory>

#include "player/arena/referee.hpp"
#include "textui/view/view.hpp"

namespace connect4 {

/// Lets any Player take its turns in front of a person: refereed, and thinking where the view can
/// show its progress, cut it short and go on answering keys.
class SeatedPlayer final : public Player {
public:
    SeatedPlayer(std::unique_ptr<Player> player, View& view, SearchLimits limits,
                 std::function<void(const Choice&)> onChoice)
        : player_(std::move(player)),
          view_(view),
          limits_(std::move(limits)),
          onChoice_(std::move(onChoice)) {}

    int suggestMove(const Board& board) override {
        const Choice choice = view_.resultOf(
            nameOf(board.sideToMove()) + " is thinking", limits_,
            [&](const SearchLimits& limits) { return refereedMove(*player_, board, limits); });
        onChoice_(choice);
        return choice.column;
    }

private:
    std::unique_ptr<Player> player_;
    View& view_;
    SearchLimits limits_;
    std::function<void(const Choice&)> onChoice_;
};

}  // namespace connect4
