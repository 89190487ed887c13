// Plays a tournament from its entrants to their ratings. A match is a tournament of two.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "features/arena/tournament/entrants.hpp"

namespace connect4::arena {

/// The seed of every bot's trial move.
inline constexpr std::uint64_t TRIAL_SEED = 1;

struct TournamentSettings : EntrantSettings {
    /// For each pair.
    int games = 0;
    /// `balanced`, `start` or a file.
    std::optional<std::string> openings{};
    std::optional<std::uint64_t> seed{};
    bool gauntlet = false;
    bool csv = false;
};

struct TournamentResult {
    /// With the rules that were played.
    Options options;
    Entrants entrants{};
    /// The places in `entrants.all` of those who played, the best first. Empty if too few could
    /// start.
    std::vector<std::size_t> ranking{};
    /// "from balanced openings".
    std::string origin{};
    std::size_t gameCount = 0;
    /// The games that the same two players had played before, move for move.
    std::size_t repeats = 0;
    /// Kept only for --reports, in the order of their numbers.
    std::vector<ScheduledGame> games{};

    const Entrant& ranked(std::size_t rank) const { return entrants.all[ranking.at(rank)]; }
};

/// Says on standard error who cannot start, what is left to play, and how far it has come.
TournamentResult playTournament(const TournamentSettings& settings, const Options& options,
                                const Console& console);

/// The cause of a forfeit, and under it the bot's output. It ends with a newline.
std::string describeForfeit(std::string cause, const std::string& output);

/// Writes a page for each student. Throws std::runtime_error rather than overwrite any other file.
void writeReports(const std::filesystem::path& folder, const TournamentResult& result,
                  const Console& console);

}  // namespace connect4::arena
