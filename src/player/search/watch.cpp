#include "player/search/watch.hpp"

#include <utility>

#include "player/search/budget.hpp"

namespace connect4::search {

constexpr std::chrono::milliseconds REPORT_INTERVAL{100};

Watch::Watch(SearchLimits limits) : limits_(std::move(limits)) {}

void Watch::check(std::uint64_t newNodes) {
    count(newNodes);
    const Clock::time_point now = Clock::now();
    const bool timeIsUp = limits_.moveTime.count() > 0 && now - start_ >= limits_.moveTime * share_;
    if (timeIsUp || wasStopped(limits_)) throw Stopped{};

    if (limits_.onProgress && std::this_thread::get_id() == owner_ &&
        now - lastReport_ >= REPORT_INTERVAL) {
        lastReport_ = now;
        limits_.onProgress(progress());
    }
}

SearchProgress Watch::progress() const {
    return {depth_, solving_, nodes_.load(std::memory_order_relaxed), Clock::now() - start_};
}

}  // namespace connect4::search
