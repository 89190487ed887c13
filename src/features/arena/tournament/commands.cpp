// `match` and `tournament`: their flags, and what they print.

#include "features/arena/tournament/submissions.hpp"
#include "features/arena/tournament/tournament.hpp"
#include "features/formats/csv.hpp"
#include "player/match.hpp"
#include "textui/json.hpp"
#include "textui/storage/files.hpp"

namespace connect4::arena {
namespace {

/// The name comes last, so that it may be of any length.
std::string drawStandings(const TournamentResult& result) {
    std::string text = "       Elo    95% interval Score    Won  Drawn   Lost Level  Player\n";
    for (std::size_t i = 0; i < result.players(); ++i) {
        const Standing& row = result.standings[i];
        text += fmt::format("{:3}  {:+5}  {:+5} to {:+5} {:4}% {:6} {:6} {:6} {:>5}  {}\n", i + 1,
                            std::lround(row.rating.elo), std::lround(row.rating.low()),
                            std::lround(row.rating.high()), row.results.percent(), row.results.wins,
                            row.results.draws, row.results.losses, row.level, row.label);
    }
    return text + "\nThe ratings average 0. Level is the nearest of the levels that took part.\n";
}

/// In blocks that are at most 80 characters wide.
std::string drawCrossTable(const TournamentResult& result) {
    constexpr std::size_t COLUMNS_IN_A_BLOCK = 13;
    const std::size_t players = result.players();
    // In a gauntlet only one player has met everyone, and its column says it all.
    std::vector<std::vector<std::size_t>> blocks(1);
    for (std::size_t i = 0; i < players; ++i) {
        if (result.standings[i].against.size() + 1 < players) continue;
        if (blocks.back().size() == COLUMNS_IN_A_BLOCK) blocks.emplace_back();
        blocks.back().push_back(i);
    }
    std::string text = "\nEach row's score against each column, in percent:";
    for (const std::vector<std::size_t>& columns : blocks) {
        text += "\n    ";
        for (const std::size_t column : columns) text += fmt::format("{:4}", column + 1);
        for (std::size_t i = 0; i < players; ++i) {
            const Standing& row = result.standings[i];
            text += fmt::format("\n{:3} ", i + 1);
            for (const std::size_t column : columns) {
                const auto met = row.against.find(result.standings[column].place);
                text += column == i ? "   -" : fmt::format("{:4}", met->second.percent());
            }
            text += "  " + printable(row.label, 19);
        }
        text += '\n';
    }
    return text;
}

std::string describeForfeits(const TournamentResult& result) {
    constexpr std::size_t MAX_CAUSES = 3;
    std::string text;
    for (const Standing& row : result.standings) {
        if (row.forfeits == 0) continue;
        text += fmt::format("{} forfeited {} of {}:\n", row.label, row.forfeits,
                            counted(row.results.games(), "game"));
        int others = row.forfeits;
        for (std::size_t i = 0; i < std::min(row.forfeitGroups.size(), MAX_CAUSES); ++i) {
            const ForfeitGroup& group = row.forfeitGroups[i];
            const std::string like = group.count == 1 ? "" : fmt::format("{} like ", group.count);
            text += fmt::format("  {}game {}: {}\n", like, group.game, group.cause);
            others -= group.count;
        }
        if (others > 0) text += fmt::format("  and {} for other causes\n", others);
    }
    return text.empty() ? "" : '\n' + text;
}

/// What the ratings cannot tell.
std::string describeCaveats(const TournamentResult& result) {
    std::string text;
    for (const Standing& row : result.standings) {
        const bool wonAll = row.results.wins == row.results.games();
        if (!row.hasPlayed() || (!wonAll && row.results.losses < row.results.games())) continue;
        text += fmt::format("{} {} every game, so its rating could be {} than its interval.\n",
                            row.label, wonAll ? "won" : "lost", wonAll ? "higher" : "lower");
    }
    if (result.repeats > 0) {
        text += fmt::format(
            "{} of the {} games repeated an earlier one move for move, and narrow no interval.\n",
            result.repeats, result.gameCount);
    }
    return text.empty() ? "" : '\n' + text;
}

std::string describeTournament(const TournamentSettings& settings, const TournamentResult& result) {
    std::string text =
        fmt::format("{} of {} players, {}: {} a pair, {} in all,\n{}, seed {}\n\n",
                    settings.gauntlet ? "Gauntlet" : "Round robin", result.players(),
                    result.options.rules().describe(), counted(settings.games, "game"),
                    result.gameCount, result.origin, settings.seed.value_or(1));
    text += drawStandings(result) + drawCrossTable(result);
    for (const Standing& row : result.standings) {
        if (!row.hasPlayed()) text += '\n' + row.label + " could not start: " + row.failure + '\n';
    }
    text += describeForfeits(result) + describeCaveats(result);
    if (settings.save.empty()) return text;
    return text + "\nWhy a player lost: connect4 review " + shellPath(settings.save) +
           " --player NAME\n";
}

/// A spreadsheet would take a name such as 007, 3/4 or TRUE for something else, even in quotes.
std::string nameCell(const std::string& label) {
    const bool isWord = isLetter(label[0]) || static_cast<unsigned char>(label[0]) >= 0x80;
    const bool isTruth = lowerCase(label) == "true" || lowerCase(label) == "false";
    return isWord && !isTruth ? label : '\'' + label;
}

/// The gradebook's own columns, each with this entrant's cell.
std::vector<std::pair<std::string, std::string>> resultCells(const Standing& row) {
    const auto elo = [&](double value) {
        return row.hasPlayed() ? std::to_string(std::lround(value)) : "";
    };
    const bool isTimed = row.effort.moves > 0;
    return {{"games", std::to_string(row.results.games())},
            {"wins", std::to_string(row.results.wins)},
            {"draws", std::to_string(row.results.draws)},
            {"losses", std::to_string(row.results.losses)},
            {"forfeits", std::to_string(row.forfeits)},
            {"score", row.hasPlayed() ? fmt::format("{:.4f}", row.results.score()) : ""},
            {"elo", elo(row.rating.elo)},
            {"elo_low", elo(row.rating.low())},
            {"elo_high", elo(row.rating.high())},
            {"nearest_level", row.level},
            {"forfeit_cause", row.forfeits > 0 ? row.forfeitGroups.at(0).cause : ""},
            {"ms_per_move", isTimed ? fmt::format("{:.3f}", row.millisecondsPerMove()) : ""},
            {"error", row.failure}};
}

std::string tournamentAsCsv(const TournamentResult& result) {
    std::vector<std::string> header = result.rosterColumns;
    const auto has = [&](const std::string& column) {
        return std::ranges::count(header, column, lowerCase) > 0;
    };
    if (!has("name")) header.emplace_back("name");
    const std::size_t name = std::ranges::find(header, "name", lowerCase) - header.begin();
    const std::size_t firstResult = header.size();
    for (auto [column, cell] : resultCells({})) {
        while (has(column)) column.insert(0, "connect4_");
        header.push_back(column);
    }

    // With the roster's columns come its rows in their order, so that they can be pasted back.
    std::multimap<std::size_t, std::string> lines;
    for (const Standing& row : result.standings) {
        std::vector<std::string> cells = row.cells;
        cells.resize(firstResult);
        if (name >= row.cells.size()) cells[name] = nameCell(row.label);
        for (const auto& [column, cell] : resultCells(row)) cells.push_back(cell);
        lines.emplace(row.cells.empty() ? SIZE_MAX : row.line, csvLine(cells));
    }
    std::string text = csvLine(header) + '\n';
    for (const auto& [number, line] : lines) text += line + '\n';
    return text;
}

Json withResults(Json object, const WinsAndLosses& results) {
    object["games"] = results.games();
    object["wins"] = results.wins;
    object["draws"] = results.draws;
    object["losses"] = results.losses;
    return object;
}

Json entrantAsJson(const Standing& row, const TournamentResult& result) {
    const auto tenths = [](double elo) { return static_cast<double>(std::llround(10 * elo)) / 10; };
    const auto ifPlayed = [&](const Json& value) { return row.hasPlayed() ? value : Json(); };
    Json object = withResults({{"name", row.label}}, row.results);
    object["forfeits"] = row.forfeits;
    object["score"] = row.hasPlayed() ? Json(row.results.score()) : Json();
    object["elo"] = ifPlayed(tenths(row.rating.elo));
    object["elo_interval"] = ifPlayed({tenths(row.rating.low()), tenths(row.rating.high())});
    object["nearest_level"] = orNull(parseInteger<int>(row.level));
    object["level"] = row.level.empty() ? Json() : Json(row.level);
    object["against"] = Json::array();
    for (const Standing& other : result.standings) {
        if (!row.against.contains(other.place)) continue;
        object["against"].push_back(
            withResults({{"name", other.label}}, row.against.at(other.place)));
    }
    if (!row.failure.empty()) object["error"] = row.failure;
    return object;
}

int tournamentCommand(const TournamentSettings& settings, const Options& options,
                      const Console& console) {
    // A folder that cannot be made should fail before the games.
    if (!settings.reports.empty()) createFolder(settings.reports);
    const TournamentResult result = playTournament(settings, options, console);
    const bool wasPlayed = result.gameCount > 0;
    if (!wasPlayed) note(console, "no game was played, as too few of the players can start");
    if (options.json || settings.csv)
        console.err << describeForfeits(result) << describeCaveats(result);
    if (settings.csv) {
        console.out << tournamentAsCsv(result);
    } else if (options.json) {
        for (const Standing& row : result.standings)
            console.out << toLine(entrantAsJson(row, result)) << '\n';
    } else if (wasPlayed) {
        console.out << describeTournament(settings, result);
    }
    console.out.flush();
    if (!settings.reports.empty()) writeReports(settings.reports, result, console);
    return wasPlayed ? 0 : EXIT_BAD_DATA;
}

/// Prints the results as the first player sees them.
int matchCommand(const TournamentSettings& settings, const Options& options,
                 const Console& console) {
    const TournamentResult result = playTournament(settings, options, console);
    if (result.gameCount == 0) return EXIT_BAD_DATA;
    const Standing& first = result.at(0);
    const Standing& second = result.at(1);
    const WinsAndLosses& results = first.results;
    const double elo = first.rating.elo - second.rating.elo;
    // A clean sweep sets no bound on one side.
    const double low = results.score() == 0 ? -HUGE_VAL : first.rating.low() - second.rating.high();
    const double high = results.score() == 1 ? HUGE_VAL : first.rating.high() - second.rating.low();
    const auto scoreAt = [](double gap) { return 1 / (1 + std::pow(10, -gap / 400)); };

    Json object = withResults({}, results);
    object["seed"] = settings.seed.value_or(1);
    object["score"] = results.score();
    object["score_interval"] = {scoreAt(low), scoreAt(high)};
    object["elo"] = elo;
    object["elo_interval"] = {low, high};
    std::string text = fmt::format(
        "{} against {}, {}\nWins {}, draws {}, losses {}\n"
        "Score {:.1f}% (95% interval {:.1f}% to {:.1f}%)\n"
        "Elo difference {:+} (95% interval {:+.0f} to {:+.0f})\n",
        first.label, second.label, counted(results.games(), "game"), results.wins, results.draws,
        results.losses, 100 * results.score(), 100 * scoreAt(low), 100 * scoreAt(high),
        std::lround(elo), low, high);
    for (const Standing& player : {first, second}) {
        const Effort& effort = player.effort;
        const double nodes = player.perMove(static_cast<double>(effort.nodes));
        object["players"].push_back({{"name", player.label},
                                     {"ms_per_move", player.millisecondsPerMove()},
                                     {"nodes_per_move", nodes},
                                     {"cut_short", effort.cutShort}});
        if (effort.moves == 0) continue;
        const std::string cut = fmt::format("; the time limit cut {} of its {} moves short",
                                            effort.cutShort, effort.moves);
        text += fmt::format("{}: {:.3f} ms and {:.0f} nodes a move{}\n", player.label,
                            player.millisecondsPerMove(), nodes, effort.cutShort > 0 ? cut : "");
    }
    console.out << (options.json ? toLine(object) + '\n' : text);
    console.err << describeForfeits(result);
    return 0;
}

void declareSharedFlags(const Flags& command, TournamentSettings& settings,
                        const std::string& usualOpenings) {
    command.number("--games", settings.games, 1, MAX_GAMES,
                   fmt::format("How many games each pair plays (default {})", settings.games));
    command.text("--openings", "OPENINGS", settings.openings,
                 "balanced, start or a file (default: " + usualOpenings + ')');
    command.text("--save", "FILE", settings.save,
                 "Keep the games here; the same command plays only what is missing");
    command.seed(settings.seed);
    settings.declare(command);
}

}  // namespace

void addMatch(const Flags& program) {
    auto& settings = program.storage<TournamentSettings>();
    settings.games = MatchOptions{}.games;
    const auto run = std::bind_front(matchCommand, std::cref(settings));
    const Flags match =
        program.command("match", "Play two computer players against each other", run)
            .withUsualFlags();
    match.words("players", settings.arguments, "Two submissions, or of " + listPlayerKinds())
        .count(2, 2)
        .required();
    declareSharedFlags(match, settings, "four random moves");
    match.json();
}

void addTournament(const Flags& program) {
    auto& settings = program.storage<TournamentSettings>();
    settings.games = 20;
    settings.isMatch = false;
    const auto run = std::bind_front(tournamentCommand, std::cref(settings));
    const Flags tournament =
        program.command("tournament", "Rank computer players by games among them all", run)
            .withUsualFlags();
    tournament.reword("--hash", "Size of the solver's table (default 32)");
    tournament.words("players", settings.arguments,
                     "A folder of submissions, and any of " + listPlayerKinds());
    tournament.text("--roster", "FILE", settings.roster,
                    "More players, or the class list for a folder of submissions");
    tournament.toggle("--gauntlet", settings.gauntlet, "Only the first player against each other");
    tournament.text("--reports", "FOLDER", settings.reports, "Write a page for each student here");
    declareSharedFlags(tournament, settings, "balanced");
    tournament.toggle("--csv", settings.csv, "A gradebook for a spreadsheet")
        .excludes({tournament.json()})
        .group("Display");
}

}  // namespace connect4::arena
