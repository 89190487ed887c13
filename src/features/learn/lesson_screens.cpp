// Shows a lesson's steps, and sets its positions.

#include <algorithm>
#include <functional>

#include "features/coach/analysis_board.hpp"
#include "features/coach/reasons/reason_phrases.hpp"
#include "features/learn/course.hpp"

namespace connect4::learn {
namespace {

constexpr Action GO_ON{actions::STEP_FORWARD.word, 0, "go on", "go on to the next step"};
constexpr Action SKIP_STEPS{NEXT.word, NEXT.key, "skip", "skip to the positions to play"};
/// As many as the board shows at once.
constexpr int GHOSTS_ON_A_PAGE = 3;

/// Shows a lesson's steps, and ends with NEXT when the person is ready to play.
class Demonstration final : public Activity {
public:
    Demonstration(const Lesson& lesson, View& where, const Context& settings)
        : Activity(where, settings), lesson_(lesson) {}

private:
    Scene scene() override {
        const LessonPosition& step = lesson_.steps[step_];
        Scene scene{step.board(), Notation{}, "Lesson: " + lesson_.title};
        if (played_ == 0) scene.annotation = step.marks;
        for (int i = 0; i < played_; ++i) scene.board.drop(step.ghosts[i]);
        std::vector<int> ahead(step.ghosts.begin() + played_, step.ghosts.end());
        ahead.resize(std::min<std::size_t>(ahead.size(), GHOSTS_ON_A_PAGE));
        scene.annotation.ghosts = ghostsOf(scene.board, ahead);
        scene.annotation.words = step.words;
        scene.panel.score = fmt::format("Step {} of {}", step_ + 1, lesson_.steps.size());
        if (!scene.board.isOver()) {
            scene.panel.status = "An example, with " + nameOf(scene.board.sideToMove()) + " next";
        }
        scene.controls.onEnter = GO_ON;
        return scene;
    }

    void addActions(Bindings& bindings) override {
        bindings.add(GO_ON, [this] { goOn(); });
        bindings.add(actions::STEP_BACK, [this] {
            if (played_ == 0 && step_ > 0) --step_;
            played_ = 0;
        });
        bindings.add(SKIP_STEPS, [this] { finish(NEXT); });
        bindings.add(actions::coach::EXPLORE, [this] {
            const LessonPosition& step = lesson_.steps[step_];
            follow(explore({.board = step.board(), .ahead = step.ghosts}, view, context));
        });
    }

    void goOn() {
        played_ += GHOSTS_ON_A_PAGE;
        if (played_ < std::ssize(lesson_.steps[step_].ghosts)) return;
        played_ = 0;
        if (++step_ == lesson_.steps.size()) finish(NEXT);
    }

    const Lesson& lesson_;
    std::size_t step_ = 0;
    /// A long line of moves is shown a page at a time. So many of them are on the board.
    int played_ = 0;
};

}  // namespace

Next takeLesson(const Lesson& lesson, View& view, const Context& context) {
    try {
        // The tests check the built-in lessons.
        if (!lesson.source.empty()) {
            view.runWork("Checking the lesson", context.limits, [&](const SearchLimits& limits) {
                checkLesson(lesson, context.engine, limits);
            });
        }
    } catch (const BadInput& error) {
        view.say(fmt::format("That lesson cannot be used: {}.", error.what()));
        return actions::CLOSE;
    }
    Context fromOne = context;
    fromOne.zeroBased = false;  // a lesson's own words count the columns from 1
    Next next = Demonstration(lesson, view, fromOne).run();

    Progress progress(context);
    const auto count = static_cast<int>(lesson.exercises.size());
    const int first = progress.nextExercise(lesson);
    int solved = 0;
    for (int set = 0; next.action == NEXT && set < count && solved < lesson.toSolve(); ++set) {
        const int index = (first + set) % count;
        progress.setNextExercise(lesson, (index + 1) % count);
        const LessonPosition& position = lesson.exercises.at(index);
        Exercise exercise{position.task.value(), "Lesson: " + lesson.title, position.words};
        exercise.score = [&](bool /*unaided*/) {
            return fmt::format("Solved {} of {}", solved, lesson.toSolve());
        };
        exercise.onSolved = [&](bool /*unaided*/) {
            if (++solved < lesson.toSolve()) return position.afterwards;
            progress.finishLesson(lesson);
            return std::string(trimmed(position.afterwards + " The lesson is done."));
        };
        next = position.diagram ? playCard(exercise, {.diagram = *position.diagram},
                                           /*isShown=*/true, view, fromOne)
                                : playExercise(exercise, view, fromOne);
    }
    if (next.action != NEXT) return next;
    view.say(solved == lesson.toSolve()
                 ? "Lesson done: " + lesson.title + '.'
                 : fmt::format("You solved {}, and it takes {} to finish this lesson.",
                               counted(solved, "position"), lesson.toSolve()));
    return actions::CLOSE;
}

std::string describeLessons(const std::vector<Lesson>& lessons, const Progress& progress) {
    const auto isDone = std::bind_front(&Progress::isDone, &progress);
    return fmt::format("{} of {} done", std::ranges::count_if(lessons, isDone), lessons.size());
}

Next openLessons(const std::vector<Lesson>& lessons, View& view, const Context& context) {
    const Progress progress(context);
    return loopMenu(view, context, [&] {
        const auto isDone = std::bind_front(&Progress::isDone, &progress);
        const auto next = std::ranges::find_if_not(lessons, isDone);
        const int chosen = next == lessons.end() ? 0 : static_cast<int>(next - lessons.begin());
        Choices choices{{"Lessons: " + describeLessons(lessons, progress), {}, chosen}};
        for (const Lesson& lesson : lessons) {
            choices.add({lesson.title, isDone(lesson) ? "done" : ""},
                        std::bind_front(takeLesson, lesson));
        }
        return choices;
    });
}

}  // namespace connect4::learn
