#pragma once

#include "textui/activity.hpp"
#include "features/learn/progress_keeper.hpp"
#include "features/learn/course_progress.hpp"

namespace connect4 {

/// One round of a side's positions. A missed one comes back until it is answered. The end of the
/// round returns DONE.
Next drillOpenings(Side side, int today, ProgressKeeper<CourseProgress>& keeper, View& view,
                   const Context& context);

}  // namespace connect4
