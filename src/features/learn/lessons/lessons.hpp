#pragma once

#include <string>
#include <vector>

#include "features/learn/lessons/lesson.hpp"
#include "features/learn/progress.hpp"
#include "textui/activity.hpp"

namespace connect4::learn {

/// One visit: the steps, and then positions until enough are solved or all have been set.
/// A teacher's lesson is checked first, unless that has been done.
Next takeLesson(const Lesson& lesson, View& view, const Context& context);

/// "2 of 12 done".
std::string describeLessons(const std::vector<Lesson>& lessons, const Progress& progress);

/// Offers these lessons, with the first that is not done chosen.
Next openLessons(const std::vector<Lesson>& lessons, View& view, const Context& context);

}  // namespace connect4::learn
