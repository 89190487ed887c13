// The commands learn, puzzle and stats, and this feature's places in the menu and in a game.

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "features/learn/course.hpp"
#include "features/learn/record.hpp"
#include "textui/command_line.hpp"
#include "textui/json.hpp"
#include "textui/storage/files.hpp"
#include "textui/terminal/plain/progress_line.hpp"

namespace connect4::learn {
namespace {

struct LearnFlags {
    std::string part;
    std::optional<std::string> file;
    bool list = false;
};

struct PuzzleFlags {
    std::string theme;
    std::optional<int> difficulty;
    std::optional<int> mine;
    std::optional<std::uint64_t> seed;
};

std::vector<Lesson> checkedLessonsOf(const std::string& file, const Options& options,
                                     const Console& console) {
    const Engine engine(options.engineOptions());
    std::vector<Lesson> lessons = loadLessons(file);
    for (const Lesson& lesson : lessons) {
        const std::string warning = "connect4: warning: the lesson " + inQuotes(lesson.name);
        if (std::ranges::count(builtInLessons(), lesson.name, &Lesson::name) > 0) {
            console.err << warning << " has the name of a built-in one, which hides it\n";
        }
        if (lesson.solve > lesson.toSolve()) {
            console.err << warning << " has more positions to solve than to try\n";
        }
        ProgressLine line(console, ProgressLine::InLogs::NOW_AND_THEN);
        checkLesson(lesson, engine, line.following("Checking " + lesson.name, options.limits()));
    }
    return lessons;
}

int listLessons(const std::vector<Lesson>& lessons, const Options& options,
                const Console& console) {
    const Context context = options.context(console);
    std::size_t width = 0;
    for (const Lesson& lesson : lessons) width = std::max(width, lesson.name.size());
    int number = 0;
    for (const Lesson& lesson : lessons) {
        const bool done = Progress(context).isDone(lesson);
        ++number;
        console.out << (options.json ? toLine({{"number", number},
                                               {"name", lesson.name},
                                               {"title", lesson.title},
                                               {"done", done},
                                               {"built_in", lesson.source.empty()}})
                                     : fmt::format("{:2}  {:{}}  {:4}  {}", number, lesson.name,
                                                   width, done ? "done" : "-", lesson.title))
                    << '\n';
    }
    return 0;
}

/// What opens the part of the course with this name or number. Empty if there is none.
Screen findPart(const std::string& part, const std::vector<Lesson>& lessons) {
    for (int i = 0; i < std::ssize(lessons); ++i) {
        if (lessons[i].name == part || parseInteger<int>(part) == i + 1) {
            return std::bind_front(takeLesson, lessons[i]);
        }
    }
    if (part == "strategy") return openStrategy;
    if (part == OPENINGS_PART) return std::bind_front(drill, Side::BLACK, dayNow());
    if (part == CLIMB_PART) return std::bind_front(openClimb, freshSeed());
    return {};
}

int runLearn(const LearnFlags& flags, const Options& options, const Console& console) {
    const std::string part = lowerCase(flags.part);
    if (options.json && !flags.list) {
        if (part != "strategy") throw UsageError("--json needs --list or strategy");
        printStrategyAsJson(options.context(console), console.out);
        return 0;
    }
    const auto report = [&](const std::string& damage) {
        if (flags.list) console.err << "connect4: skipping " << damage << '\n';
    };
    const std::vector<Lesson> lessons = flags.file ? checkedLessonsOf(*flags.file, options, console)
                                                   : allLessons(stateFolder(), report);
    if (flags.list) return listLessons(lessons, options, console);

    const auto open = findPart(part.empty() && lessons.size() == 1 ? "1" : part, lessons);
    if (!part.empty() && !open) {
        throw UsageError(inQuotes(flags.part) +
                         " is not strategy, openings, climb or a lesson that learn --list shows");
    }
    return withTextUI(options, console, [&](View& view, const Context& context) {
        Next next = open ? visit(open, view, context) : actions::CLOSE;
        if (!next.goesBack()) return next;
        return flags.file ? openLessons(lessons, view, context) : openOverview(view, context);
    });
}

int printNewPuzzles(int count, std::uint64_t seed, const Options& options, const Console& console) {
    ProgressLine line(console, ProgressLine::InLogs::NOW_AND_THEN);
    const auto report = [&](std::size_t found) { line.updateCount("puzzles", found, count); };
    const std::vector<Puzzle> puzzles = minePuzzles(
        Engine(options.engineOptions()),
        {count, seed, options.rules(), options.threadCount(), {options.limits().moveTime}, report});
    line.clear();
    console.out << PUZZLE_LIST_HEADER << '\n';
    for (const Puzzle& puzzle : puzzles) console.out << puzzle.toString() << '\n';
    if (std::ssize(puzzles) == count) return 0;
    throw std::runtime_error("these rules yield only " + counted(puzzles.size(), "puzzle"));
}

int runPuzzle(const PuzzleFlags& flags, const Options& options, const Console& console) {
    if (flags.mine) return printNewPuzzles(*flags.mine, flags.seed.value_or(1), options, console);
    if (options.rules() != Rules{}) {
        throw UsageError("the built-in puzzles are for " + Rules{}.describe() +
                         "; only --mine takes other rules");
    }
    const PuzzleFilter filter{ideaCalled(lowerCase(flags.theme)), flags.difficulty};
    if (std::ranges::none_of(builtInPuzzles(), std::bind_front(&PuzzleFilter::allows, filter))) {
        throw std::runtime_error("no puzzle has that theme and difficulty");
    }
    return withTextUI(options, console, std::bind_front(solvePuzzles, filter));
}

int runStats(bool reviewAll, const Options& options, const Console& console) {
    const Context context = options.context(console);
    ProgressLine line(console, ProgressLine::InLogs::NOW_AND_THEN);
    reviewPastGames(reviewAll, context, [&](const std::string& label, const View::Work& work) {
        if (reviewAll) line.update(label);
        work(context.limits);
    });
    line.clear();
    printOverview(context, options.json, console.out);
    return 0;
}

void addLearnCommand(const Flags& program) {
    auto& own = program.storage<LearnFlags>();
    const Flags flags =
        program.command("learn", "Take lessons, and learn to beat the perfect player",
                        std::bind_front(runLearn, std::cref(own)));
    const Flag part =
        flags.text("PART", "", own.part, "A lesson's name or number, strategy, openings or climb");
    flags.toggle("--list", own.list, "Print a line for each lesson instead").excludes({part});
    flags.text("--file", "FILE", own.file, "Check and use the lessons of this file");
    flags.json();
    flags.search();
    flags.display();
}

void addPuzzleCommand(const Flags& program) {
    auto& own = program.storage<PuzzleFlags>();
    const Flags flags =
        program.command("puzzle", "Solve puzzles", std::bind_front(runPuzzle, std::cref(own)))
            .withUsualFlags();
    std::vector<std::string> themes(THEMES.size());
    std::ranges::transform(THEMES, themes.begin(),
                           [](const Theme& theme) { return namesOf(theme.idea).word; });
    flags.text("--theme", "NAME", own.theme, "Only " + listed(themes, std::identity{}, " or "))
        .oneOf(themes);
    flags.number("--difficulty", own.difficulty, Puzzle::EASIEST, Puzzle::HARDEST,
                 "Only this difficulty, 1 to 10");
    flags.number("--mine", own.mine, 1, 1000000, "Print this many new puzzles instead");
    flags.seed(own.seed);
}

void addStatsCommand(const Flags& program) {
    bool& reviewAll = program.storage<bool>();
    const Flags flags = program.command("stats", "Show your games, lessons, puzzles and next step",
                                        std::bind_front(runStats, std::cref(reviewAll)));
    flags.toggle("--review", reviewAll, "First review every game that still needs it");
    flags.json();
    flags.search();
}

}  // namespace
}  // namespace connect4::learn

namespace connect4 {

void addLearn(Registry& registry) {
    using namespace learn;
    registry.commands.insert(registry.commands.end(),
                             {addPuzzleCommand, addLearnCommand, addStatsCommand});
    const auto addEntry = [&](int place, const Menu::Item& item, auto* open) {
        const auto withAnyRules = [open](View& view, const Context& context, const Rules&) {
            return open(view, context);
        };
        registry.menuEntries.push_back({place, item, withAnyRules});
    };
    addEntry(5, {"Puzzles", "find the winning move"}, openPuzzles);
    addEntry(6, {"Learn and progress", "lessons, your record and what to do next"}, openOverview);
    registry.gameExtensions.emplace_back(makeGameRecorder);
    registry.suitableLevel = [](const Context& context) {
        return suitableLevel(pastGames(databaseOf(context)));
    };
}

}  // namespace connect4
