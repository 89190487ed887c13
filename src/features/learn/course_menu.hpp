#pragma once

#include <optional>
#include <string>
#include <vector>

#include "features/learn/lessons/lesson.hpp"
#include "textui/activity.hpp"

namespace connect4 {

/// The hub of the course: the lessons, the climb and the openings.
Next learn(View& view, const Context& context);

/// Opens one part, such as a lesson's name, and then the hub.
Next learnPart(const std::string& part, View& view, const Context& context);

/// A hub of just these lessons, which have been checked. It opens `part` first, if there is one.
Next takeLessons(std::vector<CourseLesson> lessons, const std::string& part, View& view,
                 const Context& context);

/// The index of the lesson with this name or number.
std::optional<int> findLesson(const std::vector<CourseLesson>& lessons, const std::string& part);

}  // namespace connect4
