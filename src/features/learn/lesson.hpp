// Lessons and their files, which data/lessons.txt describes. All are on the standard board.
#pragma once

#include <algorithm>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "features/coach/strategy/strategy.hpp"
#include "features/learn/puzzle.hpp"
#include "textui/storage/fields.hpp"
#include "textui/terminal/scene.hpp"

namespace connect4::learn {

/// A step of the demonstration, or a position for the learner to play.
struct LessonPosition {
    /// The line of the lesson's file on which it begins.
    TextLine line{};
    std::vector<int> moves{};
    std::string words{};
    /// The lines that state something of the position, for checkLesson() to prove.
    std::vector<Field> claims{};

    /// A step draws these, and the moves that lie ahead.
    Annotation marks{};
    std::vector<int> ghosts{};

    /// Red is to win by it.
    std::optional<Diagram> diagram{};

    /// Set in a position to play, with what is said once it is solved.
    std::optional<Puzzle> task{};
    std::string afterwards{};

    Board board() const { return analysisBoard(Rules{}, moves); }
};

struct Lesson {
    /// One word, for the command line.
    std::string name{};
    std::string title{};
    /// It is suggested to whoever keeps missing one of these.
    std::vector<Idea> teaches{};
    std::vector<LessonPosition> steps{};
    std::vector<LessonPosition> exercises{};
    std::optional<int> solve{};
    /// A teacher's file. Empty if it is built in.
    std::string source{};

    /// How many of the exercises are to be solved in one visit.
    int toSolve() const { return std::min(solve.value_or(3), static_cast<int>(exercises.size())); }

    /// Its name in the database. A teacher's lesson may have the same name as a built-in one.
    std::string key() const { return source.empty() ? name : "own/" + name; }
};

/// The parts of the course that are not lessons, whose names no lesson may have.
inline constexpr std::string_view CLIMB_PART = "climb";
inline constexpr std::string_view OPENINGS_PART = "openings";

/// One or more. Throws BadInput with the line and the cause. It is checkLesson() that proves them.
std::vector<Lesson> parseLessons(const std::vector<TextLine>& lines);

/// Those of a teacher's file. Throws std::runtime_error.
std::vector<Lesson> loadLessons(const std::filesystem::path& path);

/// data/lessons.txt, as compiled into the program.
const std::vector<Lesson>& builtInLessons();

/// There must be a built-in one of this name.
inline const Lesson& lessonCalled(const std::string& name) {
    return *std::ranges::find(builtInLessons(), name, &Lesson::name);
}

/// The built-in lessons, and then those of the state folder's `lessons`, in the order of the files'
/// names. What cannot be used is reported and passed over.
std::vector<Lesson> allLessons(const std::filesystem::path& stateFolder,
                               const std::function<void(const std::string&)>& onDamage);

/// Proves each claim, and that each goal can be reached. Throws BadInput, with the file, the line
/// and the truth, for the first that is false or cannot be proven. The limits are for each search.
void checkLesson(const Lesson& lesson, const Engine& engine, const SearchLimits& limits = {});

}  // namespace connect4::learn
