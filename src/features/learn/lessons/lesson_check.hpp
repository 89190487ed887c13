#pragma once

#include "features/learn/lessons/lesson.hpp"

namespace connect4::learn {

/// Proves each claim, and that each goal can be reached. Throws BadInput, with the file, the line
/// and the truth, for the first that is false or cannot be proven. The limits are for each search.
void checkLesson(const Lesson& lesson, const Engine& engine, const SearchLimits& limits = {});

}  // namespace connect4::learn
