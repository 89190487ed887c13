// How each game of a pair begins. It depends on the seed and the two players' names, and not on who
// else takes part, so that one player can join or leave without changing anyone else's games.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "textui/game_loop.hpp"

namespace connect4::arena {

inline constexpr std::size_t MAX_ENTRANTS = 200;
inline constexpr int MAX_GAMES = 5'000'000;

/// Two players, by their places in a list.
using Pairing = std::array<std::size_t, 2>;

/// Two players that meet. They play each opening in two rounds running, with the colours swapped.
struct Pair {
    /// The one that is Red in round 0 comes first.
    Pairing players{};
    /// Decides their seeds, and where they begin in a list of balanced openings.
    std::uint64_t key = 0;
    /// Whether they play from the empty board, whatever the others do.
    bool fromStart = false;
};

/// The pair of `a` and `b`, which is the same wherever their labels stand in the list.
Pair pairOf(std::size_t a, std::size_t b, const std::vector<std::string>& labels);

/// A game that is still to be played.
struct Fixture {
    /// Red, then Black, and likewise their seeds.
    Pairing players{};
    std::array<std::uint64_t, 2> seeds{};
    std::vector<int> opening{};

    Fixture withColoursSwapped() const;
};

struct Schedule {
    Rules rules{};
    std::uint64_t seed = 1;
    /// If there are none, each is a few random moves.
    std::vector<std::vector<int>> openings{};
    /// Whether each pair begins at its own place in the openings, or all begin at the top.
    bool dealsOpenings = false;

    Fixture fixture(const Pair& pair, std::size_t round) const;
};

/// A finished game. Its arrays have Red and then Black as they ended, which a steal changes.
struct ScheduledGame : PlayedGame {
    /// From 1. It is what --game takes.
    std::size_t number = 1;
    /// Its place among the games of its pair, from 0.
    std::size_t round = 0;
    Pairing players{};
    std::array<std::uint64_t, 2> seeds{};
    /// The last lines that a bot printed, if it forfeited.
    std::string output{};

    /// How it began.
    Fixture fixture() const;
    bool isForfeitBy(Side side) const { return !record.forfeit.empty() && record.winner() != side; }
};

}  // namespace connect4::arena
