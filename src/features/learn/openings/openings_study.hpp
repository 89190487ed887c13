#pragma once

#include <functional>
#include <string>

#include "textui/activity.hpp"
#include "features/learn/course_progress.hpp"

namespace connect4 {

/// "16 of 178 positions seen, 4 due".
std::string describeOpenings(const CourseProgress& progress, int today);

/// Offers the repertoire to browse and to drill, until the person leaves. Going back returns DONE.
Next studyOpenings(View& view, const Context& context);

/// The same by another calendar than dayNow().
Next studyOpeningsOn(const std::function<int()>& today, View& view, const Context& context);

}  // namespace connect4
