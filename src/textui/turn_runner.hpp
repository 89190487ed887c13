#pragma once

#include <array>
#include <memory>
#include <set>
#include <string>

#include "textui/context.hpp"
#include "textui/terminal/view.hpp"

namespace connect4 {

/// Where computer players take their turns in front of a person: refereed, and thinking where the
/// view can show their progress, cut it short and go on answering keys.
class Seats {
public:
    Seats(View& view, const Context& context) : view_(view), context_(context) {}

    /// A Player that stands for whoever the spec names. That one is made on its first turn.
    std::unique_ptr<Player> seat(const PlayerSpec& spec);

    /// After a steal, the same players go on with each other's discs.
    void swapSides() { std::swap(players_[0], players_[1]); }

    void startGame() {
        clear();
        stolen_ = false;
    }

    /// Ends any outside program. Another turn starts it again.
    void clear() { players_ = {}; }

    /// How the latest move fell short, once.
    std::string takeShortfall() { return std::exchange(shortfall_, ""); }

private:
    class Seated;

    int takeTurn(const PlayerSpec& spec, const Board& board);
    PlayerSpec withConsent(PlayerSpec spec, Side side);

    View& view_;
    const Context& context_;
    std::array<std::unique_ptr<Player>, 2> players_;
    std::set<std::string> agreed_;
    std::string shortfall_;
    bool stolen_ = false;
};

}  // namespace connect4
