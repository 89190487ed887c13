#include "features/learn/lessons/lessons.hpp"

#include <fmt/format.h>

#include <utility>

#include "features/learn/lessons/lesson_check.hpp"
#include "features/learn/lessons/demonstration.hpp"
#include "features/learn/puzzles/puzzle_attempt.hpp"
#include "textui/phrases.hpp"

namespace connect4 {
namespace {

class LessonVisit {
public:
    LessonVisit(const CourseLesson& lesson, ProgressKeeper<CourseProgress>& keeper, View& view,
                Context context, std::string following)
        : lesson_(lesson),
          keeper_(keeper),
          view_(view),
          context_(std::move(context)),
          title_("Lesson: " + lesson.title),
          following_(std::move(following)) {
        context_.zeroBased = false;  // a lesson's own words count the columns from 1
    }

    Next run() {
        Next next = demonstrate(lesson_.steps, title_, view_, context_);
        const auto count = static_cast<int>(lesson_.exercises.size());
        const auto& stored = keeper_.progress().nextPosition;
        const int first = stored.contains(lesson_.key()) ? stored.at(lesson_.key()) % count : 0;
        for (int set = 0; next.command == Command::NEXT && set < count && !isDone(); ++set) {
            next = attempt((first + set) % count);
        }
        if (next.command != Command::NEXT) return next;
        view_.say(isDone() ? "Lesson done: " + lesson_.title + '.'
                           : fmt::format("You solved {}, and it takes {} to finish this lesson.",
                                         counted(solved_, "position"), lesson_.toSolve));
        return Request{Command::DONE};
    }

private:
    bool isDone() const { return solved_ >= lesson_.toSolve; }

    std::string wordsAfter(const LessonPosition& exercise) const {
        if (solved_ + 1 < lesson_.toSolve) return exercise.afterwards;
        return fmt::format("{}{}The lesson is done.{}", exercise.afterwards,
                           exercise.afterwards.empty() ? "" : "\n",
                           following_.empty() ? "" : " Next: " + following_ + '.');
    }

    Next attempt(int index) {
        const LessonPosition& exercise = lesson_.exercises.at(index);
        keeper_.update([&](CourseProgress& progress) {
            progress.nextPosition[lesson_.key()] =
                (index + 1) % static_cast<int>(lesson_.exercises.size());
        });
        bool reached = false;
        const auto onReached = [&] {
            if (!std::exchange(reached, true)) ++solved_;
            // Stored at once, so that leaving at the last board loses nothing.
            if (!isDone()) return;
            keeper_.update(
                [&](CourseProgress& progress) { progress.lessons.insert(lesson_.key()); });
        };
        return attemptPuzzle(
            exercise.task.value(), view_, context_,
            {.title = title_,
             .describeProgress =
                 [&] { return fmt::format("Solved {} of {}", solved_, lesson_.toSolve); },
             .onReached = onReached,
             .before = exercise.words,
             .after = wordsAfter(exercise),
             .inCourse = true});
    }

    const CourseLesson& lesson_;
    ProgressKeeper<CourseProgress>& keeper_;
    View& view_;
    Context context_;
    std::string title_;
    std::string following_;
    int solved_ = 0;
};

}  // namespace

void checkOwnLesson(const CourseLesson& lesson, const Engine& engine, const SearchLimits& limits) {
    try {
        checkLesson(lesson, engine, limits);
    } catch (const BadInput& error) {
        throw error.within(lesson.source);
    }
}

Next takeLesson(const CourseLesson& lesson, ProgressKeeper<CourseProgress>& keeper, View& view,
                const Context& context, const std::string& following) {
    return LessonVisit(lesson, keeper, view, context, following).run();
}

}  // namespace connect4
