// Reading and checking files of lessons. docs/learning.md has the format.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "features/learn/lessons/lesson.hpp"
#include "textui/storage/line_reader.hpp"

namespace connect4::learn {

/// The parts of the course that are not lessons, whose names no lesson may have.
inline constexpr std::string_view CLIMB_PART = "climb";
inline constexpr std::string_view OPENINGS_PART = "openings";

/// One or more. Throws BadInput with the line and the cause. It is checkLesson() that proves them.
std::vector<Lesson> parseLessons(const std::vector<TextLine>& lines);

/// Those of a teacher's file. Throws std::runtime_error. `warn` hears of what is allowed, but
/// unlikely to be meant.
std::vector<Lesson> loadLessons(const std::filesystem::path& path,
                                const std::function<void(const std::string&)>& warn = {});

/// data/lessons.txt, as compiled into the program.
const std::vector<Lesson>& builtInLessons();

/// The built-in lessons, and then those of the state folder's `lessons`, in the order of the files'
/// names. What cannot be used is reported and passed over.
std::vector<Lesson> allLessons(const std::filesystem::path& stateFolder,
                               const std::function<void(const std::string&)>& onDamage);

/// Proves each claim, and that each goal can be reached. Throws BadInput, with the file, the line
/// and the truth, for the first that is false or cannot be proven. The limits are for each search.
void checkLesson(const Lesson& lesson, const Engine& engine, const SearchLimits& limits = {});

}  // namespace connect4::learn
