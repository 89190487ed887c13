#include "textui/activities/match_report.hpp"

#include <fmt/format.h>

#include <algorithm>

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
                            player.millisecondsPerMove, player.nodesPerMove);
    }
    return text;
}

MatchReport reportOnMatch(const std::array<PlayerSpec, 2>& specs, EngineOptions engineOptions,
                          SearchLimits limits, const MatchOptions& options) {
    // An engine each, so that their nodes can be told apart. The threads go to the games.
    engineOptions.hashMegabytes = (engineOptions.hashMegabytes + 1) / 2;
    const std::array engines{Engine(engineOptions), Engine(engineOptions)};
    limits.threads = 1;
    limits.onProgress = {};

    const auto factory = [&](std::size_t i) {
        return [&, i](std::uint64_t seed) {
            PlayerSpec spec = specs.at(i);
            spec.seed = seed ^ spec.seed.value_or(0);  // so that the games differ
            return spec.makeComputer(engines.at(i), limits);
        };
    };
    const auto summary = [&](std::size_t i, const MatchResult::Effort& effort) {
        const auto moves = static_cast<double>(std::max<std::uint64_t>(effort.moves, 1));
        return MatchReport::Contestant{specs.at(i).toString(), 1000 * effort.time.count() / moves,
                                       static_cast<double>(engines.at(i).nodes()) / moves};
    };
    const MatchResult result = playMatch(factory(0), factory(1), options);
    return {result, {summary(0, result.first), summary(1, result.second)}};
}

}  // namespace connect4
