#pragma once

#include <chrono>
#include <vector>

#include "textui/terminal/screen/layout.hpp"

namespace connect4::screen {

/// Discs that have been played and are still shown falling, one after the other.
class Animation {
public:
    using Clock = std::chrono::steady_clock;

    void drop(Square target, int rows, Clock::time_point now);
    void finish() { drops_.clear(); }

    /// Empty once all have landed.
    std::vector<FallingDisc> frameAt(Clock::time_point now);

private:
    struct Drop {
        Square target;
        int rows;
        Clock::time_point start;
        Clock::time_point end;
    };

    std::vector<Drop> drops_;
};

}  // namespace connect4::screen
