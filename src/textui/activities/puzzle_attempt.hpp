#pragma once

#include <functional>
#include <string>

#include "player/coach/puzzle.hpp"
#include "textui/activities/activity.hpp"

namespace connect4 {

struct PuzzleSetting {
    /// Whether the puzzle comes from one of the person's games.
    bool isOwn = false;
    std::function<std::string()> describeProgress;
    /// Called at most once: with true for a solution with no help and no wrong try.
    std::function<void(bool solved)> onResult;
};

/// Lets the person work on one puzzle, until they ask for the next or leave.
Next attemptPuzzle(const Puzzle& puzzle, View& view, const Context& context,
                   const PuzzleSetting& setting);

}  // namespace connect4
