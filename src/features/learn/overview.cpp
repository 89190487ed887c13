#include "features/learn/overview.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <optional>
#include <set>

#include "features/learn/climb.hpp"
#include "features/learn/lessons/lessons.hpp"
#include "features/learn/menu_loop.hpp"
#include "features/learn/openings/drill.hpp"
#include "features/learn/puzzles/puzzle_session.hpp"
#include "features/learn/record/reviews.hpp"
#include "player/search/levels.hpp"
#include "textui/opponent_menu.hpp"
#include "textui/storage/files.hpp"
#include "textui/stored_game_menu.hpp"

namespace connect4::learn {
namespace {

/// Once may be chance.
constexpr int MISSES_OF_A_HABIT = 2;
/// Whoever plays this well needs only the lessons on what they miss, and is ready for the climb.
constexpr int STRONG_LEVEL = 8;

std::string keepsMissing(Idea idea) {
    return fmt::format("you keep missing {}", namesOf(idea).display);
}

NextStep lessonStep(const Lesson& lesson, const std::string& why) {
    return {{"Lesson: " + lesson.title, why},
            "connect4 learn " + lesson.name,
            [&lesson](View& view, const Context& context) {
                return takeLesson(lesson, view, context);
            }};
}

NextStep gameStep(const Overview& overview) {
    // Beginning another game would make a loss of this one.
    if (fileExists(overview.unfinished)) {
        return {{"Finish your game", "it is a loss if you begin another"},
                "connect4 play --resume",
                std::bind_front(openStoredGame, overview.unfinished)};
    }
    const int level = overview.games.levelToPlay;
    const bool movesUp = overview.games.movesUp;
    return {{fmt::format("{} level {}", movesUp ? "Move up to" : "Play", level),
             std::string(movesUp ? "you have won three in a row" : describeLevel(level))},
            fmt::format("connect4 play --black level:{}", level),
            [level](View&, const Context& context) { return gameAtLevel(level, {}, context); }};
}

NextStep puzzleStep(const GamesReport& games) {
    for (const auto& [idea, times] : games.missed) {
        const auto* theme = std::ranges::find(THEMES, idea, &Theme::idea);
        if (times < MISSES_OF_A_HABIT || theme == THEMES.end()) continue;
        return {{fmt::format("Puzzles: {}", theme->label), keepsMissing(idea)},
                fmt::format("connect4 puzzle --theme {}", namesOf(idea).word),
                [theme](View& view, const Context& context) {
                    return solvePuzzles({theme->idea}, view, context);
                }};
    }
    return {{"Solve some puzzles", "at your level"},
            "connect4 puzzle",
            [](View& view, const Context& context) { return solvePuzzles({}, view, context); }};
}

NextStep climbStep(int rungsWon) {
    return {{fmt::format("Climb rung {}", rungsWon + 1), "learn to beat the perfect player"},
            "connect4 learn climb",
            [](View& view, const Context& context) { return openClimb(view, context); }};
}

NextStep drillStep(Side side, std::size_t due) {
    return {{"Drill your openings", counted(due, "position") + " due as " + nameOf(side)},
            "connect4 learn openings",
            [side](View& view, const Context& context) {
                return drillOpenings(side, dayNow(), view, context);
            }};
}

Next openGameDetails(View& view, const Context& context) {
    return loopMenu(view, [&] {
        const GamesReport games(pastGames(databaseOf(context)));
        Choices choices{{.title = "Your games", .items = {}, .sections = games.details()}};
        if (const std::string backlog = games.describeBacklog(); !backlog.empty()) {
            choices.add({"Finish the reviews", backlog}, [&]() -> Next {
                finishReviews(context, runnerOf(view, context));
                return actions::CLOSE;
            });
        }
        return choices;
    });
}

}  // namespace

Overview::Overview(const std::vector<Lesson>& allLessons, const Context& context)
    : lessons(allLessons), progress(context), games(pastGames(*context.database)) {
    if (const std::optional<std::string> name = openRatedGame(*context.database)) {
        unfinished = context.stateFolder / (*name + ".c4");
    }
    openingsSeen = Repertoire::builtIn().entries().size();
    for (const Side side : BOTH_SIDES) {
        const Deck deck(side, progress, dayNow());
        openingsSeen -= deck.unseen.size();
        openingsDue.at(indexOf(side)) = deck.due.size();
    }
}

Section Overview::section() const {
    Section all{"So far"};
    const auto add = [&](const char* part, const std::string& state) {
        all.lines.push_back(fmt::format("{:11}{}", part, state));
    };
    const GamesReport::Results& total = games.total;
    add("Games", fmt::format("{} won, {} drawn, {} lost{}", total.wins, total.draws, total.losses,
                             unfinished.empty() ? "" : ", 1 unfinished"));
    add("Rating", games.describeRating());
    add("Lessons", describeLessons(lessons, progress));
    add("Puzzles",
        fmt::format("{} solved, rating {}", progress.puzzlesSolved(), progress.puzzleRating()));
    add("The climb", describeClimb(progress));
    add("Openings",
        fmt::format("{} of {} positions seen, {} due", openingsSeen,
                    Repertoire::builtIn().entries().size(), openingsDue[0] + openingsDue[1]));
    return all;
}

NextStep Overview::nextStep() const {
    if (games.movesUp || fileExists(unfinished)) return gameStep(*this);

    const std::set<std::string> done = progress.lessonsDone();
    const auto isToDo = [&](const Lesson& lesson) { return !done.contains(lesson.key()); };
    for (const auto& [idea, times] : games.missed) {
        for (const Lesson& lesson : lessons) {
            if (times >= MISSES_OF_A_HABIT && isToDo(lesson) &&
                std::ranges::count(lesson.teaches, idea) > 0) {
                return lessonStep(lesson, keepsMissing(idea));
            }
        }
    }
    for (const Side side : BOTH_SIDES) {
        if (const std::size_t due = openingsDue.at(indexOf(side))) return drillStep(side, due);
    }

    // Otherwise the parts take turns, and the one that has waited longest is next.
    std::vector<Part> waiting{Part::LESSONS, Part::GAMES, Part::PUZZLES, Part::CLIMB};
    for (const Part part : progress.partsPractised()) {
        std::erase(waiting, part);
        waiting.push_back(part);
    }
    const auto lesson = std::ranges::find_if(lessons, isToDo);
    const bool needsLessons = lesson != lessons.end() && games.levelToPlay < STRONG_LEVEL;
    const int rungs = progress.rungsWon();
    if (!needsLessons) std::erase(waiting, Part::LESSONS);
    if ((needsLessons && rungs == 0) || rungs >= RUNG_COUNT) std::erase(waiting, Part::CLIMB);
    switch (waiting.front()) {
        case Part::LESSONS: return lessonStep(*lesson, "a few minutes, played on the board");
        case Part::PUZZLES: return puzzleStep(games);
        case Part::CLIMB: return climbStep(rungs);
        default: return gameStep(*this);
    }
}

std::vector<Json> Overview::asJson() const {
    std::vector<Json> objects = games.asJson();
    const NextStep step = nextStep();
    objects.back().update({{"unfinished", unfinished.empty() ? 0 : 1},
                           {"lessons_done", progress.lessonsDone().size()},
                           {"puzzles_solved", progress.puzzlesSolved()},
                           {"puzzle_rating", progress.puzzleRating()},
                           {"rungs_won", std::min(progress.rungsWon(), RUNG_COUNT)},
                           {"openings_seen", openingsSeen},
                           {"openings_due", openingsDue[0] + openingsDue[1]},
                           {"next", {{"text", step.item.label}, {"command", step.command}}}});
    return objects;
}

Next openOverview(const std::vector<Lesson>& lessons, View& view, const Context& context) {
    return loopMenu(view, [&] {
        reviewBriefly(context, runnerOf(view, context));
        const Overview overview(lessons, context);
        const NextStep step = overview.nextStep();
        Choices choices{{.title = "Learn and progress",
                         .items = {},
                         .suggestion = step.item,
                         .sections = {overview.section()}}};
        choices.suggested = [&, take = step.take] { return take(view, context); };
        choices.add({"Lessons", "from four in a row to the opening"},
                    [&] { return openLessons(lessons, view, context); });
        choices.add({"Openings", "browse and drill the first moves"},
                    [&] { return openOpenings(view, context); });
        choices.add({"The climb", "win against perfect play, from ever earlier"},
                    [&] { return openClimb(view, context); });
        if (overview.games.total.games() > 0) {
            choices.add({"Your games", "results by level, accuracy and what you miss"},
                        [&] { return openGameDetails(view, context); });
        }
        return choices;
    });
}

}  // namespace connect4::learn
