#include "features/coach/reasons/coach_marks.hpp"

#include <algorithm>
#include <utility>

namespace connect4 {

Annotation marksOf(const Board& board, const Reason& reason, std::string words) {
    Annotation marks{std::move(words), reason.squares};
    // The move itself is always drawn.
    const std::size_t count = std::min(std::max<std::size_t>(reason.shown, 1), reason.line.size());
    Board ahead = board;
    for (std::size_t i = 0; i < count && ahead.isLegal(reason.line[i]); ++i) {
        const Side side = ahead.sideToMove();
        marks.ghosts.push_back({ahead.drop(reason.line[i]), side, static_cast<int>(i) + 1});
    }
    return marks;
}

}  // namespace connect4
