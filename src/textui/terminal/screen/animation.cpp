#include "textui/terminal/screen/animation.hpp"

#include <cmath>

namespace connect4::screen {

/// A falling disc gathers speed: four rows take twice as long as one.
constexpr std::chrono::duration<double> TIME_FOR_FIRST_ROW{0.08};

void Animation::drop(Square target, int rows, Clock::time_point now) {
    const Clock::time_point start = drops_.empty() ? now : std::max(now, drops_.back().end);
    const auto time =
        duration_cast<Clock::duration>(TIME_FOR_FIRST_ROW * std::sqrt(rows - 1 - target.row));
    drops_.push_back({target, rows, start, start + time});
}

std::vector<FallingDisc> Animation::frameAt(Clock::time_point now) {
    std::erase_if(drops_, [&](const Drop& drop) { return now >= drop.end; });
    std::vector<FallingDisc> frame;
    for (const Drop& drop : drops_) {
        const auto fallen = static_cast<int>(std::pow((now - drop.start) / TIME_FOR_FIRST_ROW, 2));
        frame.push_back({drop.target, now < drop.start ? drop.rows : drop.rows - 1 - fallen});
    }
    return frame;
}

}  // namespace connect4::screen
