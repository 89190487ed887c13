#pragma once

#include <cstdint>

#include "features/formats/move_order.hpp"
#include "features/formats/reading.hpp"

namespace connect4 {

/// What a board's symbols say of who began.
enum class Starter : std::uint8_t {
    RED,
    /// Red, unless the counts say otherwise.
    RED_BY_CONVENTION,
    UNKNOWN
};

/// The position with these discs, and a game that reaches it if there is one. Throws BadInput if
/// it cannot occur, or if either side could be to move.
Reading readStacks(const Stacks& stacks, const Board& empty, Starter starter,
                   std::optional<Side> toMove);

}  // namespace connect4
