#include <fmt/format.h>

#include <memory>
#include <set>

#include "textui/command_line.hpp"
#include "features/arena/tournament/contest.hpp"
#include "textui/json.hpp"
#include "textui/storage/fields.hpp"
#include "features/arena/tournament/roster.hpp"
#include "textui/phrases.hpp"
#include "features/arena/tournament/standings_tables.hpp"

namespace connect4 {
namespace {

constexpr int MAX_TOURNAMENT_GAMES = 5'000'000;
/// Enough for the levels, and small beside the memory of a class's programs.
constexpr std::size_t TOURNAMENT_HASH = 32;

struct TournamentSettings {
    ContestSettings contest{.games = 20, .openings = "balanced"};
    std::string roster;
    bool csv = false;
};

/// Those of the command line come first, so that one of them can run a gauntlet of the roster.
std::vector<PlayerSpec> entrantsOf(const TournamentSettings& settings, const Options& options) {
    const Rules rules = options.rules();
    std::vector<PlayerSpec> players;
    fromArguments([&] {
        for (const std::string& text : options.arguments) {
            players.push_back(parseEntrant(text, rules));
        }
    });
    if (!settings.roster.empty()) {
        const auto read = [&](std::istream& in) { return readRoster(in, rules); };
        for (const PlayerSpec& player : readStream(settings.roster, read))
            players.push_back(player);
    }
    if (players.size() < 2 || players.size() > MAX_ENTRANTS) {
        throw UsageError(
            fmt::format("a tournament takes 2 to {} players, as arguments or with --roster, not {}",
                        MAX_ENTRANTS, players.size()));
    }
    // Numbering these would leave a teacher to guess whose mark is whose.
    std::set<std::string> names;
    for (const PlayerSpec& player : players) {
        if (player.name.empty() || names.insert(player.name).second) continue;
        throw UsageError(inQuotes(player.name) + " is the name of two players; give each its own");
    }
    return players;
}

int tournamentCommand(const TournamentSettings& settings, const Options& options,
                      const Console& console) {
    const std::vector<PlayerSpec> players = entrantsOf(settings, options);
    const bool gauntlet = settings.contest.gauntlet;
    const std::size_t games = pairingsOf(players.size(), gauntlet).size() * settings.contest.games;
    if (games > MAX_TOURNAMENT_GAMES) {
        throw UsageError(fmt::format("that makes {} games, and a tournament has at most {}", games,
                                     MAX_TOURNAMENT_GAMES));
    }
    EngineOptions engine = options.engineOptions();
    engine.hashMegabytes = options.hash.value_or(TOURNAMENT_HASH);

    const Contest contest(players, settings.contest, options, console);
    TournamentScore score(players, contest.schedule());
    contest.play(engine, [&](const ScheduledGame& game) { score.add(game); });
    const Standings standings = score.standings();

    if (options.json || settings.csv) {
        console.err << describeCaveats(standings);
        console.out << (settings.csv ? standingsAsCsv(standings) : json::standings(standings));
        return 0;
    }
    console.out << fmt::format("{} of {} players, {}: {} a pair, {} in all,\n{}, seed {}\n\n",
                               gauntlet ? "Gauntlet" : "Round robin", players.size(),
                               contest.schedule().rules.describe(),
                               counted(settings.contest.games, "game"), games, contest.origin(),
                               contest.schedule().seed)
                << drawStandings(standings) << '\n'
                << drawCrossTable(standings) << describeCaveats(standings);
    if (!settings.contest.save.empty()) {
        console.out << fmt::format("\nWhy a player lost: {} --player NAME\n",
                                   reviewCommandFor(settings.contest.save));
    }
    return 0;
}

}  // namespace

void addTournament(const Flags& program) {
    const auto settings = std::make_shared<TournamentSettings>();
    const Flags tournament =
        program
            .command("tournament", "Rank computer players by games among them all",
                     [settings](const Options& options, const Console& console) {
                         return tournamentCommand(*settings, options, console);
                     })
            .withUsualFlags();
    tournament.reword("--hash", "Size of the solver's table (default 32)");
    tournament.words("players", program.options.arguments, "Any of " + COMPUTER_PLAYERS);
    tournament.text("--roster", "FILE", settings->roster, "More players, one a line");
    tournament.number("--games", settings->contest.games, 1, MAX_TOURNAMENT_GAMES,
                      "How many games each pair plays (default 20)");
    tournament.toggle("--gauntlet", settings->contest.gauntlet,
                      "Only the first player against each other");
    settings->contest.declare(tournament, "balanced");
    const Flag asJson = tournament.json();
    tournament.toggle("--csv", settings->csv, "The standings for a spreadsheet")
        .excludes({asJson})
        .group("Display");
    tournament.bots();
}

}  // namespace connect4
