#pragma once

#include <functional>
#include <string>

#include "features/learn/puzzles/puzzle.hpp"
#include "textui/activity.hpp"

namespace connect4 {

struct PuzzleSetting {
    std::string title;
    std::function<std::string()> describeProgress;
    /// Called at most once: with true for a solution with no help and no wrong try.
    std::function<void(bool solved)> onResult{};
    /// Called whenever the goal is reached, also with help or after wrong tries.
    std::function<void()> onReached{};
    /// Said in the first position, and once the goal is reached.
    std::string before{};
    std::string after{};
    /// Whether it is part of something longer, which the person can go back to.
    bool inCourse = false;
};

/// Lets the person work on one puzzle, until they ask for the next or leave.
Next attemptPuzzle(const Puzzle& puzzle, View& view, const Context& context,
                   const PuzzleSetting& setting);

}  // namespace connect4
