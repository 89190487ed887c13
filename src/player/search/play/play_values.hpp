// The values of the search for play: the network's points, or else a win or loss that it has seen.
#pragma once

#include <cstdlib>

#include "player/search/score.hpp"

namespace connect4::search {

inline constexpr int HIGHEST_GUESS = 2000;
inline constexpr int BEYOND_PLAY_VALUES = 3000;

/// For a win with a disc dropped while so many squares are empty. Quicker is better.
constexpr int valueOfWin(int empties) {
    return HIGHEST_GUESS + empties;
}

inline bool isDecisive(int value) {
    return std::abs(value) > HIGHEST_GUESS;
}

/// The score (see score.hpp) that a decisive value would have, if it were proven.
inline int scoreOfDecisive(int value) {
    return outcomeOf(value) * winScore(std::abs(value) - valueOfWin(0));
}

}  // namespace connect4::search
