#include "features/learn/puzzles/puzzle_picker.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace connect4 {

bool PuzzleFilter::allows(const Puzzle& puzzle) const {
    return (theme.empty() || theme == nameOfTheme(puzzle.theme)) &&
           difficulty.value_or(puzzle.difficulty) == puzzle.difficulty;
}

Puzzle PuzzlePicker::next(const PuzzleProgress& progress) {
    if (!std::exchange(lastWasOwn_, false)) {
        for (const Puzzle& puzzle : progress.own) {
            lastWasOwn_ = filter_.allows(puzzle) && shown_.insert(puzzle.toString()).second;
            if (lastWasOwn_) return puzzle;
        }
    }
    const auto unsuitability = [&](const Puzzle& puzzle) {
        const std::string name = PuzzleProgress::nameOf(puzzle);
        const int gap = puzzle.difficulty * PuzzleProgress::POINTS_PER_DIFFICULTY - progress.rating;
        return std::tuple(!filter_.allows(puzzle), shown_.contains(puzzle.toString()),
                          progress.solved.contains(name), progress.missed.contains(name),
                          std::abs(gap));
    };
    const auto best = std::ranges::min_element(builtInPuzzles(), {}, unsuitability);
    if (best == builtInPuzzles().end() || !filter_.allows(*best)) {
        throw std::runtime_error("no puzzle has that theme and difficulty");
    }
    if (!shown_.insert(best->toString()).second) shown_ = {best->toString()};
    return *best;
}

}  // namespace connect4
