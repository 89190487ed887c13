// How each game of a pair begins. It depends on the seed and the two players' names, and not on who
// else takes part, so that one player can join or leave without changing anyone else's games.
#pragma once

#include "player/match.hpp"
#include "player/support/dice.hpp"
#include "textui/game.hpp"

namespace connect4::arena {

inline constexpr int MAX_GAMES = 5'000'000;

/// Two players, by their places in a list.
using Pairing = std::array<std::size_t, 2>;

/// What a player's moves took.
struct Effort {
    std::uint64_t moves = 0;
    /// How many of them the time limit cut short.
    std::uint64_t cutShort = 0;
    std::uint64_t nodes = 0;
    std::chrono::duration<double> time{};

    void operator+=(const Effort& more) {
        moves += more.moves;
        cutShort += more.cutShort;
        nodes += more.nodes;
        time += more.time;
    }
};

struct ScheduledGame {
    /// Until the game is played, it holds only the opening.
    GameRecord record{};
    /// From 1. It is what --game takes.
    std::size_t number = 1;
    /// Its place among the games of its pair, from 0.
    std::size_t round = 0;
    /// Red, then Black, and likewise their seeds. A steal swaps them.
    Pairing players{};
    std::array<std::uint64_t, 2> seeds{};
    /// Red's, then Black's.
    std::array<Effort, 2> efforts{};

    void swapSides();
    bool isForfeitBy(Side side) const { return !record.forfeit.empty() && record.winner() != side; }
};

/// Two players that meet. They play each opening in two rounds running, with the colours swapped.
struct Pair {
    /// The one that is Red in round 0 comes first.
    Pairing players{};
    /// Decides their seeds, and where they begin in a list of balanced openings.
    std::uint64_t key = 0;
    /// Whether they play from the empty board, whatever the others do.
    bool fromStart = false;
    /// Whether the second is Red in the last of an odd number of games.
    bool swapsOddGame = false;
};

struct Schedule {
    Rules rules{};
    std::uint64_t seed = 1;
    /// How many games each pair plays.
    std::size_t rounds = 0;
    /// If there are none, each is a few random moves.
    std::vector<std::vector<int>> openings{};
    /// Whether each pair begins at its own place in the openings, or all begin at the top.
    bool dealsOpenings = false;

    ScheduledGame game(const Pair& pair, std::size_t round) const;

    /// Finds up to `wanted` different openings that perfect play draws, and returns how many are
    /// proven. If that is too few for the rounds, it adds others. The work is bounded in nodes and
    /// not in time, so every machine finds the same.
    std::size_t findBalancedOpenings(std::size_t wanted);
};

/// A bot's start-up is not counted as its time.
ScheduledGame playScheduled(ScheduledGame game,
                            const std::function<std::unique_ptr<Player>(Side)>& makePlayer);

}  // namespace connect4::arena
