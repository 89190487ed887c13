// Who takes part: the players and submissions of the command line, and those of a roster.
#pragma once

#include "features/arena/bots/archive.hpp"
#include "features/arena/commands.hpp"

namespace connect4::arena {

inline constexpr std::size_t MAX_ENTRANTS = 200;
/// The seed of every bot's trial move.
inline constexpr std::uint64_t TRIAL_SEED = 1;

struct Entrant {
    PlayerSpec player{};
    /// No two are the same.
    std::string label{};
    /// As the command line leads to it. Empty for a player that was named in any other way.
    fs::path submission{};
    /// Its line of the roster, or 0, and its cell in each of the roster's columns.
    std::size_t line = 0;
    std::vector<std::string> cells{};
    /// Why it cannot play. Empty if it can.
    std::string failure{};

    bool canPlay() const { return failure.empty(); }

    /// It has one thread, since the games take the others.
    std::unique_ptr<Player> makePlayer(std::uint64_t seed, const Engine& engine,
                                       const Options& options) const {
        return player.variedBy(seed).makeComputer(engine, {options.limits().moveTime, 1});
    }
};

struct Entrants {
    std::vector<Entrant> all{};
    /// The roster's header as it was written. It is empty if there was none.
    std::vector<std::string> columns{};
    /// Holds the copies of the submissions.
    std::unique_ptr<TemporaryFolder> copies{};
};

struct EntrantSettings {
    /// Each is a player, or the path of a submission.
    std::vector<std::string> arguments{};
    /// For the submissions that do not show theirs.
    std::string protocol{};
    /// In a match a folder is one submission. Otherwise it holds those of a class.
    bool isMatch = true;
    /// The command's own files, which are no submissions and which no bot may see.
    std::string roster{};
    std::string save{};
    std::string reports{};

    /// Declares --protocol, and the flags for bots.
    void declare(const Flags& command);
};

/// Those of the arguments come first, so that one of them can run a gauntlet of the rest. Each is
/// hidden from the others. Throws UsageError if a protocol is in doubt.
Entrants gatherEntrants(const EntrantSettings& settings, const Rules& rules,
                        const Console& console);

/// Gives a failure to a bot that makes no move in either of two positions.
void holdTrial(Entrant& entrant, const Options& options);

/// Each player's label, with " (2)" and so on where that is needed to tell them apart.
std::vector<std::string> distinctLabels(const std::vector<PlayerSpec>& players);

/// Any text as a player's name, even one that parsePlayer() could not tell from the rest.
std::string asName(std::string_view text);

// These are in roster.cpp, and throw BadInput.

/// A computer player as on the command line.
PlayerSpec parseEntrant(std::string_view text, const Rules& rules);

/// A player a line, or else a table. A row that names no player has a failure.
Entrants readRoster(std::istream& in, const Rules& rules);

/// Gives each submission its row, and adds the other rows.
void addRoster(Entrants roster, Entrants& entrants, const Console& console);

}  // namespace connect4::arena
