// Play that differs from one game to the next, and is no weaker for it.
#pragma once

#include "textui/player_spec.hpp"
#include "player/support/dice.hpp"

namespace connect4 {

/// The move of a built-in player. One that takes a seed gets a new one from the dice. The others
/// pick among the moves that they value as highly as their usual one, as far as time allows.
Choice variedMove(const PlayerSpec& spec, Dice dice, const Board& board, const Engine& engine,
                  const SearchLimits& limits);

}  // namespace connect4
