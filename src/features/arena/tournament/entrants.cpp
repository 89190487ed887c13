#include "features/arena/tournament/entrants.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <set>
#include <system_error>
#include <utility>

#include "features/arena/bots/bots.hpp"
#include "features/arena/commands.hpp"
#include "features/arena/tournament/submissions.hpp"
#include "textui/storage/fields.hpp"
#include "textui/text.hpp"

namespace connect4::arena {
namespace {

namespace fs = std::filesystem;

/// The text as a player's name.
std::string asName(std::string_view text) {
    const std::string whole = printable(trimmed(text), PlayerSpec::LONGEST_NAME);
    if (whole.empty()) return "unnamed";
    return whole == trimmed(text) ? whole : printable(trimmed(text), PlayerSpec::LONGEST_NAME - 3);
}

Entrant entrantFor(const fs::path& submission) {
    return {.player = {.name = asName(nameOfSubmission(submission))}, .submission = submission};
}

void addArgument(const std::string& text, const EntrantSettings& settings, const Rules& rules,
                 std::vector<Entrant>& entrants) {
    std::error_code unknown;
    try {
        entrants.push_back({parseEntrant(text, rules)});
        return;
    } catch (const BadInput& error) {
        const bool isPath = text.find('/') < text.find(':');
        if (!fs::exists(text, unknown)) {
            throw UsageError(isPath ? "there is no file or folder " + shown(text) : error.what());
        }
    }
    hideFromBots(text);
    if (settings.isMatch || !fs::is_directory(text)) {
        entrants.push_back(entrantFor(text));
        return;
    }
    for (const fs::path& path : submissionsIn(text)) {
        const auto is = [&](const std::string& own) { return fs::equivalent(path, own, unknown); };
        if (!is(settings.roster) && !is(settings.save) && !is(settings.reports))
            entrants.push_back(entrantFor(path));
    }
}

/// What "Ann Lee", "ann_lee" and "ann.lee@example.org" have in common.
std::string nameKey(std::string_view text) {
    std::string key = lowerCase(plainText(text.substr(0, text.find('@'))));
    std::erase_if(key,
                  [](char c) { return std::string_view(" _-.,'").find(c) != std::string::npos; });
    return key;
}

/// The row that has a cell with the submission's name or, failing that, with the name up to its
/// first underscore, after which a school's download adds numbers.
std::optional<std::size_t> rowOfSubmission(const Entrant& entrant, const Roster& roster) {
    const std::string name = nameOfSubmission(entrant.submission);
    for (const std::string& key : {nameKey(name), nameKey(entrant.submission.filename().string()),
                                   nameKey(name.substr(0, name.find('_')))}) {
        std::vector<std::size_t> found;
        for (std::size_t i = 0; i < roster.rows.size() && !key.empty(); ++i) {
            const Roster::Row& row = roster.rows[i];
            const bool isNamed = row.player && nameKey(row.player->name) == key;
            if (isNamed || std::ranges::count(row.cells, key, nameKey) > 0) found.push_back(i);
        }
        if (found.size() == 1) return found[0];
        if (found.empty()) continue;
        throw BadInput(fmt::format("{} fits both line {} and line {} of the roster; rename it",
                                   shown(entrant.submission), roster.rows[found[0]].line,
                                   roster.rows[found[1]].line));
    }
    return std::nullopt;
}

/// Gives each submission its row. A row with a player of its own says how to run that student's
/// program, and so takes the submission's place.
void addRoster(const Roster& roster, std::vector<Entrant>& entrants, const Console& console) {
    std::map<std::size_t, fs::path> submissionOf;
    for (Entrant& entrant : entrants) {
        if (entrant.submission.empty()) continue;
        entrant.rosterRow = rowOfSubmission(entrant, roster);
        if (!entrant.rosterRow) {
            if (!roster.columns.empty())
                note(console, shown(entrant.submission) + " fits no row of the roster");
        } else if (!submissionOf.emplace(*entrant.rosterRow, entrant.submission).second) {
            throw BadInput(fmt::format("{} and {} both fit line {} of the roster; keep one",
                                       shown(submissionOf[*entrant.rosterRow]),
                                       shown(entrant.submission),
                                       roster.rows[*entrant.rosterRow].line));
        }
    }
    std::erase_if(entrants, [&](const Entrant& entrant) {
        return entrant.rosterRow && roster.rows[*entrant.rosterRow].player;
    });
    for (std::size_t i = 0; i < roster.rows.size(); ++i) {
        const Roster::Row& row = roster.rows[i];
        if (row.player) {
            entrants.push_back({.player = *row.player, .rosterRow = i});
        } else if (!submissionOf.contains(i)) {
            entrants.push_back(
                {.player = {.name = asName(row.cells.at(roster.nameColumn.value_or(0)))},
                 .rosterRow = i,
                 .failure = "the roster gives no player, and no submission fits its row"});
        }
    }
}

void giveLabels(std::vector<Entrant>& entrants) {
    // Numbering twins with a name would leave a teacher to guess whose mark is whose.
    std::set<std::string> names;
    std::vector<PlayerSpec> players;
    for (const Entrant& entrant : entrants) {
        players.push_back(entrant.player);
        const std::string& name = entrant.player.name;
        if (name.empty() || !entrant.failure.empty() || names.insert(name).second) continue;
        throw UsageError(inQuotes(name) + " is the name of two players; give each its own");
    }
    const std::vector<std::string> labels = distinctLabels(players);
    for (std::size_t i = 0; i < labels.size(); ++i) entrants[i].label = labels[i];
}

std::string askForProtocol(const std::vector<std::string>& names, const Console& console) {
    const std::string doubt =
        "the protocol of " + listed(names, std::identity{}) + " is not certain";
    if (console.inIsTerminal) {
        console.err << sentence(doubt) << " The protocols are:\n"
                    << "  exec       reads a line such as 4453, and prints a column from 1\n"
                       "  kaggle     a ConnectX agent: a Python function\n"
                       "  codingame  a CodinGame bot\n"
                       "  uci        a chess engine such as Fairy-Stockfish\n";
        std::string answer;
        while (console.err << "Type the one that they use: " << std::flush &&
               std::getline(console.in, answer)) {
            try {
                return protocolNamed(answer);
            } catch (const BadInput& error) {
                console.err << error.what() << '\n';
            }
        }
    }
    throw UsageError(doubt +
                     "; give --protocol exec, kaggle, codingame or uci for all such submissions, "
                     "or --protocol NAME=PROTOCOL for one");
}

/// Copies each submission, and makes a player of it or gives it a failure.
void prepareSubmissions(Entrants& entrants, const Console& console) {
    std::map<Entrant*, fs::path> mainFiles;
    std::vector<std::string> inDoubt;
    for (Entrant& entrant : entrants.all) {
        if (entrant.submission.empty()) continue;
        if (!entrants.copies) entrants.copies = std::make_unique<TemporaryFolder>();
        const std::string place = std::to_string(&entrant - entrants.all.data());
        try {
            mainFiles[&entrant] =
                copySubmission(entrant.submission, entrants.copies->path() / place);
        } catch (const BadInput& error) {
            entrant.failure = error.what();
            continue;
        }
        const bool isChosen = entrants.protocols.contains(entrant.label);
        std::string& protocol = entrant.player.kind;
        protocol =
            isChosen ? entrants.protocols[entrant.label] : certainProtocol(mainFiles[&entrant]);
        entrant.protocolWasChosen = isChosen || protocol.empty();
        if (protocol.empty()) inDoubt.push_back(entrant.label);
    }
    if (!inDoubt.empty() && !entrants.protocols.contains(""))
        entrants.protocols.emplace("", askForProtocol(inDoubt, console));
    for (const auto& [entrant, main] : mainFiles) {
        PlayerSpec& player = entrant->player;
        if (player.kind.empty()) player.kind = entrants.protocols[""];
        player.command = player.kind == "kaggle" ? main.filename().string() : commandFor(main);
        player.folder = main.parent_path();
    }
}

}  // namespace

void declareProtocols(const Flags& command, Protocols& target) {
    command
        .add("--protocol", "[NAME=]PROTOCOL",
             "exec, kaggle, codingame or uci, for submissions that do not show theirs",
             [&target](const std::string& value) {
                 const std::size_t start = value.rfind('=') + 1;  // 0 if there is no name
                 target[value.substr(0, start == 0 ? 0 : start - 1)] =
                     protocolNamed(value.substr(start));
             })
        .repeatable();
}

Entrants gatherEntrants(const EntrantSettings& settings, const Protocols& remembered,
                        const Rules& rules, const Console& console) {
    Entrants entrants{.protocols = settings.protocols};
    entrants.protocols.insert(remembered.begin(), remembered.end());
    for (const std::string& path : {settings.roster, settings.save, settings.reports}) {
        if (!path.empty()) hideFromBots(path);
    }
    for (const std::string& text : settings.arguments)
        addArgument(text, settings, rules, entrants.all);
    if (!settings.roster.empty()) {
        entrants.roster =
            readStream(settings.roster, [&](std::istream& in) { return readRoster(in, rules); });
        addRoster(entrants.roster, entrants.all, console);
    }
    if (const std::size_t count = std::ranges::count(entrants.all, "", &Entrant::failure);
        count > MAX_ENTRANTS) {
        throw UsageError(
            fmt::format("a tournament takes at most {} players, not {}", MAX_ENTRANTS, count));
    }
    giveLabels(entrants.all);
    for (const auto& [name, protocol] : settings.protocols) {
        const auto named = std::ranges::find(entrants.all, name, &Entrant::label);
        if (name.empty() || (named != entrants.all.end() && !named->submission.empty())) continue;
        throw UsageError("--protocol names " + inQuotes(name) + ", which is not a submission");
    }
    prepareSubmissions(entrants, console);
    if (entrants.copies) hideFromBots(entrants.copies->path());
    for (const Entrant& entrant : entrants.all) hideFromRivals(entrant.player);
    return entrants;
}

}  // namespace connect4::arena
