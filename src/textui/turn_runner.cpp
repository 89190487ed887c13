#include "textui/seats.hpp"

#include <fmt/format.h>

#include "player/referee.hpp"
#include "textui/phrases.hpp"

namespace connect4 {

class Seats::Seated final : public Player {
public:
    Seated(Seats& seats, PlayerSpec spec) : seats_(seats), spec_(std::move(spec)) {}
    int suggestMove(const Board& board) override { return seats_.takeTurn(spec_, board); }

private:
    Seats& seats_;
    PlayerSpec spec_;
};

std::unique_ptr<Player> Seats::seat(const PlayerSpec& spec) {
    return std::make_unique<Seated>(*this, spec);
}

int Seats::takeTurn(const PlayerSpec& spec, const Board& board) {
    if (spec.isFriend()) {
        view_.say(spec.label() + " is not here. To play on together, host or join from the menu.");
        throw Interrupted({Command::PAUSE});
    }
    const Side side = board.sideToMove();
    std::unique_ptr<Player>& player = players_.at(indexOf(side));
    if (!player) {
        player = refereedEntry([&, agreed = withConsent(spec, side)] {
            return context_.makeComputer
                       ? context_.makeComputer(agreed)
                       : agreed.makeComputer(context_.engine, context_.limits, context_.bots);
        });
    }
    const auto think = [&](const SearchLimits& limits) -> std::optional<Choice> {
        try {
            return refereedMove(*player, board, limits);
        } catch (const Interruption&) {
            return std::nullopt;  // an outside program cannot be hurried, so it is waited for again
        }
    };
    std::optional<Choice> choice;
    try {
        while (!choice) {
            choice = view_.resultOf(nameOf(side) + " is thinking",
                                    spec.limitsWithin(context_.limits), think);
        }
    } catch (const Steal&) {
        // A game has one steal. Asked again, the bot knows that it must move.
        if (std::exchange(stolen_, true)) return takeTurn(spec, board);
        throw Interrupted({Command::STEAL});
    }
    shortfall_ = describeShortfall(*choice);
    return choice->column;
}

PlayerSpec Seats::withConsent(PlayerSpec spec, Side side) {
    if (!std::exchange(spec.needsConsent, false)) return spec;
    const std::string program = PlayerSpec{.kind = spec.kind, .command = spec.command}.toString();
    const std::string question =
        fmt::format("The saved game has a program play {}, with all your rights:\n{}\nRun it?",
                    nameOf(side), program);
    const auto agrees = [&] {
        return unlessCancelled([&] { return view_.confirm(question, false); }).value_or(false);
    };
    if (!agreed_.contains(program) && !agrees()) {
        view_.say("It was not run. You can look through the game, or play that side yourself.");
        throw Interrupted({Command::PAUSE});
    }
    agreed_.insert(program);
    return spec;
}

}  // namespace connect4
