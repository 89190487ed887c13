// Who takes part: the players and submissions of the command line, and those of a roster.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "features/arena/bots/archive.hpp"
#include "features/arena/tournament/roster.hpp"
#include "textui/flags.hpp"

namespace connect4::arena {

struct Entrant {
    PlayerSpec player{};
    /// No two are the same.
    std::string label{};
    /// As the command line leads to it. Empty for a player that was named in any other way.
    std::filesystem::path submission{};
    /// Whether the person chose its protocol, as its text did not show it.
    bool protocolWasChosen = false;
    /// Its place in Roster::rows.
    std::optional<std::size_t> rosterRow{};
    /// Why it cannot play, and the last lines that it printed. Both are empty if it can.
    std::string failure{};
    std::string output{};
};

/// By a submission's name. "" stands for every other one whose protocol is not certain.
using Protocols = std::map<std::string, std::string>;

/// Declares --protocol.
void declareProtocols(const Flags& command, Protocols& target);

struct EntrantSettings {
    /// Each is a player, or the path of a submission.
    std::vector<std::string> arguments{};
    /// Whether a folder holds the submissions of a class, and is not one itself.
    bool foldersAreClasses = false;
    std::string roster{};
    Protocols protocols{};
    /// The command's own files, which are no submissions and which no bot may see.
    std::vector<std::filesystem::path> privatePaths{};
};

struct Entrants {
    /// Those of the arguments come first, so that one of them can run a gauntlet of the rest.
    std::vector<Entrant> all{};
    Roster roster{};
    /// Those that were given or remembered, and the person's answer if there was a question.
    Protocols protocols{};
    /// Holds the copies of the submissions.
    std::unique_ptr<TemporaryFolder> copies{};
};

/// Also hides the entrants from each other. If a protocol is in doubt, it asks at a terminal and
/// throws UsageError elsewhere.
Entrants gatherEntrants(const EntrantSettings& settings, const Protocols& remembered,
                        const Rules& rules, const Console& console);

/// The board of the bots' own platform if at least half of the outside programs come from it,
/// and otherwise the classic one.
Rules usualRulesFor(const std::vector<PlayerSpec>& players);

/// The options with these rules, unless the command line gave any.
Options withDefaultRules(Options options, const Rules& rules);

}  // namespace connect4::arena
