#pragma once

#include <string>
#include <vector>

#include "features/learn/lessons/lesson.hpp"
#include "textui/activity.hpp"

namespace connect4 {

/// Lets the person go through a lesson's steps. Ends with NEXT when they are ready to play.
Next demonstrate(const std::vector<LessonPosition>& steps, const std::string& title, View& view,
                 const Context& context);

}  // namespace connect4
