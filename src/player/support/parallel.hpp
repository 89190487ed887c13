#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace connect4 {

inline int allCores() {
    return static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
}

/// Calls `work(i)` for each i below `count`, begun in order and spread over threads. The first
/// exception ends the work and is thrown again here.
template <class Work>
void parallelFor(std::size_t count, int threads, Work work) {
    std::atomic<std::size_t> next = 0;
    std::exception_ptr failure;
    std::once_flag failed;
    const auto takeWork = [&] {
        try {
            for (std::size_t i = next++; i < count; i = next++) work(i);
        } catch (...) {
            next = count;
            std::call_once(failed, [&] { failure = std::current_exception(); });
        }
    };
    {
        std::vector<std::jthread> helpers;
        for (int i = 1; i < threads; ++i) helpers.emplace_back(takeWork);
        takeWork();
    }
    if (failure) std::rethrow_exception(failure);
}

}  // namespace connect4
