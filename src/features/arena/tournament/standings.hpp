// The results of a match or a tournament, added up and rated.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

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
};

/// Forfeits whose causes differ only in their details.
struct ForfeitGroup {
    int count = 0;
    /// The earliest of them, with its whole cause.
    std::size_t game = 0;
    std::string cause{};
};

/// The built-in level with the nearest rating, among those that took part.
struct NearestLevel {
    int number = 0;
    /// 1 if the player is clearly above every such level, and -1 if clearly below.
    int beyond = 0;

    /// "4", ">6" or "<2".
    std::string toString() const;
};

/// One player's row in the results.
struct Standing {
    PlayerSpec player{};
    std::string label{};
    WinsAndLosses results{};
    /// Against each player, in the order of Standings::rows.
    std::vector<WinsAndLosses> against{};
    Effort effort{};
    int forfeits = 0;
    /// By the start of their cause.
    std::map<std::string, ForfeitGroup> forfeitGroups{};
    EloRating rating{};
    /// Nothing for a level itself, or if none took part.
    std::optional<NearestLevel> level{};

    /// The commonest first.
    std::vector<ForfeitGroup> forfeitsByCause() const;
    /// Nothing if none of its moves was timed.
    std::optional<double> millisecondsPerMove() const;
};

struct Standings {
    /// The highest rating first.
    std::vector<Standing> rows{};
    std::size_t games = 0;
    /// Those that the same two players had played before, move for move.
    std::size_t repeats = 0;

    /// Null for a player that has no results.
    const Standing* find(const std::string& label) const;
};

/// Takes the games in any order, and keeps nine bytes of each.
class Tally {
public:
    Tally(const std::vector<PlayerSpec>& players, const std::vector<std::string>& labels,
          const std::vector<Pair>& pairs, std::size_t gamesAPair);

    /// A game of the pair at this place in the list.
    void add(std::size_t pair, const ScheduledGame& game);

    /// Once all the games are in.
    Standings standings() const;

private:
    std::vector<Standing> rows_;
    std::vector<Encounter> encounters_;
    /// For each encounter, a digest of each game.
    std::vector<std::vector<std::uint64_t>> digests_;
};

}  // namespace connect4::arena
