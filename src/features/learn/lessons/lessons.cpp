#include "features/learn/lessons/lessons.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "features/coach/reasons/reason_phrases.hpp"
#include "features/learn/exercise.hpp"
#include "features/learn/lessons/lesson_file.hpp"
#include "features/learn/menu_loop.hpp"

namespace connect4::learn {
namespace {

constexpr Action GO_ON{actions::STEP_FORWARD.word, 0, "go on", "go on to the next step"};
constexpr Action SKIP_STEPS{NEXT.word, NEXT.key, "skip", "skip to the positions to play"};
/// As many as the board shows at once.
constexpr std::size_t GHOSTS_ON_A_PAGE = 3;

Annotation marksOfStep(const LessonPosition& step) {
    Annotation marks{.rings = step.rings};
    for (const LessonClaim& each : step.claims) {
        if (const auto* threats = std::get_if<claim::Threats>(&each.what)) {
            for (const Square square : threats->squares) {
                marks.threats.push_back({square, threats->side});
            }
        } else if (const auto* safe = std::get_if<claim::SafeSquares>(&each.what)) {
            marks.rings.insert(marks.rings.end(), safe->squares.begin(), safe->squares.end());
        }
    }
    return marks;
}

/// Shows a lesson's steps, and ends with NEXT when the person is ready to play.
class Demonstration final : public Activity {
public:
    Demonstration(const Lesson& lesson, View& where, const Context& settings)
        : Activity(where, settings), lesson_(lesson) {
        for (std::size_t step = 0; step < lesson.steps.size(); ++step) {
            std::size_t played = 0;
            do {
                pages_.push_back({step, played});
                played += GHOSTS_ON_A_PAGE;
            } while (played < lesson.steps[step].ghosts.size());
        }
    }

private:
    /// A step with a long line has several pages, each with more of the line played.
    struct Page {
        std::size_t step = 0;
        std::size_t played = 0;
    };

    Scene scene() override {
        const auto [number, played] = pages_[at_];
        const LessonPosition& step = lesson_.steps[number];
        Scene scene{step.board(), Notation{}, "Lesson: " + lesson_.title};
        if (played == 0) scene.annotation = marksOfStep(step);
        for (std::size_t i = 0; i < played; ++i) scene.board.drop(step.ghosts[i]);
        Reason ahead{.line = {step.ghosts.begin() + static_cast<int>(played), step.ghosts.end()}};
        ahead.shown = std::min(ahead.line.size(), GHOSTS_ON_A_PAGE);
        scene.annotation.ghosts = marksOf(scene.board, ahead).ghosts;
        scene.annotation.words = step.words;
        scene.panel.score = fmt::format("Step {} of {}", number + 1, lesson_.steps.size());
        if (!scene.board.isOver())
            scene.panel.status = nameOf(scene.board.sideToMove()) + " to move";
        scene.controls.onEnter = GO_ON;
        return scene;
    }

    void addActions(Bindings& bindings) override {
        bindings.add(GO_ON, [this] { at_ + 1 < pages_.size() ? void(++at_) : finish(NEXT); });
        bindings.add(actions::STEP_BACK, [this] { at_ -= at_ > 0 ? 1 : 0; });
        bindings.add(SKIP_STEPS, [this] { finish(NEXT); });
        bindings.add(actions::coach::EXPLORE, [this] {
            const LessonPosition& step = lesson_.steps[pages_[at_].step];
            follow(explore({.board = step.board(), .ahead = step.ghosts}, view, context));
        });
    }

    const Lesson& lesson_;
    std::vector<Page> pages_;
    std::size_t at_ = 0;
};

class LessonExercise final : public Exercise {
public:
    /// `solved` counts the exercises of this visit.
    LessonExercise(const Lesson& lesson, const LessonPosition& position, int& solved, View& where,
                   const Context& settings)
        : Exercise(position.task.value(), "Lesson: " + lesson.title, position.words, where,
                   settings),
          lesson_(lesson),
          afterwards_(position.afterwards),
          count_(solved) {}

private:
    std::string score() const override {
        return fmt::format("Solved {} of {}", count_, lesson_.toSolve);
    }

    std::string onSolved() override {
        if (++count_ < lesson_.toSolve) return afterwards_;
        Progress(context).finishLesson(lesson_.key());
        return afterwards_ + (afterwards_.empty() ? "" : " ") + "The lesson is done.";
    }

    const Lesson& lesson_;
    std::string afterwards_;
    int& count_;
};

/// The tests check the built-in lessons.
bool holdsUp(const Lesson& lesson, View& view, const Context& context) {
    if (lesson.source.empty() || lesson.checked) return true;
    try {
        view.runWork("Checking the lesson", context.limits, [&](const SearchLimits& limits) {
            checkLesson(lesson, context.engine, limits);
        });
        return true;
    } catch (const BadInput& error) {
        view.say(fmt::format("That lesson cannot be used: {}.", error.what()));
        return false;
    }
}

}  // namespace

Next takeLesson(const Lesson& lesson, View& view, const Context& context) {
    if (!holdsUp(lesson, view, context)) return actions::CLOSE;
    Context fromOne = context;
    fromOne.zeroBased = false;  // a lesson's own words count the columns from 1
    Next next = Demonstration(lesson, view, fromOne).run();

    Progress progress(context);
    const auto count = static_cast<int>(lesson.exercises.size());
    const int first = progress.nextExercise(lesson.key());
    int solved = 0;
    for (int set = 0; next.action == NEXT && set < count && solved < lesson.toSolve; ++set) {
        const int index = (first + set) % count;
        progress.setNextExercise(lesson.key(), (index + 1) % count);
        next = LessonExercise(lesson, lesson.exercises.at(index), solved, view, fromOne).run();
    }
    if (next.action != NEXT) return next;
    view.say(solved == lesson.toSolve
                 ? "Lesson done: " + lesson.title + '.'
                 : fmt::format("You solved {}, and it takes {} to finish this lesson.",
                               counted(solved, "position"), lesson.toSolve));
    return actions::CLOSE;
}

std::string describeLessons(const std::vector<Lesson>& lessons, const Progress& progress) {
    const std::set<std::string> done = progress.lessonsDone();
    const auto isDone = [&](const Lesson& lesson) { return done.contains(lesson.key()); };
    return fmt::format("{} of {} done", std::ranges::count_if(lessons, isDone), lessons.size());
}

Next openLessons(const std::vector<Lesson>& lessons, View& view, const Context& context) {
    const Progress progress(context);
    return loopMenu(view, [&] {
        const std::set<std::string> done = progress.lessonsDone();
        const auto isDone = [&](const Lesson& lesson) { return done.contains(lesson.key()); };
        const auto next = std::ranges::find_if_not(lessons, isDone);
        Choices choices{{"Lessons: " + describeLessons(lessons, progress), {}}};
        if (next != lessons.end())
            choices.menu.preselected = static_cast<int>(next - lessons.begin());
        for (const Lesson& lesson : lessons) {
            choices.add({lesson.title, isDone(lesson) ? "done" : ""},
                        [&] { return takeLesson(lesson, view, context); });
        }
        return choices;
    });
}

}  // namespace connect4::learn
