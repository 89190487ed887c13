#include <array>

#include "textui/commands/commands.hpp"
#include "textui/commands/json.hpp"
#include "textui/view/plain/progress_line.hpp"

namespace connect4 {
namespace {

int matchCommand(const Options& options, const Console& console) {
    const std::array specs{options.computerSpec(options.arguments.at(0)),
                           options.computerSpec(options.arguments.at(1))};
    ProgressLine progress(console, ProgressLine::InLogs::NOW_AND_THEN);
    MatchOptions match{options.games, options.seed.value_or(1), options.rules()};
    match.threads = options.threadCount();
    match.onProgress = [&](const MatchResult& soFar) {
        progress.updateCount("games", soFar.games(), options.games);
    };
    const MatchReport report = reportOnMatch(specs, Engine(options.engineOptions()),
                                             options.limits(), options.bots, match);
    progress.clear();

    for (const std::string& forfeit : report.result.forfeits) {
        console.err << "connect4: " << forfeit << '\n';
    }
    console.out << (options.json ? json::match(report, match.seed) : report.toText()) << '\n';
    return 0;
}

}  // namespace

void addMatch(const Flags& program) {
    Options& options = program.options;
    const Flags match =
        program.command("match", "Play two computer players against each other", matchCommand)
            .withUsualFlags();
    match.words("players", options.arguments, "Two of " + COMPUTER_PLAYERS).count(2, 2).required();
    match.number("--games", options.games, 1, 100000000, "How many games (default 100)");
    match.seed();
    match.json();
    match.bots();
}

}  // namespace connect4
