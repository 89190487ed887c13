// The depth-limited search, deepened one move at a time so that it can stop at any moment.
// The contracts are those of Engine::lookAhead() and Engine::estimate().
#pragma once

#include "player/search/engine.hpp"
#include "player/search/watch.hpp"

namespace connect4::search {

Choice lookAhead(const Board& board, int depth, Watch& watch);

Analysis estimateColumns(const Board& board, int depth, bool seeDiagonals, Watch& watch);

}  // namespace connect4::search
