#pragma once

#include <atomic>
#include <cstddef>
#include <exception>
#include <mutex>

#include "player/support/helpers.hpp"

namespace connect4 {

/// The cores that this thread may run on, which `taskset` or a container can narrow.
int allCores();

/// Calls `work(i)` for each i below `count`, begun in order and spread over at most this many
/// threads. The first exception ends the work and is thrown again here.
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
        const Helpers helpers(threads - 1, takeWork);
        takeWork();
    }
    if (failure) std::rethrow_exception(failure);
}

}  // namespace connect4
