// Who takes part: the players and submissions of the command line, and those of a roster.
#pragma once

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "features/arena/bots/archive.hpp"
#include "features/arena/tournament/ratings.hpp"
#include "features/arena/tournament/roster.hpp"
#include "textui/flags.hpp"

namespace connect4::arena {

struct WinsAndLosses {
    int wins = 0;
    int draws = 0;
    int losses = 0;

    void add(std::optional<Side> winner, Side own) {
        ++(!winner ? draws : winner == own ? wins : losses);
    }
    int games() const { return wins + draws + losses; }
    /// From 0 to 1, a draw counting half. There must be a game.
    double score() const { return (wins + 0.5 * draws) / games(); }
    /// Only a clean sweep shows as 0 or 100.
    long percent() const {
        const long rounded = std::lround(100 * score());
        return std::clamp(rounded, score() > 0 ? 1L : 0L, score() < 1 ? 99L : 100L);
    }
};

/// Forfeits whose causes begin with the same words.
struct ForfeitGroup {
    std::string start{};
    int count = 0;
    /// The earliest of them, with its whole cause.
    std::size_t game = 0;
    std::string cause{};
};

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
    /// For --save: the digest of its files, and its place among the file's players once it has one.
    std::string contents{};
    std::size_t placeInFile = SIZE_MAX;

    WinsAndLosses results{};
    /// By the opponent's place among the entrants.
    std::map<std::size_t, WinsAndLosses> against{};
    Effort effort{};
    int forfeits = 0;
    /// The commonest first.
    std::vector<ForfeitGroup> forfeitGroups{};
    EloRating rating{};
    /// "4", ">6" or "<2". Empty for a level itself, or if none took part.
    std::string level{};

    bool hasPlayed() const { return results.games() > 0; }
    /// A total, such as of its nodes, divided by its moves.
    double perMove(double total) const {
        return total / static_cast<double>(std::max<std::uint64_t>(effort.moves, 1));
    }
    double millisecondsPerMove() const { return perMove(1000 * effort.time.count()); }
};

/// By a submission's name. "" stands for every other one whose protocol is not certain.
using Protocols = std::map<std::string, std::string>;

/// Declares --protocol.
void declareProtocols(const Flags& command, Protocols& target);

struct EntrantSettings {
    /// Each is a player, or the path of a submission.
    std::vector<std::string> arguments{};
    Protocols protocols{};
    /// In a match a folder is one submission. Otherwise it holds those of a class.
    bool isMatch = true;
    /// The command's own files, which are no submissions and which no bot may see.
    std::string roster{};
    std::string save{};
    std::string reports{};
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

}  // namespace connect4::arena
