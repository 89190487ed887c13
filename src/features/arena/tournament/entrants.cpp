#include "features/arena/tournament/entrants.hpp"

#include "features/arena/tournament/schedule.hpp"
#include "features/arena/tournament/submissions.hpp"
#include "player/referee.hpp"
#include "textui/storage/fields.hpp"

namespace connect4::arena {
namespace {

void addArgument(const std::string& text, const EntrantSettings& settings, const Rules& rules,
                 std::vector<Entrant>& entrants) {
    std::error_code unknown;
    try {
        entrants.push_back({parseEntrant(text, rules)});
        return;
    } catch (const BadInput& error) {
        const bool isPath = text.find('/') < text.find(':');
        if (!fs::exists(text, unknown))
            throw UsageError(isPath ? "there is no file or folder " + shown(text) : error.what());
    }
    hideFromBots(text);
    const bool isClass = !settings.isMatch && isFolder(text);
    for (const fs::path& path : isClass ? submissionsIn(text) : Paths{text}) {
        const auto is = [&](const std::string& own) { return fs::equivalent(path, own, unknown); };
        if (is(settings.roster) || is(settings.save) || is(settings.reports)) continue;
        entrants.push_back(
            {.player = {.name = asName(nameOfSubmission(path))}, .submission = path});
    }
}

void giveLabels(std::vector<Entrant>& entrants) {
    // Numbering twins with a name would leave a teacher to guess whose mark is whose.
    std::set<std::string> names;
    std::vector<PlayerSpec> players;
    for (const Entrant& entrant : entrants) {
        players.push_back(entrant.player);
        const std::string& name = entrant.player.name;
        if (name.empty() || !entrant.canPlay() || names.insert(name).second) continue;
        throw UsageError(inQuotes(name) + " is the name of two players; give each its own");
    }
    const std::vector<std::string> labels = distinctLabels(players);
    for (std::size_t i = 0; i < labels.size(); ++i) entrants[i].label = labels[i];
}

/// Makes a player of the submission, or gives it a failure.
void prepareSubmission(Entrant& entrant, const fs::path& copy, const std::string& protocol) try {
    const fs::path main = copySubmission(entrant.submission, copy);
    PlayerSpec& player = entrant.player;
    player.kind = certainProtocol(main);
    if (player.kind.empty()) player.kind = protocol;
    if (player.kind.empty()) {
        throw UsageError("the protocol of " + entrant.label +
                         " is not certain; give --protocol exec, kaggle, codingame or uci");
    }
    player.command = player.kind == "kaggle" ? main.filename().string() : commandFor(main);
    player.folder = main.parent_path();
} catch (const BadInput& error) {
    entrant.failure = error.what();
}

}  // namespace

void EntrantSettings::declare(const Flags& command) {
    command.text("--protocol", "PROTOCOL", protocol, "For submissions that do not show theirs")
        .oneOf({"exec", "kaggle", "codingame", "uci"});
    command.players();
}

Entrants gatherEntrants(const EntrantSettings& settings, const Rules& rules,
                        const Console& console) {
    Entrants entrants;
    for (const std::string& path : {settings.roster, settings.save, settings.reports}) {
        if (!path.empty()) hideFromBots(path);
    }
    for (const std::string& text : settings.arguments)
        addArgument(text, settings, rules, entrants.all);
    if (!settings.roster.empty()) {
        const auto read = [&](std::istream& in) { return readRoster(in, rules); };
        addRoster(readStream(settings.roster, read), entrants, console);
    }
    if (std::cmp_greater(std::ranges::count_if(entrants.all, &Entrant::canPlay), MAX_ENTRANTS))
        throw UsageError(fmt::format("a tournament takes at most {} players", MAX_ENTRANTS));
    giveLabels(entrants.all);

    for (std::size_t i = 0; i < entrants.all.size(); ++i) {
        Entrant& entrant = entrants.all[i];
        if (!entrant.submission.empty()) {
            if (!entrants.copies) entrants.copies = std::make_unique<TemporaryFolder>();
            const fs::path& copies = entrants.copies->path();
            hideFromBots(copies);
            prepareSubmission(entrant, copies / std::to_string(i), settings.protocol);
        }
        hideFromRivals(entrant.player);
    }
    return entrants;
}

void holdTrial(Entrant& entrant, const Options& options) {
    const auto failureIn = [&](bool fromStart) -> std::string {
        const ScheduledGame game = Schedule{options.rules()}.game({.fromStart = fromStart}, 0);
        try {
            refereedMove(*entrant.makePlayer(TRIAL_SEED, Engine(), options), game.record.board());
            return "";
        } catch (const Forfeit& forfeit) {
            return forfeit.what();
        }
    };
    entrant.failure = failureIn(true);
    // One slip, or one hiccup of the machine, must not cost it every game.
    if (!entrant.canPlay() && failureIn(isCodinGame(entrant.player)).empty())
        entrant.failure.clear();
}

std::vector<std::string> distinctLabels(const std::vector<PlayerSpec>& players) {
    std::vector<std::string> labels;
    for (const PlayerSpec& player : players) {
        std::string label = player.label();
        for (int copy = 2; std::ranges::count(labels, label) > 0; ++copy)
            label = fmt::format("{} ({})", player.label(), copy);
        labels.push_back(label);
    }
    return labels;
}

std::string asName(std::string_view text) {
    const std::string whole = printable(trimmed(text), PlayerSpec::LONGEST_NAME);
    if (whole.empty()) return "unnamed";
    return whole == trimmed(text) ? whole : printable(trimmed(text), PlayerSpec::LONGEST_NAME - 3);
}

}  // namespace connect4::arena
