#pragma once

#include <algorithm>
#include <chrono>

namespace connect4::online {

using Time = std::chrono::steady_clock::time_point;

/// Lets a burst through at once, and after that one in each interval.
class RateLimit {
public:
    RateLimit(int burst, std::chrono::milliseconds interval)
        : interval_(interval), allowance_(interval * (burst - 1)) {}

    /// When the next may pass.
    Time due() const { return usedUntil_ - allowance_; }

    bool admits(Time now) {
        if (now < due()) return false;
        usedUntil_ = std::max(usedUntil_, now) + interval_;
        return true;
    }

private:
    std::chrono::milliseconds interval_;
    std::chrono::milliseconds allowance_;
    Time usedUntil_{};
};

}  // namespace connect4::online
