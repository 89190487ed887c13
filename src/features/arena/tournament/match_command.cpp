#include <memory>

#include "textui/command_line.hpp"
#include "features/arena/tournament/contest.hpp"
#include "textui/json.hpp"

namespace connect4 {
namespace {

int matchCommand(const ContestSettings& settings, const Options& options, const Console& console) {
    const std::vector specs{options.computerSpec(options.arguments.at(0)),
                            options.computerSpec(options.arguments.at(1))};
    const EngineOptions engine = options.engineOptions();
    const Contest contest(specs, settings, options, console);
    MatchScore score;
    contest.play(engine, [&](const ScheduledGame& game) { score.add(game); });

    const MatchReport report = MatchReport::of(score, specs[0], specs[1]);
    for (const std::string& forfeit : report.result.forfeits) {
        console.err << "connect4: " << forfeit << '\n';
    }
    // Random openings seldom repeat, and the released match says nothing of it.
    if (const std::size_t openings = contest.schedule().openings.size();
        openings > 0 && openings < contest.schedule().openingsAPair()) {
        console.err << "connect4: openings repeat, so the interval is too narrow if the players "
                       "repeat their games; `tournament` allows for that\n";
    }
    console.out << (options.json ? json::match(report, contest.schedule().seed) : report.toText())
                << '\n';
    return 0;
}

}  // namespace

void addMatch(const Flags& program) {
    const auto settings = std::make_shared<ContestSettings>(ContestSettings{MatchOptions{}.games});
    const Flags match = program
                            .command("match", "Play two computer players against each other",
                                     [settings](const Options& options, const Console& console) {
                                         return matchCommand(*settings, options, console);
                                     })
                            .withUsualFlags();
    match.words("players", program.options.arguments, "Two of " + COMPUTER_PLAYERS)
        .count(2, 2)
        .required();
    match.number("--games", settings->games, 1, 100000000, "How many games (default 100)");
    settings->declare(match, "four random moves");
    match.json();
    match.bots();
}

}  // namespace connect4
