#pragma once

#include <cstdint>

#include "engine.hpp"

namespace connect4 {

/// A second interface, for a Player whose search can be timed and stopped. Whoever runs the game
/// sets the limits before a turn, and clears the stop flag's pointer and the callback after it.
class TimedThinker {
public:
    virtual ~TimedThinker() = default;

    virtual void setLimits(SearchLimits limits) = 0;

    /// Its latest move, and what it thought that move was worth.
    virtual const Choice& lastChoice() const = 0;

    /// The positions that it has searched, if it can tell.
    virtual std::uint64_t nodes() const { return 0; }
};

}  // namespace connect4
