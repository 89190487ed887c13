#pragma once

#include <functional>
#include <mutex>
#include <vector>

#include "player/support/joining_thread.hpp"

namespace connect4 {

/// Threads that each run `work`, which must not throw, and are waited for on destruction. There
/// are fewer than `wanted`, or none, if the system is short of threads or of memory.
class Helpers {
public:
    Helpers(int wanted, const std::function<void()>& work);

private:
    std::mutex starting_;
    std::vector<JoiningThread> threads_;
};

}  // namespace connect4
