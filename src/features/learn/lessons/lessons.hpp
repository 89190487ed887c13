#pragma once

#include "features/learn/lessons/lesson.hpp"
#include "textui/activity.hpp"
#include "features/learn/progress_keeper.hpp"
#include "features/learn/course_progress.hpp"

namespace connect4 {

/// checkLesson(), with errors that also name the teacher's file.
void checkOwnLesson(const CourseLesson& lesson, const Engine& engine, const SearchLimits& limits);

/// One visit: the demonstration, and then positions until enough are solved or all have been set.
/// Ends with DONE, unless the person leaves the course. The last board names `following`.
Next takeLesson(const CourseLesson& lesson, ProgressKeeper<CourseProgress>& keeper, View& view,
                const Context& context, const std::string& following = "");

}  // namespace connect4
