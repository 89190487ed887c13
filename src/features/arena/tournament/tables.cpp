#include "features/arena/tournament/tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>
#include <vector>

#include "features/formats/csv.hpp"
#include "textui/json.hpp"
#include "textui/text.hpp"

namespace connect4::arena {
namespace {

constexpr std::size_t TABLE_WIDTH = 80;
constexpr int WIDEST_LABEL = 20;

/// The label in at most this many cells. A name keeps its start, and a command its end, since that
/// is where commands differ.
std::string shortened(const std::string& label, int width) {
    if (widthOf(label) <= width) return label;
    std::string_view rest = label;
    if (label.find(':') != std::string::npos) {
        while (widthOf(rest) > width - 3) takeCharacter(rest);
        return "..." + std::string(rest);
    }
    std::string start;
    for (int used = 0;;) {
        const char32_t character = takeCharacter(rest);
        used += widthOf(character);
        if (used > width - 3) return start + "...";
        appendCharacter(start, character);
    }
}

/// The heading, and then each player's number and name, all of one width.
std::vector<std::string> rowHeadings(const Standings& standings) {
    int width = widthOf("Player");
    for (const Standing& row : standings.rows) {
        width = std::clamp(widthOf(row.label), width, WIDEST_LABEL);
    }
    std::vector<std::string> headings{fmt::format("    {:{}}", "Player", width)};
    for (const Standing& row : standings.rows) {
        const std::string label = shortened(row.label, width);
        headings.push_back(
            fmt::format("{:3} {}{:{}}", headings.size(), label, "", width - widthOf(label)));
    }
    return headings;
}

std::string drawStandings(const Standings& standings) {
    const std::vector<std::string> headings = rowHeadings(standings);
    const bool hasLevels = std::ranges::any_of(
        standings.rows, [](const Standing& row) { return row.level.has_value(); });
    std::string text = headings[0] + "   Elo    95% interval Score    Won  Drawn   Lost" +
                       (hasLevels ? " Level\n" : "\n");
    std::string inFull;
    for (std::size_t i = 0; i < standings.rows.size(); ++i) {
        const Standing& row = standings.rows[i];
        text += fmt::format("{} {:+5}  {:+5} to {:+5} {:4}% {:6} {:6} {:6}{}\n", headings[i + 1],
                            std::lround(row.rating.elo), std::lround(row.rating.low()),
                            std::lround(row.rating.high()), percentScored(row.results),
                            row.results.wins, row.results.draws, row.results.losses,
                            row.level ? fmt::format("{:>6}", row.level->toString()) : "");
        if (widthOf(row.label) > WIDEST_LABEL)
            inFull += fmt::format("{:3} is {}\n", i + 1, row.label);
    }
    text += "\nThe ratings average 0.";
    if (hasLevels) text += " Level is the nearest of those that took part.";
    return text + '\n' + inFull;
}

std::string drawCrossTable(const Standings& standings) {
    constexpr std::size_t CELL = 4;
    const std::vector<Standing>& rows = standings.rows;
    const std::vector<std::string> headings = rowHeadings(standings);
    // In a gauntlet only one player has met everyone, and its column says it all.
    std::vector<std::size_t> columns;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const auto unmet = std::ranges::count(rows[i].against, 0, &WinsAndLosses::games);
        if (unmet == 1) columns.push_back(i);
    }
    const std::size_t mostAtOnce = (TABLE_WIDTH - headings[0].size()) / CELL;
    const std::size_t blocks = (columns.size() + mostAtOnce - 1) / mostAtOnce;
    std::string text = "Each row's score against each column, in percent:\n";
    for (std::size_t block = 0; block < blocks; ++block) {
        std::vector<std::string> lines = headings;
        for (std::size_t at = block * columns.size() / blocks;
             at < (block + 1) * columns.size() / blocks; ++at) {
            lines[0] += fmt::format("{:{}}", columns[at] + 1, CELL);
            for (std::size_t i = 0; i < rows.size(); ++i) {
                const WinsAndLosses& results = rows[i].against[columns[at]];
                lines[i + 1] += fmt::format(
                    "{:>{}}", results.games() == 0 ? "-" : std::to_string(percentScored(results)),
                    CELL);
            }
        }
        if (block > 0) text += '\n';
        for (const std::string& line : lines) text += line + '\n';
    }
    return text;
}

/// Those who played, the best first, and then those who could not.
std::vector<const Entrant*> entrantsByRank(const TournamentResult& result) {
    std::vector<const Entrant*> ranked;
    ranked.reserve(result.entrants.all.size());
    for (const Standing& row : result.standings.rows) {
        ranked.push_back(&*std::ranges::find(result.entrants.all, row.label, &Entrant::label));
    }
    for (const Entrant& entrant : result.entrants.all) {
        if (result.standings.find(entrant.label) == nullptr) ranked.push_back(&entrant);
    }
    return ranked;
}

constexpr std::array RESULT_COLUMNS{
    "games",   "wins",     "draws",         "losses",        "forfeits",    "score", "elo",
    "elo_low", "elo_high", "nearest_level", "forfeit_cause", "ms_per_move", "error"};

/// A spreadsheet would take a name such as 007, 3/4 or TRUE for something else, even in quotes.
std::string nameCell(const std::string& label) {
    const bool isWord = isLetter(label[0]) || static_cast<unsigned char>(label[0]) >= 0x80;
    return isWord && lowerCase(label) != "true" && lowerCase(label) != "false" ? label
                                                                               : '\'' + label;
}

/// One for each of RESULT_COLUMNS.
std::vector<std::string> resultCells(const Entrant& entrant, const Standing* row) {
    std::vector<std::string> cells(5, "0");
    if (row != nullptr) {
        const WinsAndLosses& results = row->results;
        const std::optional<double> time = row->millisecondsPerMove();
        cells = {std::to_string(results.games()),
                 std::to_string(results.wins),
                 std::to_string(results.draws),
                 std::to_string(results.losses),
                 std::to_string(row->forfeits),
                 fmt::format("{:.4f}", results.score()),
                 std::to_string(std::lround(row->rating.elo)),
                 std::to_string(std::lround(row->rating.low())),
                 std::to_string(std::lround(row->rating.high())),
                 row->level ? row->level->toString() : "",
                 row->forfeits > 0 ? row->forfeitsByCause().at(0).cause : "",
                 time ? fmt::format("{:.3f}", *time) : ""};
    }
    cells.resize(RESULT_COLUMNS.size());
    cells.back() = entrant.failure;
    return cells;
}

Json resultsAsJson(const std::string& name, const WinsAndLosses& results) {
    return {{"name", name},
            {"games", results.games()},
            {"wins", results.wins},
            {"draws", results.draws},
            {"losses", results.losses}};
}

void addRating(Json& object, const Standing& row, const Standings& standings) {
    const auto tenths = [](double elo) { return static_cast<double>(std::llround(10 * elo)) / 10; };
    object["forfeits"] = row.forfeits;
    object["score"] = row.results.score();
    object["elo"] = tenths(row.rating.elo);
    object["elo_interval"] = {tenths(row.rating.low()), tenths(row.rating.high())};
    if (row.level) object["level"] = row.level->toString();
    if (row.level && row.level->beyond == 0) object["nearest_level"] = row.level->number;
    for (std::size_t i = 0; i < row.against.size(); ++i) {
        if (row.against[i].games() == 0) continue;
        object["against"].push_back(resultsAsJson(standings.rows[i].label, row.against[i]));
    }
}

/// The standings of two, as the first player sees them.
struct MatchSummary {
    explicit MatchSummary(const TournamentResult& result)
        : players{result.standings.find(result.entrants.all.at(0).label),
                  result.standings.find(result.entrants.all.at(1).label)},
          results(players[0]->results),
          elo(players[0]->rating.elo - players[1]->rating.elo),
          // A clean sweep sets no bound on one side.
          low(results.score() == 0 ? -HUGE_VAL
                                   : players[0]->rating.low() - players[1]->rating.high()),
          high(results.score() == 1 ? HUGE_VAL
                                    : players[0]->rating.high() - players[1]->rating.low()) {}

