#pragma once

#include <algorithm>
#include <chrono>
#include <utility>

#include "player/search/limits.hpp"

namespace connect4 {

/// The same limits, with no more time than this.
inline SearchLimits limitedTo(SearchLimits limits, std::chrono::milliseconds most) {
    if (limits.moveTime.count() == 0 || limits.moveTime > most) limits.moveTime = most;
    return limits;
}

/// Whether another thread has cancelled the work.
inline bool wasStopped(const SearchLimits& limits) {
    return limits.stop != nullptr && *limits.stop;
}

/// Spreads one move time over several calls to the engine.
class Budget {
public:
    explicit Budget(SearchLimits limits) : limits_(std::move(limits)) {}

    /// Limits for the next call, which may use this share of the time that is left.
    SearchLimits left(double share = 1) const {
        using std::chrono::milliseconds;
        SearchLimits limits = limits_;
        const auto spent = std::chrono::steady_clock::now() - start_;
        if (limits.moveTime.count() > 0) {
            const auto allowed = duration_cast<milliseconds>((limits.moveTime - spent) * share);
            limits.moveTime = std::max(allowed, milliseconds{1});
        }
        if (limits.onProgress) {
            limits.onProgress = [report = limits_.onProgress, spent](SearchProgress progress) {
                progress.elapsed += spent;
                report(progress);
            };
        }
        return limits;
    }

    /// Whether the time is up, or the work has been cancelled.
    bool isSpent() const {
        const auto spent = std::chrono::steady_clock::now() - start_;
        return wasStopped(limits_) || (limits_.moveTime.count() > 0 && spent >= limits_.moveTime);
    }

private:
    SearchLimits limits_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace connect4
