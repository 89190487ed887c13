// Plays a tournament from its entrants to its standings. A match is a tournament of two.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "features/arena/tournament/entrants.hpp"
#include "features/arena/tournament/standings.hpp"

namespace connect4::arena {

/// The seed of every bot's trial move.
inline constexpr std::uint64_t TRIAL_SEED = 1;

struct TournamentSettings {
    EntrantSettings entrants{};
    /// For each pair.
    int games = 0;
    /// `balanced`, `start` or a file.
    std::optional<std::string> openings{};
    std::optional<std::uint64_t> seed{};
    std::string save{};
    bool gauntlet = false;
    /// A match plays the very games of playMatch(): by default its openings are random moves, and
    /// neither they nor its seeds depend on the players' names.
    bool isMatch = false;
    bool keepsGames = false;
};

struct TournamentResult {
    /// With the rules that were played.
    Options options;
    /// Those with a failure did not play.
    Entrants entrants{};
    /// It has no rows if too few could start.
    Standings standings{};
    /// "from 30 balanced openings".
    std::string origin{};
    /// If they were to be kept, in the order of their numbers. Their players are places in
    /// `entrants.all`.
    std::vector<ScheduledGame> games{};
};

/// Says on standard error who cannot start, what is left to play, and how far it has come.
TournamentResult playTournament(const TournamentSettings& settings, const Options& options,
                                const Console& console);

/// The cause of a forfeit, and under it the bot's output as lines, which the cause then need not
/// quote. It ends with a newline.
std::string describeForfeit(std::string cause, const std::string& output);

/// Plays a game from its opening. A bot's start-up is not counted as its time, and its output is
/// kept if it forfeits.
ScheduledGame playFixture(const Fixture& fixture, const Rules& rules,
                          const std::function<std::unique_ptr<Player>(Side)>& makePlayer);

}  // namespace connect4::arena
