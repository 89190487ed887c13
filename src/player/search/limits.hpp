#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>

namespace connect4 {

/// How far a search has come.
struct SearchProgress {
    /// The last depth finished, in single moves; 0 if there is none yet.
    int depth = 0;
    /// Whether it is searching to the end of the game.
    bool solving = false;
    std::uint64_t nodes = 0;
    std::chrono::duration<double> elapsed{};
};

/// What one search may use, and how to follow and stop it.
struct SearchLimits {
    /// Zero for no limit.
    std::chrono::milliseconds moveTime{0};
    int threads = 1;
    /// Another thread may set this flag to end the search as if its time were up.
    const std::atomic<bool>* stop = nullptr;
    /// Called about ten times a second, on the thread that began the search. It may throw.
    std::function<void(const SearchProgress&)> onProgress{};
};

}  // namespace connect4
