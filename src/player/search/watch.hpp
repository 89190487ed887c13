#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <thread>
#include <utility>

#include "player/search/budget.hpp"

namespace connect4::search {

/// Thrown to unwind a search that must end. Nothing half-finished is stored on the way out.
struct Stopped {};

/// A search's stopwatch: it counts the nodes, enforces the limits and reports the progress. Threads
/// may share it.
class Watch {
public:
    using Clock = std::chrono::steady_clock;

    /// Searches call check() this often: about every half millisecond.
    static constexpr std::uint64_t NODES_PER_CHECK = 4096;

    explicit Watch(SearchLimits limits = {}) : limits_(std::move(limits)) {}

    /// Counts nodes, and throws Stopped if the time is up or the stop flag is set.
    void check(std::uint64_t newNodes) {
        count(newNodes);
        const Clock::time_point now = Clock::now();
        const bool timeIsUp =
            limits_.moveTime.count() > 0 && now - start_ >= limits_.moveTime * share_;
        if (timeIsUp || wasStopped(limits_)) throw Stopped{};

        if (limits_.onProgress && std::this_thread::get_id() == owner_ &&
            now - lastReport_ >= REPORT_INTERVAL) {
            lastReport_ = now;
            limits_.onProgress(progress());
        }
    }

    void count(std::uint64_t newNodes) { nodes_.fetch_add(newNodes, std::memory_order_relaxed); }

    /// Lets the work go on until this share of the move time has passed since it began.
    void allowShareOfTime(double share) { share_ = share; }

    void setDepth(int depth) { depth_ = depth; }
    void setSolving(bool solving) { solving_ = solving; }

    int threads() const { return limits_.threads; }
    SearchProgress progress() const {
        return {depth_, solving_, nodes_.load(std::memory_order_relaxed), Clock::now() - start_};
    }

private:
    static constexpr std::chrono::milliseconds REPORT_INTERVAL{100};

    SearchLimits limits_;
    std::thread::id owner_ = std::this_thread::get_id();
    Clock::time_point start_ = Clock::now();
    Clock::time_point lastReport_ = start_;
    double share_ = 1;
    int depth_ = 0;
    bool solving_ = false;
    std::atomic<std::uint64_t> nodes_ = 0;
};

}  // namespace connect4::search
