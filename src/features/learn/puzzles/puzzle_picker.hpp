#pragma once

#include <optional>
#include <set>
#include <string>

#include "features/learn/puzzles/puzzle_progress.hpp"

namespace connect4 {

struct PuzzleFilter {
    /// A name from nameOfTheme(), or empty for all.
    std::string theme{};
    /// Without one, difficulty follows the player's rating.
    std::optional<int> difficulty{};

    bool allows(const Puzzle& puzzle) const;
};

/// Chooses the puzzles of one sitting. Every other one is a mistake of the player's, while there
/// are any. The rest are the nearest to the player's rating: new ones, then those missed before.
class PuzzlePicker {
public:
    explicit PuzzlePicker(PuzzleFilter filter) : filter_(std::move(filter)) {}

    /// Throws std::runtime_error if the filter allows none.
    Puzzle next(const PuzzleProgress& progress);

private:
    PuzzleFilter filter_;
    std::set<std::string> shown_;
    bool lastWasOwn_ = false;
};

}  // namespace connect4
