#include "textui/activities/match_report.hpp"

#include <fmt/format.h>

namespace connect4 {

std::string MatchReport::toText() const {
    const auto [low, high] = result.scoreInterval();
    std::string text = fmt::format(
        "{} against {}, {} games\nWins {}, draws {}, losses {}\n"
        "Score {:.1f}% (95% interval {:.1f}% to {:.1f}%)\n"
        "Elo difference {:+.0f} (95% interval {:+.0f} to {:+.0f})",
        players[0].name, players[1].name, result.games(), result.wins, result.draws, result.losses,
        100 * result.score(), 100 * low, 100 * high, eloDifference(result.score()),
        eloDifference(low), eloDifference(high));
    for (const Contestant& player : players) {
        text += fmt::format("\n{}: {:.3f} ms and {:.0f} nodes a move", player.name,
                            player.millisecondsPerMove(), player.nodesPerMove());
        if (player.effort.cutShort == 0) continue;
        text += fmt::format("; the time limit cut {} of its {} moves short", player.effort.cutShort,
                            player.effort.moves);
    }
    return text;
}

MatchReport reportOnMatch(const std::array<PlayerSpec, 2>& specs, const Engine& engine,
                          SearchLimits limits, const BotAllowance& bots,
                          const MatchOptions& options) {
    limits.threads = 1;  // the threads go to the games
    limits.onProgress = {};

    const auto factory = [&](std::size_t i) {
        return [&, i](std::uint64_t seed) {
            return specs.at(i).variedBy(seed).makeComputer(engine, limits, bots);
        };
    };
    MatchReport report{{}, {{{specs[0].label()}, {specs[1].label()}}}};
    report.result =
        playMatch(factory(0), factory(1), options, [&](const PlayedGame& game, Side first) {
            report.players[0].effort += game.efforts.at(indexOf(first));
            report.players[1].effort += game.efforts.at(indexOf(opponentOf(first)));
        });
    return report;
}

}  // namespace connect4
