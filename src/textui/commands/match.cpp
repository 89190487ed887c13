#include "player/match.hpp"

#include <fmt/core.h>

#include <array>

#include "textui/commands/commands.hpp"
#include "textui/commands/json.hpp"
#include "textui/plain/progress_line.hpp"

namespace connect4 {
namespace {

/// A player of the match, with an engine of its own so that its nodes can be told apart.
struct Contestant {
    Contestant(const std::string& text, const Options& options)
        : spec(options.computerSpec(text)), limits(options.limits()) {
        EngineOptions halved = options.engineOptions();
        halved.hashMegabytes = (halved.hashMegabytes + 1) / 2;
        engine = Engine(halved);
        limits.threads = 1;  // the threads go to the games
    }

    /// A seed in the spec is mixed with that of the game, so that games differ.
    PlayerFactory factory() const {
        return [this](std::uint64_t seed) {
            PlayerSpec forGame = spec;
            forGame.seed = seed ^ spec.seed.value_or(0);
            return forGame.makeComputer(engine, limits);
        };
    }

    json::Contestant summary(const MatchResult::Effort& effort) const {
        const auto moves = static_cast<double>(std::max<std::uint64_t>(effort.moves, 1));
        return {spec.toString(), 1000 * effort.time.count() / moves,
                static_cast<double>(engine.nodes()) / moves};
    }

    PlayerSpec spec;
    SearchLimits limits;
    Engine engine;
};

std::string describe(const MatchResult& result, const std::array<json::Contestant, 2>& players) {
    const auto [low, high] = result.scoreInterval();
    std::string text = fmt::format(
        "{} against {}, {} games\nWins {}, draws {}, losses {}\n"
        "Score {:.1f}% (95% interval {:.1f}% to {:.1f}%)\n"
        "Elo difference {:+.0f} (95% interval {:+.0f} to {:+.0f})\n",
        players[0].name, players[1].name, result.games(), result.wins, result.draws, result.losses,
        100 * result.score(), 100 * low, 100 * high, eloDifference(result.score()),
        eloDifference(low), eloDifference(high));
    for (const json::Contestant& player : players) {
        text += fmt::format("{}: {:.3f} ms and {:.0f} nodes a move\n", player.name,
                            player.millisecondsPerMove, player.nodesPerMove);
    }
    return text;
}

}  // namespace

int matchCommand(const Options& options, const Console& console) {
    const Contestant first(options.arguments.at(0), options);
    const Contestant second(options.arguments.at(1), options);
    ProgressLine progress(console, ProgressLine::InLogs::NOW_AND_THEN);
    MatchOptions match{options.games, options.seed.value_or(1), options.rules()};
    match.threads = options.threadCount();
    match.onProgress = [&](const MatchResult& soFar) {
        progress.updateCount("games", soFar.games(), options.games);
    };
    const MatchResult result = playMatch(first.factory(), second.factory(), match);
    progress.clear();

    for (const std::string& forfeit : result.forfeits)
        console.err << "connect4: " << forfeit << '\n';
    const std::array players{first.summary(result.first), second.summary(result.second)};
    console.out << (options.json ? json::match(result, players, match.seed) + '\n'
                                 : describe(result, players));
    return 0;
}

}  // namespace connect4
