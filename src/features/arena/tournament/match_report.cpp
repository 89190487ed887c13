#include "features/arena/tournament/match_report.hpp"

#include <fmt/format.h>

#include "textui/phrases.hpp"

namespace connect4 {

MatchReport MatchReport::of(const MatchScore& score, const PlayerSpec& first,
                            const PlayerSpec& second) {
    return {score.result(),
            {{{first.label(), score.effortOf(0)}, {second.label(), score.effortOf(1)}}}};
}

std::string MatchReport::toText() const {
    const auto [low, high] = result.scoreInterval();
    std::string text = fmt::format(
        "{} against {}, {}\nWins {}, draws {}, losses {}\n"
        "Score {:.1f}% (95% interval {:.1f}% to {:.1f}%)\n"
        "Elo difference {:+.0f} (95% interval {:+.0f} to {:+.0f})",
        players[0].name, players[1].name, counted(result.games(), "game"), result.wins,
        result.draws, result.losses, 100 * result.score(), 100 * low, 100 * high,
        eloDifference(result.score()), eloDifference(low), eloDifference(high));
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
                          const SearchLimits& limits, const BotAllowance& bots,
                          const MatchOptions& options) {
    MatchScore score;
    score.play(factoriesOf({specs[0], specs[1]}, engine, limits, bots), options);
    return MatchReport::of(score, specs[0], specs[1]);
}

}  // namespace connect4
