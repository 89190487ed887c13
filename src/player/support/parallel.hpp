// Running work on several threads.
#pragma once

#include <atomic>
#include <cstddef>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

namespace connect4 {

/// A thread that is joined when it is destroyed. Not every standard library has std::jthread.
class JoiningThread {
public:
    /// Throws std::system_error if the system refuses.
    template <class Work>
    explicit JoiningThread(Work work) : thread_(std::move(work)) {}
    JoiningThread(JoiningThread&&) = default;
    ~JoiningThread() {
        if (thread_.joinable()) thread_.join();
    }

private:
    std::thread thread_;
};

/// Threads that each run `work`, which must not throw, and are joined on destruction. There
/// are fewer than `wanted`, or none, if the system is short of threads or of memory.
class HelperThreads {
public:
    HelperThreads(int wanted, const std::function<void()>& work);

private:
    std::mutex starting_;
    std::vector<JoiningThread> threads_;
};

/// The cores that this thread may run on, which `taskset` or a container can narrow.
int allCores();

/// Calls `work(i)` for each i below `count`, started in order and spread over at most this many
/// threads. The first exception ends the work and is rethrown here.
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
        const HelperThreads helpers(threads - 1, takeWork);
        takeWork();
    }
    if (failure) std::rethrow_exception(failure);
}

}  // namespace connect4
