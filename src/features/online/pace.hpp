#pragma once

#include <algorithm>
#include <chrono>

namespace connect4::friends {

using Time = std::chrono::steady_clock::time_point;

/// Lets a burst through, and after that one at each interval.
class Pace {
public:
    Pace(int burst, std::chrono::milliseconds interval)
        : interval_(interval), slack_(interval * (burst - 1)) {}

    /// When the next may pass.
    Time due() const { return paidUntil_ - slack_; }

    bool admits(Time now) {
        if (now < due()) return false;
        paidUntil_ = std::max(paidUntil_, now) + interval_;
        return true;
    }

private:
    std::chrono::milliseconds interval_;
    std::chrono::milliseconds slack_;
    Time paidUntil_{};
};

}  // namespace connect4::friends
