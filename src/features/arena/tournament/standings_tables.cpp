#include "features/arena/tournament/standings_tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "textui/storage/line_reader.hpp"
#include "textui/text.hpp"
#include "textui/phrases.hpp"

namespace connect4 {
namespace {

constexpr std::size_t TABLE_WIDTH = 80;
constexpr std::size_t WIDEST_LABEL = 20;

std::size_t charactersIn(std::string_view text) {
    std::size_t count = 0;
    for (; !text.empty(); ++count) takeCharacter(text);
    return count;
}

/// The heading, and then each player's number and name, all of one width.
std::vector<std::string> rowHeadings(const Standings& standings) {
    std::size_t width = charactersIn("Player");
    for (const Standing& row : standings.rows) {
        width = std::clamp(charactersIn(row.label), width, WIDEST_LABEL);
    }
    std::vector<std::string> headings{fmt::format("    {:{}}", "Player", width)};
    for (const Standing& row : standings.rows) {
        headings.push_back(
            fmt::format("{:3} {:{}}", headings.size(), shortenedLabel(row.label, width), width));
    }
    return headings;
}

/// Only a clean sweep shows as 0 or 100.
long percentScored(const WinsAndLosses& results) {
    const double score = results.score();
    return std::clamp(std::lround(100 * score), score > 0 ? 1L : 0L, score < 1 ? 99L : 100L);
}

std::string levelCell(const std::optional<NearestLevel>& level) {
    if (!level) return "";
    const char* sign = level->beyond > 0 ? ">" : "<";
    return fmt::format("{:>6}", (level->beyond == 0 ? "" : sign) + std::to_string(level->number));
}

/// A spreadsheet takes a cell for a formula, a number, a date or a truth value even in quotes,
/// unless it starts with an apostrophe.
std::string csvText(const std::string& text) {
    const std::string lower = lowerCase(text);
    const char first = plainText(text).c_str()[0];
    const bool isWord = isLetter(first) || static_cast<unsigned char>(first) >= 0x80;
    std::string cell = isWord && lower != "true" && lower != "false" ? "\"" : "\"'";
    for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
    return cell + '"';
}

std::string describeSweeps(const Standings& standings) {
    std::string text;
    for (const Standing& row : standings.rows) {
        const bool wonAll = row.results.wins == row.results.games();
        if (!wonAll && row.results.losses < row.results.games()) continue;
        text += fmt::format("{} {} every game, so its rating could be {} than its interval.\n",
                            shortenedLabel(row.label, PlayerSpec::LONGEST_NAME),
                            wonAll ? "won" : "lost", wonAll ? "higher" : "lower");
    }
    return text;
}

}  // namespace

std::string shortenedLabel(const std::string& label, std::size_t most) {
    if (charactersIn(label) <= most) return label;
    if (label.find(':') == std::string::npos) return printable(label, most - 3);
    std::string_view end = label;
    for (std::size_t left = charactersIn(label); left > most - 3; --left) takeCharacter(end);
    return "..." + std::string(end);
}

std::string drawStandings(const Standings& standings) {
    const std::vector<std::string> headings = rowHeadings(standings);
    const bool hasLevels = std::ranges::any_of(
        standings.rows, [](const Standing& row) { return row.nearestLevel.has_value(); });
    std::string text = headings[0] + "   Elo    95% interval Score    Won  Drawn   Lost" +
                       (hasLevels ? " Level\n" : "\n");
    std::string inFull;
    for (std::size_t i = 0; i < standings.rows.size(); ++i) {
        const Standing& row = standings.rows[i];
        text += fmt::format("{} {:+5}  {:+5} to {:+5} {:4}% {:6} {:6} {:6}{}\n", headings[i + 1],
                            std::lround(row.rating.elo), std::lround(row.rating.low()),
                            std::lround(row.rating.high()), percentScored(row.results),
                            row.results.wins, row.results.draws, row.results.losses,
                            levelCell(row.nearestLevel));
        if (charactersIn(row.label) > WIDEST_LABEL) {
            inFull += fmt::format("{:3} is {}\n", i + 1, row.label);
        }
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

std::string describeForfeits(const PlayerResults& results) {
    constexpr std::size_t MAX_CAUSES = 3;
    std::vector<ForfeitGroup> groups = results.forfeitGroups();
    groups.resize(std::min(groups.size(), MAX_CAUSES));
    std::string text;
    int others = results.forfeits();
    for (const ForfeitGroup& group : groups) {
        text += fmt::format("  {}game {}: {}\n",
                            group.count == 1 ? "" : fmt::format("{} like ", group.count),
                            group.game + 1, group.cause);
        others -= group.count;
    }
    return others == 0 ? text : text + fmt::format("  and {} for other causes\n", others);
}

std::string describeCaveats(const Standings& standings) {
    std::string forfeits;
    for (const Standing& row : standings.rows) {
        if (row.results.forfeits() == 0) continue;
        forfeits +=
            fmt::format("{} forfeited {} of {}:\n{}",
                        shortenedLabel(row.label, PlayerSpec::LONGEST_NAME), row.results.forfeits(),
                        counted(row.results.games(), "game"), describeForfeits(row.results));
    }
    std::string doubts = describeSweeps(standings);
    if (standings.repeats > 0) {
        doubts += fmt::format(
            "{} of the {} games repeated an earlier one move for move, and narrow no interval.\n",
            standings.repeats, standings.games);
    }
    return (forfeits.empty() ? "" : '\n' + forfeits) + (doubts.empty() ? "" : '\n' + doubts);
}

std::string standingsAsCsv(const Standings& standings) {
    std::string text =
        "name,games,wins,draws,losses,forfeits,score,elo,elo_low,elo_high,nearest_level\n";
    for (const Standing& row : standings.rows) {
        const PlayerResults& results = row.results;
        text += fmt::format("{},{},{},{},{},{},{:.4f},{},{},{},{}\n", csvText(row.label),
                            results.games(), results.wins, results.draws, results.losses,
                            results.forfeits(), results.score(), std::lround(row.rating.elo),
                            std::lround(row.rating.low()), std::lround(row.rating.high()),
                            row.nearestLevel ? std::to_string(row.nearestLevel->number) : "");
    }
    return text;
}

std::string reviewCommandFor(const std::string& file) {
    const std::string name = (file.starts_with('-') ? "./" : "") + printable(file, file.size());
    const bool isPlain = std::ranges::all_of(name, [](char c) {
        return isLetter(c) || isDigit(c) || std::string_view("./_-").find(c) != std::string::npos;
    });
    if (isPlain) return "connect4 review " + name;
    std::string quoted;
    for (const char c : name) quoted += c == '\'' ? "'\\''" : std::string{c};
    return "connect4 review '" + quoted + '\'';
}

}  // namespace connect4
