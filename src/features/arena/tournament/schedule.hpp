// Who plays whom, from which opening, and the one loop that plays it all. A match is the schedule
// of two players.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "features/arena/tournament/opening_moves.hpp"
#include "textui/game_loop.hpp"

namespace connect4 {

/// Two players, by their places in the list of all.
using Pairing = std::array<std::size_t, 2>;

inline constexpr std::size_t MAX_ENTRANTS = 200;

/// Every pair once or, in a gauntlet, the first player with each other.
std::vector<Pairing> pairingsOf(std::size_t players, bool gauntlet = false);

/// A game that is still to be played.
struct Fixture {
    /// Red, then Black, and likewise their seeds.
    Pairing players{};
    std::array<std::uint64_t, 2> seeds{};
    std::vector<int> opening{};
};

/// Games are numbered from 0: each pair's first, then each pair's second, and so on. A pair plays
/// each of its openings twice running, with the colours swapped.
struct Schedule {
    Rules rules{};
    std::vector<Pairing> pairs{};
    std::size_t gamesAPair = 0;
    std::uint64_t seed = 1;
    /// If there are none, each is `randomMoves` long and drawn afresh.
    std::vector<std::vector<int>> openings{};
    int randomMoves = USUAL_OPENING_MOVES;
    /// Whether each pair goes on in the openings where the last left off, or all begin at the top.
    bool dealsOpenings = false;

    std::size_t games() const { return pairs.size() * gamesAPair; }
    std::size_t openingsAPair() const { return (gamesAPair + 1) / 2; }
    Fixture fixture(std::size_t number) const;
};

struct ScheduledGame : PlayedGame {
    std::size_t number = 0;
    /// Red, then Black, as they ended.
    Pairing players{};
};

using GameSink = std::function<void(const ScheduledGame&)>;

/// Plays each game that is not marked in `played`, which may be empty. One thread at a time calls
/// `onGame`, in the order that the games end. `threads` is 0 for all cores.
void playSchedule(const Schedule& schedule, const std::vector<PlayerFactory>& players, int threads,
                  const GameSink& onGame, const std::vector<bool>& played = {});

/// The limits are for each move. Its threads are left to the games.
std::vector<PlayerFactory> factoriesOf(const std::vector<PlayerSpec>& specs, const Engine& engine,
                                       SearchLimits limits, const BotAllowance& allowance);

}  // namespace connect4
