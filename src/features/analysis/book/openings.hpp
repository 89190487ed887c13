#pragma once

#include <vector>

#include "player/search/bits/position.hpp"

namespace connect4::search {

/// A position of the conventional game, with one way to reach it.
struct Opening {
    std::vector<int> moves;
    Position<Bits64> position{.empties = NUM_COLUMNS * NUM_ROWS};
    /// Whether the last move won.
    bool over = false;

    static Opening of(const std::vector<int>& moves);

    Bits64 key() const { return symmetricKeyOf(StandardGeometry{}, position); }
    Board board() const;

    /// One for each legal move, centre first.
    std::vector<Opening> children() const;
};

/// The positions one move later, without repeats or mirror images, and with neighbours together.
std::vector<Opening> nextLayer(const std::vector<Opening>& layer);

}  // namespace connect4::search
