// The climb: Red must win against the best defence, from earlier and earlier in a game.
// Whatever searches throws OutOfTime rather than guess.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "features/coach/reasons/explain.hpp"
#include "features/learn/progress.hpp"
#include "textui/activity.hpp"

namespace connect4::learn {

/// How many discs are on the board as each rung begins, from the lowest rung up.
inline constexpr std::array DISCS_ON_RUNG{34, 30, 26, 22, 18, 14, 12, 10, 8, 6, 4, 0};
inline constexpr int RUNG_COUNT = static_cast<int>(DISCS_ON_RUNG.size());

/// A position that Red is to move in and wins, from a game in which Red plays as the course
/// teaches and Black as in defenceOnRung(). Rungs count from 0. `limits` hold for each move.
Board positionOnRung(int rung, std::uint64_t seed, const Engine& engine,
                     const SearchLimits& limits = {});

/// The moves that put off Black's loss longest, or nearly so in its first two turns.
std::vector<int> defencesOnRung(const Board& board, const Engine& engine,
                                const SearchLimits& limits = {});

/// One of those, chosen by the seed.
int defenceOnRung(const Board& board, std::uint64_t seed, const Engine& engine,
                  const SearchLimits& limits = {});

/// The repertoire's answer where it has one, and else the move that reaches a plan soonest.
Advice adviceOnRung(const Board& board, const Engine& engine, const SearchLimits& limits = {});

/// "3 of 12 rungs won".
std::string describeClimb(const Progress& progress);

/// Offers the rungs that are open. The positions and the defences follow from the seed.
Next openClimb(View& view, const Context& context, std::uint64_t seed = freshSeed());

}  // namespace connect4::learn
