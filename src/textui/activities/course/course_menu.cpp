#include "textui/activities/course/course_menu.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <utility>

#include "board/text/words.hpp"
#include "textui/activities/course/climb.hpp"
#include "textui/activities/course/drill_schedule.hpp"
#include "textui/activities/course/lessons.hpp"
#include "textui/activities/course/openings_study.hpp"
#include "textui/storage/lesson_file.hpp"
#include "textui/view/phrases.hpp"

namespace connect4 {
namespace {

/// With the other entries, they fit into 24 lines.
constexpr int LESSONS_ON_A_PAGE = 14;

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
        while (!next.game && next.command == Command::DONE) {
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

    /// The first that is not done, from the one last taken on.
    std::optional<int> nextLesson() const {
        for (int i = 0; i < count(); ++i) {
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

    Page pageFrom(int first) const {
        int done = 0;
        for (int i = 0; i < count(); ++i) done += isDone(i) ? 1 : 0;
        Page page{{fmt::format("Learn: {} of {} done", done, counted(count(), "lesson")), {}}};
        const std::optional<int> next = nextLesson();
        const int end = std::min(count(), first + LESSONS_ON_A_PAGE);
        for (int i = first; i < end; ++i) {
            page.add({fmt::format("[{}] {}", isDone(i) ? 'x' : ' ', lessons_[i].title),
                      i == next ? "next" : ""},
                     lessons_[i].name);
            if (i == next) page.menu.preselected = i - first;
        }
        if (isWholeCourse_) {
            if (!next) page.menu.preselected = end - first;
            const CourseProgress& progress = keeper_.progress();
            page.add({"The climb", describeClimb(progress)}, std::string(CLIMB_PART));
            page.add({"Openings", describeOpenings(progress, dayNow())},
                     std::string(OPENINGS_PART));
        }
        if (count() > LESSONS_ON_A_PAGE) page.add({"More lessons", "", Command::NEXT}, "");
        page.add({"Main menu", "", Command::MENU}, "");
        return page;
    }

    /// Nothing if the person goes back.
    std::optional<std::string> choose() {
        int first = nextLesson().value_or(0) / LESSONS_ON_A_PAGE * LESSONS_ON_A_PAGE;
        while (true) {
            const Page page = pageFrom(first);
            int index = 0;
            try {
                index = view_.choose(page.menu);
            } catch (const Interrupted& interrupted) {
                if (interrupted.request.command != Command::DONE) throw;
                return std::nullopt;
            }
            if (!page.parts.at(index).empty()) return page.parts[index];
            if (page.menu.items[index].command != Command::NEXT) return std::nullopt;
            first = first + LESSONS_ON_A_PAGE < count() ? first + LESSONS_ON_A_PAGE : 0;
        }
    }

    Next open(const std::string& part) {
        return orInterruption([&]() -> Next {
            if (isWholeCourse_ && part == CLIMB_PART) return climb(view_, context_);
            if (isWholeCourse_ && part == OPENINGS_PART) return studyOpenings(view_, context_);
            const std::optional<int> index = findLesson(lessons_, part);
            if (!index) view_.say("There is no lesson " + inQuotes(part) + '.');
            if (!index || !holdsUp(lessons_[*index])) return Request{Command::DONE};
            last_ = *index;
            return takeLesson(lessons_[*index], keeper_, view_, context_);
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
    ProgressKeeper keeper_;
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
