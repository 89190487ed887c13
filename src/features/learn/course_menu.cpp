#include "features/learn/course_menu.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <utility>

#include "textui/text.hpp"
#include "features/learn/climb/climb.hpp"
#include "features/learn/openings/drill_schedule.hpp"
#include "features/learn/lessons/lessons.hpp"
#include "features/learn/openings/openings_study.hpp"
#include "features/learn/lessons/lesson_file.hpp"
#include "textui/phrases.hpp"

namespace connect4 {
namespace {

class CourseHub {
public:
    /// Unless it is the whole course, the lessons have been checked and are all there is.
    CourseHub(std::vector<CourseLesson> lessons, bool isWholeCourse, View& view,
              const Context& context)
        : lessons_(std::move(lessons)),
          isWholeCourse_(isWholeCourse),
          view_(view),
          context_(context),
          keeper_(view, context) {}

    Next run(const std::string& part) {
        Next next = part.empty() ? Request{Command::DONE} : open(part);
        while (next.goesBack()) {
            keeper_.refresh();
            const std::optional<std::string> chosen = choose();
            next = chosen ? open(*chosen) : Request{Command::MENU};
        }
        return next;
    }

private:
    int count() const { return static_cast<int>(lessons_.size()); }

    bool isDone(int index) const {
        return keeper_.progress().lessons.contains(lessons_[index].key());
    }

    /// The first that is not done, from the one last taken on, or from `skipped` after it.
    std::optional<int> nextLesson(int skipped = 0) const {
        for (int i = skipped; i < count(); ++i) {
            if (const int index = (last_ + i) % count(); !isDone(index)) return index;
        }
        return std::nullopt;
    }

    /// A menu, and the part that each of its items stands for.
    struct Page {
        Menu menu;
        std::vector<std::string> parts{};

        void add(Menu::Item item, std::string part) {
            menu.items.push_back(std::move(item));
            parts.push_back(std::move(part));
        }
    };

    Page contents() const {
        int done = 0;
        for (int i = 0; i < count(); ++i) done += isDone(i) ? 1 : 0;
        Page page{{fmt::format("Learn: {} of {} done", done, counted(count(), "lesson")), {}}};
        const std::optional<int> next = nextLesson();
        for (int i = 0; i < count(); ++i) {
            page.add({fmt::format("[{}] {}", isDone(i) ? 'x' : ' ', lessons_[i].title),
                      i == next ? "next" : ""},
                     lessons_[i].name);
        }
        page.menu.preselected = next.value_or(isWholeCourse_ ? count() : 0);
        if (isWholeCourse_) {
            // They have letters, so that the numbers are the lessons' own.
            const CourseProgress& progress = keeper_.progress();
            page.add({"The climb", describeClimb(progress), Command::PLAY},
                     std::string(CLIMB_PART));
            page.add({"Openings", describeOpenings(progress, dayNow()), Command::EXPLORE},
                     std::string(OPENINGS_PART));
        }
        page.add({"Main menu", "", Command::MENU}, "");
        return page;
    }

    /// Nothing if the person goes back.
    std::optional<std::string> choose() {
        const Page page = contents();
        try {
            const std::string& part = page.parts.at(view_.choose(page.menu));
            return part.empty() ? std::nullopt : std::optional(part);
        } catch (const Interrupted& interrupted) {
            if (interrupted.request.command != Command::DONE) throw;
            return std::nullopt;
        }
    }

    /// What the hub will offer once the lesson last opened is done, if anything.
    std::string titleOfFollowing() const {
        if (const std::optional<int> next = nextLesson(1)) return lessons_[*next].title;
        return isWholeCourse_ ? "The climb" : "";
    }

    Next open(const std::string& part) {
        return orInterruption([&]() -> Next {
            if (isWholeCourse_ && part == CLIMB_PART) return climb(view_, context_);
            if (isWholeCourse_ && part == OPENINGS_PART) return studyOpenings(view_, context_);
            const std::optional<int> index = findLesson(lessons_, part);
            if (!index) view_.say("There is no lesson " + inQuotes(part) + '.');
            if (!index || !holdsUp(lessons_[*index])) return Request{Command::DONE};
            last_ = *index;
            return takeLesson(lessons_[*index], keeper_, view_, context_, titleOfFollowing());
        });
    }

    /// The built-in lessons are checked by the tests.
    bool holdsUp(const CourseLesson& lesson) {
        if (lesson.source.empty() || !isWholeCourse_) return true;
        try {
            view_.runWork("Checking the lesson", context_.limits, [&](const SearchLimits& limits) {
                checkOwnLesson(lesson, context_.engine, limits);
            });
            return true;
        } catch (const BadInput& error) {
            view_.say(fmt::format("That lesson cannot be used: {}.", error.what()));
            return false;
        }
    }

    std::vector<CourseLesson> lessons_;
    bool isWholeCourse_;
    View& view_;
    const Context& context_;
    ProgressKeeper<CourseProgress> keeper_;
    int last_ = 0;
};

}  // namespace

Next learn(View& view, const Context& context) {
    return learnPart("", view, context);
}

Next learnPart(const std::string& part, View& view, const Context& context) {
    const auto report = [&](const std::string& damage) { view.say("Skipping " + damage + '.'); };
    return CourseHub(allLessons(context.stateFolder, report), true, view, context).run(part);
}

Next takeLessons(std::vector<CourseLesson> lessons, const std::string& part, View& view,
                 const Context& context) {
    return CourseHub(std::move(lessons), false, view, context).run(part);
}

std::optional<int> findLesson(const std::vector<CourseLesson>& lessons, const std::string& part) {
    for (int i = 0; i < std::ssize(lessons); ++i) {
        if (lessons[i].name == lowerCase(part) || parseInteger<int>(part) == i + 1) return i;
    }
    return std::nullopt;
}

}  // namespace connect4
