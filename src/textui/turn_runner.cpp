#include "textui/turn_runner.hpp"

#include "player/referee.hpp"
#include "textui/text.hpp"

namespace connect4 {

bool TurnRunner::mayRun(const Game& game) {
    const Side side = game.board().sideToMove();
    const PlayerSpec& spec = game.record().player(side);
    const std::string program = spec.kind + ':' + spec.command;
    if (!spec.needsConsent || agreed_.contains(program)) return true;

    const std::string question =
        fmt::format("The saved game has this program play {}:\n{}\nRun it?", nameOf(side), program);
    if (!unlessCancelled([&] { return view_.confirm(question, false); }).value_or(false)) {
        view_.say("It was not run. You can look through the game, or play that side yourself.");
        return false;
    }
    agreed_.insert(program);
    return true;
}

Choice TurnRunner::run(const Game& game, const std::function<int()>& suggestMove) {
    const auto think = [&](const SearchLimits& limits) -> std::optional<Choice> {
        try {
            return refereedMove(game.playerToMove(), game.board(), limits, suggestMove);
        } catch (const Interruption&) {
            return std::nullopt;  // an outside program cannot be hurried, so it is waited for again
        }
    };
    const Side side = game.board().sideToMove();
    const SearchLimits limits = game.record().player(side).limitsWithin(context_.limits);
    std::optional<Choice> choice;
    while (!choice) choice = view_.resultOf(nameOf(side) + " is thinking", limits, think);
    return *choice;
}

}  // namespace connect4
