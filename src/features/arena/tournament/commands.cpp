#include "features/arena/commands.hpp"

#include <fmt/format.h>

#include <string>

#include "features/arena/tournament/reports.hpp"
#include "features/arena/tournament/submissions.hpp"
#include "features/arena/tournament/tables.hpp"
#include "player/match.hpp"
#include "textui/storage/files.hpp"

namespace connect4::arena {
namespace {

struct CommandSettings : TournamentSettings {
    bool csv = false;
    std::string reports{};
};

TournamentResult play(CommandSettings settings, const Options& options, const Console& console) {
    for (const std::string& path : {settings.save, settings.reports, settings.entrants.roster}) {
        if (!path.empty()) settings.entrants.privatePaths.emplace_back(path);
    }
    settings.keepsGames = !settings.reports.empty();
    return playTournament(settings, options, console);
}

int matchCommand(const CommandSettings& settings, const Options& options, const Console& console) {
    const TournamentResult result = play(settings, options, console);
    if (result.standings.rows.empty()) return EXIT_BAD_DATA;
    console.out << (options.json ? matchAsJson(result, settings.seed.value_or(1))
                                 : drawMatch(result));
    console.err << describeForfeits(result.standings);
    return 0;
}

std::string describeTournament(const CommandSettings& settings, const TournamentResult& result) {
    const Standings& standings = result.standings;
    std::string text =
        fmt::format("{} of {} players, {}: {} a pair, {} in all,\n{}, seed {}\n\n",
                    settings.gauntlet ? "Gauntlet" : "Round robin", standings.rows.size(),
                    result.options.rules().describe(), counted(settings.games, "game"),
                    standings.games, result.origin, settings.seed.value_or(1));
    text += drawTournament(result) + describeForfeits(standings) + describeCaveats(standings);
    if (settings.save.empty()) return text;
    const std::string file = (settings.save.starts_with('-') ? "./" : "") +
                             printable(settings.save, settings.save.size());
    return text + "\nWhy a player lost: connect4 review " + shellWord(file) + " --player NAME\n";
}

int tournamentCommand(const CommandSettings& settings, const Options& options,
                      const Console& console) {
    if (!settings.reports.empty())
        createFolder(settings.reports);  // so that it fails before the games
    const TournamentResult result = play(settings, options, console);
    const bool wasPlayed = !result.standings.rows.empty();
    if (!wasPlayed)
        console.err << "connect4: no game was played, as too few of the players can start\n";
    if (options.json || settings.csv) {
        console.err << describeForfeits(result.standings) << describeCaveats(result.standings);
        console.out << (settings.csv ? tournamentAsCsv(result) : tournamentAsJson(result));
    } else if (wasPlayed) {
        console.out << describeTournament(settings, result);
    }
    console.out.flush();
    if (!settings.reports.empty()) writeReports(settings.reports, result, console);
    return wasPlayed ? 0 : EXIT_BAD_DATA;
}

void declareSharedFlags(const Flags& command, CommandSettings& settings,
                        const std::string& usualOpenings) {
    command.number("--games", settings.games, 1, MAX_GAMES,
                   fmt::format("How many games each pair plays (default {})", settings.games));
    command.text("--openings", "OPENINGS", settings.openings,
                 "balanced, start or a file (default: " + usualOpenings + ')');
    command.text("--save", "FILE", settings.save,
                 "Keep the games here; the same command plays only what is missing");
    command.seed(settings.seed);
    declareProtocols(command, settings.entrants.protocols);
    command.players();
}

}  // namespace

void addMatch(const Flags& program) {
    auto& settings = program.storage<CommandSettings>();
    settings.games = MatchOptions{}.games;
    settings.isMatch = true;
    const auto run = [&settings](const Options& options, const Console& console) {
        return matchCommand(settings, options, console);
    };
    const Flags match =
        program.command("match", "Play two computer players against each other", run)
            .withUsualFlags();
    match
        .words("players", settings.entrants.arguments,
               "Two submissions, or of " + listPlayerKinds())
        .count(2, 2)
        .required();
    declareSharedFlags(match, settings, "four random moves");
    match.json();
}

void addTournament(const Flags& program) {
    auto& settings = program.storage<CommandSettings>();
    settings.games = 20;
    settings.entrants.foldersAreClasses = true;
    const auto run = [&settings](const Options& options, const Console& console) {
        return tournamentCommand(settings, options, console);
    };
    const Flags tournament =
        program.command("tournament", "Rank computer players by games among them all", run)
            .withUsualFlags();
    tournament.reword("--hash", "Size of the solver's table (default 32)");
    tournament.words("players", settings.entrants.arguments,
                     "A folder of submissions, and any of " + listPlayerKinds());
    tournament.text("--roster", "FILE", settings.entrants.roster,
                    "More players, or the class list for a folder of submissions");
    tournament.toggle("--gauntlet", settings.gauntlet, "Only the first player against each other");
    tournament.text("--reports", "FOLDER", settings.reports, "Write a page for each student here");
    declareSharedFlags(tournament, settings, "balanced");
    tournament.toggle("--csv", settings.csv, "A gradebook for a spreadsheet")
        .excludes({tournament.json()})
        .group("Display");
}

}  // namespace connect4::arena
