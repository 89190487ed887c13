#pragma once

#include "player/search/network/network.hpp"

namespace connect4::training {

/// Plays the network against itself, and fits its scalePercent to the results of half the games.
/// Prints, for the other half, how the chances that would be shown compare with what happened.
void calibrate(search::Network& network, int games, int depth);

}  // namespace connect4::training
