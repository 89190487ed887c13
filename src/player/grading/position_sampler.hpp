// Seeded positions to test or train on, from games that people might have played.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

#include "board/board.hpp"

namespace connect4 {

struct SampleOptions {
    Rules rules{};
    std::size_t count = 0;
    std::uint64_t seed = 1;
    /// The range includes both ends, and stops short of a full board.
    int fewestDiscs = 0;
    int mostDiscs = Rules::MAX_COLUMNS * Rules::MAX_ROWS;
    /// Whether the side to move may have a win in one.
    bool allowWinInOne = false;
    int threads = 1;
    /// A filter. Threads call it at once, fuller boards first, and at most once for a
    /// position. Every position that it accepts is delivered.
    std::function<bool(const Board&)> accept{};
    /// A number of discs is given up once `accept` has refused this many of it in a row.
    int mostRefusals = 100;
};

/// Delivers unfinished positions, each from a game of its own, with no repeats or mirror images.
/// It cycles through the numbers of discs, and skips one that has no more positions. The order
/// does not depend on the threads, and a larger count only adds to its end. `deliver` is called on
/// this thread. Returns how many there were, which is short of the count if no more can be found.
std::size_t samplePositions(const SampleOptions& options,
                            const std::function<void(const Board&)>& deliver);

}  // namespace connect4
