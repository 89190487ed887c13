#pragma once

#include <cstdint>

#include "engine.hpp"

namespace connect4 {

/// What a Player adds if its thinking can be timed and stopped. Whoever runs the game sets the
/// limits before a turn, and takes the stop flag and the callback back after it.
class TimedThinker {
public:
    virtual ~TimedThinker() = default;

    virtual void setLimits(SearchLimits limits) = 0;

    /// What it made of its latest move.
    virtual const Choice& lastChoice() const = 0;

    /// The positions that it has searched, if it can tell.
    virtual std::uint64_t nodes() const { return 0; }
};

}  // namespace connect4
