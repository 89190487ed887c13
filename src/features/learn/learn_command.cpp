#include <fmt/format.h>

#include <memory>

#include "features/learn/course_menu.hpp"
#include "features/learn/lessons/lessons.hpp"
#include "textui/command_line.hpp"
#include "textui/json.hpp"
#include "textui/storage/files.hpp"
#include "features/learn/lessons/lesson_file.hpp"
#include "textui/terminal/plain/progress_line.hpp"

namespace connect4 {
namespace {

struct LearnSettings {
    std::string part;
    std::optional<std::string> file;
    bool list = false;
};

std::vector<CourseLesson> checkedLessonsOf(const std::string& file, const Options& options,
                                           const Console& console) {
    std::vector<CourseLesson> lessons = loadLessons(file, [&](const std::string& warning) {
        console.err << "connect4: warning: " << warning << '\n';
    });
    const Engine engine(options.engineOptions());
    ProgressLine progress(console, ProgressLine::InLogs::NOW_AND_THEN);
    for (const CourseLesson& lesson : lessons) {
        checkOwnLesson(lesson, engine,
                       progress.following("Checking " + lesson.name, options.limits()));
    }
    return lessons;
}

void listLessons(const std::vector<CourseLesson>& lessons, const Options& options,
                 const Console& console) {
    CourseProgress progress;
    try {
        progress = CourseProgress::storedIn(stateFolder());
    } catch (const std::runtime_error& error) {
        console.err << "connect4: skipping " << error.what() << '\n';
    }
    std::size_t width = 0;
    for (const CourseLesson& lesson : lessons) width = std::max(width, lesson.name.size());
    int number = 0;
    for (const CourseLesson& lesson : lessons) {
        const bool done = progress.lessons.contains(lesson.key());
        ++number;
        console.out << (options.json ? json::lesson(number, lesson, done)
                                     : fmt::format("{:2}  {:{}}  {:4}  {}", number, lesson.name,
                                                   width, done ? "done" : "-", lesson.title))
                    << '\n';
    }
}

int learnCommand(const LearnSettings& settings, const Options& options, const Console& console) {
    if (options.json && !settings.list) throw UsageError("--json needs --list");
    const auto report = [&](const std::string& damage) {
        if (settings.list) console.err << "connect4: skipping " << damage << '\n';
    };
    const std::vector<CourseLesson> lessons =
        settings.file ? checkedLessonsOf(*settings.file, options, console)
                      : allLessons(stateFolder(), report);
    if (settings.list) {
        listLessons(lessons, options, console);
        return 0;
    }

    std::string part = lowerCase(settings.part);
    const bool isOtherPart = !settings.file && (part == CLIMB_PART || part == OPENINGS_PART);
    if (!part.empty() && !isOtherPart && !findLesson(lessons, part)) {
        throw UsageError(fmt::format(
            "{} is not a lesson's name or number{}; learn --list shows the lessons",
            inQuotes(settings.part), settings.file ? " in that file" : ", climb or openings"));
    }
    if (part.empty() && lessons.size() == 1) part = lessons.front().name;
    return withTextUI(options, console, [&](View& view, const Context& context) {
        return settings.file ? takeLessons(lessons, part, view, context)
                             : learnPart(part, view, context);
    });
}

}  // namespace

void addLearn(const Flags& program) {
    const auto settings = std::make_shared<LearnSettings>();
    const auto run = [settings](const Options& options, const Console& console) {
        return learnCommand(*settings, options, console);
    };
    const Flags flags = program.command("learn", "Take lessons, the climb or the openings", run);
    const Flag part =
        flags.text("PART", "", settings->part, "A lesson's name or number, climb or openings");
    flags.toggle("--list", settings->list, "Print a line for each lesson instead").excludes({part});
    flags.text("--file", "FILE", settings->file, "Check and use the lessons of this file");
    flags.json();
    flags.search();
    flags.display();
}

}  // namespace connect4