    static double scoreAt(double difference) { return 1 / (1 + std::pow(10, -difference / 400)); }
    static double nodesPerMove(const Effort& effort) {
        return static_cast<double>(effort.nodes) /
               static_cast<double>(std::max<std::uint64_t>(effort.moves, 1));
    }

    std::array<const Standing*, 2> players;
    WinsAndLosses results;
    double elo;
    double low;
    double high;
};

}  // namespace

long percentScored(const WinsAndLosses& results) {
    const double score = results.score();
    return std::clamp(std::lround(100 * score), score > 0 ? 1L : 0L, score < 1 ? 99L : 100L);
}

std::string drawTournament(const TournamentResult& result) {
    std::string failures;
    for (const Entrant& entrant : result.entrants.all) {
        if (!entrant.failure.empty())
            failures += "  " + entrant.label + ": " + entrant.failure + '\n';
    }
    return drawStandings(result.standings) + '\n' + drawCrossTable(result.standings) +
           (failures.empty() ? "" : "\nThese could not start, and have no games:\n" + failures);
}

std::string describeForfeits(const Standings& standings) {
    constexpr std::size_t MAX_CAUSES = 3;
    std::string text;
    for (const Standing& row : standings.rows) {
        if (row.forfeits == 0) continue;
        text +=
            fmt::format("{} forfeited {} of {}:\n", shortened(row.label, PlayerSpec::LONGEST_NAME),
                        row.forfeits, counted(row.results.games(), "game"));
        std::vector<ForfeitGroup> groups = row.forfeitsByCause();
        groups.resize(std::min(groups.size(), MAX_CAUSES));
        int others = row.forfeits;
        for (const ForfeitGroup& group : groups) {
            text += fmt::format("  {}game {}: {}\n",
                                group.count == 1 ? "" : fmt::format("{} like ", group.count),
                                group.game, group.cause);
            others -= group.count;
        }
        if (others > 0) text += fmt::format("  and {} for other causes\n", others);
    }
    return text.empty() ? "" : '\n' + text;
}

