// Plays a tournament from its entrants to their standings. A match is a tournament of two.
#pragma once

#include <cmath>
#include <map>

#include "features/arena/tournament/entrants.hpp"
#include "features/arena/tournament/ratings.hpp"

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

/// Forfeits whose causes begin with the same words, and the earliest of them.
struct ForfeitGroup {
    int count = 0;
    std::size_t game = 0;
    std::string cause{};
};

/// An entrant, and how it has done.
struct Standing : Entrant {
    /// Among the entrants, as a game's `players` have it.
    std::size_t place = 0;
    WinsAndLosses results{};
    /// By the opponent's place.
    std::map<std::size_t, WinsAndLosses> against{};
    Effort effort{};
    int forfeits = 0;
    /// The commonest first.
    std::vector<ForfeitGroup> forfeitGroups{};
    EloRating rating{};
    /// "4", ">6" or "<2". Empty for a level itself, or if none took part.
    std::string level{};

    void add(const ScheduledGame& game, Side own);
    bool hasPlayed() const { return results.games() > 0; }
    /// A total, such as of its nodes, divided by its moves.
    double perMove(double total) const {
        return total / static_cast<double>(std::max<std::uint64_t>(effort.moves, 1));
    }
    double millisecondsPerMove() const { return perMove(1000 * effort.time.count()); }
};

/// Takes the standings in the order of their places. Rates them and sorts them, the best first, and
/// last those who have not played.
void rank(std::vector<Standing>& standings, std::vector<Encounter> encounters);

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
    std::vector<std::string> rosterColumns{};
    std::vector<Standing> standings{};
    /// "from balanced openings".
    std::string origin{};
    /// It is 0 if too few could start.
    std::size_t gameCount = 0;
    /// The games that the same two players had played before, move for move.
    std::size_t repeats = 0;
    /// By number. They are kept only for --reports.
    std::map<std::size_t, ScheduledGame> games{};

    const Standing& at(std::size_t place) const {
        return *std::ranges::find(standings, place, &Standing::place);
    }
    /// How many of the standings, from the top, have games.
    std::size_t players() const { return std::ranges::count_if(standings, &Standing::hasPlayed); }
};

/// Says on standard error who cannot start, what is left to play, and how far it has come.
TournamentResult playTournament(const TournamentSettings& settings, const Options& options,
                                const Console& console);

/// Writes a page for each student. Throws std::runtime_error rather than overwrite any other file.
void writeReports(const fs::path& folder, const TournamentResult& result, const Console& console);

/// The `connect4 replay` that runs the entrant against the moves of its rival.
std::string commandToReplay(const Entrant& entrant, const ScheduledGame& game, Side own,
                            const Options& options);

}  // namespace connect4::arena
