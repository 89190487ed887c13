#pragma once

#include <thread>
#include <utility>

namespace connect4 {

/// A thread that is waited for when it is destroyed. Not every standard library has std::jthread.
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

}  // namespace connect4