std::string describeCaveats(const Standings& standings) {
    std::string text;
    for (const Standing& row : standings.rows) {
        const bool wonAll = row.results.wins == row.results.games();
        if (!wonAll && row.results.losses < row.results.games()) continue;
        text += fmt::format("{} {} every game, so its rating could be {} than its interval.\n",
                            shortened(row.label, PlayerSpec::LONGEST_NAME), wonAll ? "won" : "lost",
                            wonAll ? "higher" : "lower");
    }
    if (standings.repeats > 0) {
        text += fmt::format(
            "{} of the {} games repeated an earlier one move for move, and narrow no interval.\n",
            standings.repeats, standings.games);
    }
    return text.empty() ? "" : '\n' + text;
}

std::string tournamentAsCsv(const TournamentResult& result) {
    const Roster& roster = result.entrants.roster;
    std::vector<std::string> header = roster.columns;
    const auto placeOf = [&](const std::string& column) {
        return static_cast<std::size_t>(std::ranges::find(header, column, lowerCase) -
                                        header.begin());
    };
    const std::size_t name = placeOf("name");
    if (name == header.size()) header.emplace_back("name");
    const std::size_t ownColumns = header.size();
    for (std::string column : RESULT_COLUMNS) {
        while (placeOf(column) < header.size()) column.insert(0, "connect4_");
        header.push_back(column);
    }

    // With the roster's columns come its rows in their order, so that they can be pasted back.
    std::vector<const Entrant*> entrants = entrantsByRank(result);
    if (!roster.columns.empty()) {
        std::ranges::sort(entrants, {}, [&](const Entrant* entrant) {
            return std::pair(entrant->rosterRow.value_or(roster.rows.size()), entrant);
        });
    }
    std::string text = csvLine(header) + '\n';
    for (const Entrant* entrant : entrants) {
        std::vector<std::string> cells;
        if (entrant->rosterRow) cells = roster.rows[*entrant->rosterRow].cells;
        const bool rosterGivesName = name < cells.size();
        cells.resize(ownColumns);
        if (!rosterGivesName) cells[name] = nameCell(entrant->label);
        for (std::string& cell : resultCells(*entrant, result.standings.find(entrant->label))) {
            cells.push_back(std::move(cell));
        }
        text += csvLine(cells) + '\n';
    }
    return text;
}

std::string tournamentAsJson(const TournamentResult& result) {
    std::string lines;
    for (const Entrant* entrant : entrantsByRank(result)) {
        const Standing* row = result.standings.find(entrant->label);
        Json object =
            resultsAsJson(entrant->label, row != nullptr ? row->results : WinsAndLosses{});
        object["forfeits"] = 0;
        for (const char* key : {"score", "elo", "elo_interval", "nearest_level", "level"})
            object[key] = nullptr;
        object["against"] = Json::array();
        if (row != nullptr) addRating(object, *row, result.standings);
        if (!entrant->failure.empty()) object["error"] = entrant->failure;
        lines += toLine(object) + '\n';
    }
    return lines;
}

std::string drawMatch(const TournamentResult& result) {
    const MatchSummary match(result);
    const WinsAndLosses& results = match.results;
    std::string text = fmt::format(
        "{} against {}, {}\nWins {}, draws {}, losses {}\n"
        "Score {:.1f}% (95% interval {:.1f}% to {:.1f}%)\n"
        "Elo difference {:+} (95% interval {:+.0f} to {:+.0f})\n",
        match.players[0]->label, match.players[1]->label, counted(results.games(), "game"),
        results.wins, results.draws, results.losses, 100 * results.score(),
        100 * MatchSummary::scoreAt(match.low), 100 * MatchSummary::scoreAt(match.high),
        std::lround(match.elo), match.low, match.high);
    for (const Standing* player : match.players) {
        const Effort& effort = player->effort;
        const std::optional<double> time = player->millisecondsPerMove();
        if (!time) continue;
        text += fmt::format("{}: {:.3f} ms and {:.0f} nodes a move", player->label, *time,
                            MatchSummary::nodesPerMove(effort));
        if (effort.cutShort > 0) {
            text += fmt::format("; the time limit cut {} of its {} moves short", effort.cutShort,
                                effort.moves);
        }
        text += '\n';
    }
    return text;
}

std::string matchAsJson(const TournamentResult& result, std::uint64_t seed) {
    const MatchSummary match(result);
    Json object = resultsAsJson("", match.results);
    object.erase("name");
    object["seed"] = seed;
    object["score"] = match.results.score();
    object["score_interval"] = {MatchSummary::scoreAt(match.low),
                                MatchSummary::scoreAt(match.high)};
    object["elo"] = match.elo;
    object["elo_interval"] = {match.low, match.high};
    for (const Standing* player : match.players) {
        object["players"].push_back({{"name", player->label},
                                     {"ms_per_move", player->millisecondsPerMove().value_or(0)},
                                     {"nodes_per_move", MatchSummary::nodesPerMove(player->effort)},
                                     {"cut_short", player->effort.cutShort}});
    }
    return toLine(object) + '\n';
}

}  // namespace connect4::arena
