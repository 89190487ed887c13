#pragma once

#include <cstdint>
#include <string>

#include "textui/activity.hpp"
#include "features/learn/course_progress.hpp"

namespace connect4 {

/// "3 of 12 rungs won".
std::string describeClimb(const CourseProgress& progress);

/// Offers the rungs that are open, until the person leaves. Going back returns DONE.
Next climb(View& view, const Context& context);

/// The same, with the positions and defences that follow from a seed.
Next climbWithSeed(std::uint64_t seed, View& view, const Context& context);

}  // namespace connect4
