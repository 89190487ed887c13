// The page of progress: all that a person has done, and what to do next.

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <span>

#include "features/learn/course.hpp"
#include "features/learn/record.hpp"
#include "player/search/levels.hpp"
#include "textui/json.hpp"
#include "textui/setup_menu.hpp"
#include "textui/storage/files.hpp"
#include "textui/terminal/plain/pictures.hpp"

namespace connect4::learn {
namespace {

/// Older mistakes say little of what there is still to learn.
constexpr int GAMES_FOR_IDEAS = 20;
constexpr std::size_t IDEAS_SHOWN = 3;
constexpr std::size_t ACCURACIES_SHOWN = 12;
/// With fewer, a rating is mostly its starting guess.
constexpr int GAMES_TO_SHOW_A_RATING = 5;
/// Once may be chance.
constexpr int MISSES_OF_A_HABIT = 2;
/// Whoever plays this well needs only the lessons on what they miss, and is ready for the climb.
constexpr int STRONG_LEVEL = 8;
/// Stands for a level in the table of results, and sorts after them all.
constexpr int OTHER_OPPONENTS = 99;

struct Results {
    int wins = 0;
    int draws = 0;
    int losses = 0;
    /// These are among the wins and the losses.
    int helpedWins = 0;
    int abandoned = 0;

    void add(const PastGame& game) {
        ++(game.outcome == Outcome::WIN ? wins : game.outcome == Outcome::DRAW ? draws : losses);
        if (game.outcome == Outcome::WIN && game.helped) ++helpedWins;
        if (game.abandoned) ++abandoned;
    }

    Json asJson(const std::string& name) const {
        return {{"name", name},          {"games", wins + draws + losses},
                {"wins", wins},          {"draws", draws},
                {"losses", losses},      {"helped_wins", helpedWins},
                {"abandoned", abandoned}};
    }
};

struct Accuracy {
    std::string day;
    int percent = 0;
    bool estimate = false;
};

/// All that a person has done, added up.
struct Overview {
    Overview(const std::vector<Lesson>& allLessons, const Context& context);

    const std::vector<Lesson>& lessons;
    Progress progress;
    Deck strategy{Side::RED, progress, dayNow()};
    Deck openings{Side::BLACK, progress, dayNow()};

    std::vector<PastGame> games;
    std::optional<Rating> rating = ratePerson(games);
    /// The file of the rated game that is waiting to be finished, if there is one.
    std::filesystem::path unfinished;
    Results total;
    /// By level, and last against all the others.
    std::map<int, Results> byLevel;
    /// Of each reviewed game that had no help, the oldest first.
    std::vector<Accuracy> accuracies;
    /// How often each idea was missed in the latest reviewed games, the commonest first.
    std::multimap<int, Idea, std::greater<>> missed;
    int reviewed = 0;
    /// The games with no review, or only a hurried one.
    int backlog = 0;
};

Overview::Overview(const std::vector<Lesson>& allLessons, const Context& context)
    : lessons(allLessons), progress(context), games(pastGames(*context.database)) {
    for (const auto& row :
         context.database->query("SELECT name FROM games WHERE state = 'open' AND rated")) {
        unfinished = context.stateFolder / (row.text(0) + ".c4");
    }
    std::map<Idea, int> misses;
    for (const PastGame& game : games) {
        total.add(game);
        byLevel[game.level == 0 ? OTHER_OPPONENTS : game.level].add(game);
        if (game.abandoned) continue;
        if (!game.summary || game.summary->basis == GameSummary::Basis::HURRIED) ++backlog;
        if (!game.summary) continue;
        const auto& [accuracy, ideas, basis] = *game.summary;
        if (accuracy && !game.helped) {
            accuracies.push_back({game.day, *accuracy, basis != GameSummary::Basis::SOLVED});
        }
        if (++reviewed > GAMES_FOR_IDEAS) continue;
        for (const Idea idea : ideas) ++misses[idea];
    }
    std::ranges::reverse(accuracies);
    for (const auto& [idea, times] : misses) missed.emplace(times, idea);
}

/// "1390 (95% sure: 1210 to 1570), near level 3", or how many more games it takes.
std::string describeRating(const std::optional<Rating>& rating) {
    const int games = rating ? rating->games : 0;
    if (games < GAMES_TO_SHOW_A_RATING) {
        return "after " + counted(GAMES_TO_SHOW_A_RATING - games, "more game") +
               " against a level, without help";
    }
    const auto rounded = [](double elo) { return std::lround(elo / 10) * 10; };
    return fmt::format("{} (95% sure: {} to {}), near level {}", rounded(rating->elo),
                       rounded(rating->low()), rounded(rating->high()), levelNearest(rating->elo));
}

Section summarySection(const Overview& overview) {
    const Results& total = overview.total;
    return {"So far",
            {fmt::format("Games      {} won, {} drawn, {} lost{}", total.wins, total.draws,
                         total.losses, overview.unfinished.empty() ? "" : ", 1 unfinished"),
             "Rating     " + describeRating(overview.rating),
             "Lessons    " + describeLessons(overview.lessons, overview.progress),
             "Puzzles    " + describePuzzles(overview.progress),
             fmt::format("The climb  {} of {} rungs won", overview.progress.rungsWon(), RUNG_COUNT),
             "Strategy   " + describeDeck(overview.strategy),
             "Openings   " + describeDeck(overview.openings)}};
}

Section resultsSection(const Overview& overview) {
    Section section{"Against    won drawn  lost"};
    for (const auto& [level, results] : overview.byLevel) {
        const std::string name =
            level == OTHER_OPPONENTS ? "others" : fmt::format("level {}", level);
        section.lines.push_back(
            fmt::format("{:9}{:5}{:6}{:6}", name, results.wins, results.draws, results.losses));
    }
    if (overview.total.helpedWins > 0) {
        section.lines.push_back(counted(overview.total.helpedWins, "win") + " had help.");
    }
    if (overview.total.abandoned > 0) {
        section.lines.push_back(fmt::format("Lost by leaving: {}.", overview.total.abandoned));
    }
    return section;
}

/// The games are the oldest first.
Section accuracySection(std::span<const Accuracy> games) {
    if (games.empty()) return {"Accuracy", {"No game without help is reviewed yet."}};
    games = games.last(std::min(games.size(), ACCURACIES_SHOWN));
    std::string each;
    double mean = 0;
    for (const auto& [day, percent, estimate] : games) {
        each += fmt::format("{}{}{}%", each.empty() ? "" : " ", estimate ? "~" : "", percent);
        mean += percent / static_cast<double>(games.size());
    }
    const bool estimate = std::ranges::any_of(games, &Accuracy::estimate);
    if (games.size() == 1) return {"Accuracy: " + each + " in the last game without help"};
    return {fmt::format("Accuracy: {}{:.0f}% in the last {} games without help",
                        estimate ? "~" : "", mean, games.size()),
            {each, estimate ? "The latest is last; ~ is an estimate." : "The latest is last."}};
}

Section missedSection(const Overview& overview) {
    const int games = std::min(overview.reviewed, GAMES_FOR_IDEAS);
    Section section{"Most often missed, in " + counted(games, "reviewed game")};
    for (const auto& [times, idea] : overview.missed) {
        if (section.lines.size() == IDEAS_SHOWN) break;
        section.lines.push_back(fmt::format("{:3}  {}", times, namesOf(idea).display));
    }
    if (section.lines.empty()) section.lines.emplace_back("Nothing that the coach can name.");
    return section;
}

std::vector<Section> gameSections(const Overview& all) {
    std::vector sections{resultsSection(all), accuracySection(all.accuracies), missedSection(all)};
    if (all.backlog > 0) {
        sections.push_back(
            {counted(all.backlog, "game") + " to review in full", {"connect4 stats --review"}});
    }
    return sections;
}

Next showGames(const std::vector<Section>& sections, View& view, const Context& /*context*/) {
    view.choose({.title = "Your games", .items = {}, .sections = sections});
    return actions::CLOSE;
}

/// What to do next, and why.
struct NextStep {
    Menu::Item item;
    /// The command line that starts it.
    std::string command;
    Screen screen;
};

std::string keepsMissing(Idea idea) {
    return fmt::format("you keep missing {}", namesOf(idea).display);
}

NextStep lessonStep(const Lesson& lesson, const std::string& why) {
    return {{"Lesson: " + lesson.title, why},
            "connect4 learn " + lesson.name,
            std::bind_front(takeLesson, lesson)};
}

NextStep gameStep(int level, bool movesUp) {
    return {{fmt::format("{} level {}", movesUp ? "Move up to" : "Play", level),
             std::string(movesUp ? "you have won three in a row" : describeLevel(level))},
            fmt::format("connect4 play --black level:{}", level),
            [level](View&, const Context& context) { return gameAtLevel(level, {}, context); }};
}

NextStep puzzleStep(const Overview& overview) {
    for (const auto& [times, idea] : overview.missed) {
        const auto* theme = std::ranges::find(THEMES, idea, &Theme::idea);
        if (times < MISSES_OF_A_HABIT || theme == THEMES.end()) continue;
        return {{fmt::format("Puzzles: {}", theme->label), keepsMissing(idea)},
                fmt::format("connect4 puzzle --theme {}", namesOf(idea).word),
                std::bind_front(solvePuzzles, PuzzleFilter{idea})};
    }
    return {{"Solve some puzzles", "at your level"},
            "connect4 puzzle",
            std::bind_front(solvePuzzles, PuzzleFilter{})};
}

NextStep nextStep(const Overview& overview) {
    if (fileExists(overview.unfinished)) {
        return {{"Finish your game", "it is a loss if you begin another"},
                "connect4 play --resume",
                std::bind_front(openStoredGame, overview.unfinished)};
    }
    const int level = suitableLevel(overview.games).value_or(LEVEL_TO_BEGIN_WITH);
    const std::optional<PastGame> run = endOfRun(overview.games);
    const bool movesUp = run && run->level < level;
    if (movesUp) return gameStep(level, movesUp);

    const auto isToDo = [&](const Lesson& lesson) { return !overview.progress.isDone(lesson); };
    for (const auto& [times, idea] : overview.missed) {
        const auto found =
            std::ranges::find_if(overview.lessons, [&, missed = idea](const Lesson& lesson) {
                return isToDo(lesson) && std::ranges::count(lesson.teaches, missed) > 0;
            });
        if (times >= MISSES_OF_A_HABIT && found != overview.lessons.end())
            return lessonStep(*found, keepsMissing(idea));
    }
    for (const Side side : BOTH_SIDES) {
        const bool isRed = side == Side::RED;
        const std::size_t due = (isRed ? overview.strategy : overview.openings).due.size();
        if (due == 0) continue;
        return {{"Drill your cards", counted(due, "card") + " due as " + nameOf(side)},
                isRed ? "connect4 learn strategy" : "connect4 learn openings",
                std::bind_front(drill, side, dayNow())};
    }

    // Otherwise the parts take turns, and the one that has waited longest is next.
    std::vector<Part> waiting = overview.progress.partsByLastPractice();
    const bool hasDrilled = overview.strategy.unseen.size() < overview.strategy.size;
    if (waiting.back() == Part::LESSONS && !isToDo(lessonCalled("diagrams")) && !hasDrilled) {
        return {{"Red's strategy", "you can read its diagrams now"},
                "connect4 learn strategy",
                openStrategy};
    }
    const auto lesson = std::ranges::find_if(overview.lessons, isToDo);
    const bool needsLessons = lesson != overview.lessons.end() && level < STRONG_LEVEL;
    const int rungs = overview.progress.rungsWon();
    if (!needsLessons) std::erase(waiting, Part::LESSONS);
    if ((needsLessons && rungs == 0) || rungs >= RUNG_COUNT) std::erase(waiting, Part::CLIMB);
    if (waiting[0] == Part::LESSONS)
        return lessonStep(*lesson, "a few minutes, played on the board");
    if (waiting[0] == Part::PUZZLES) return puzzleStep(overview);
    if (waiting[0] == Part::GAMES) return gameStep(level, movesUp);
    return {{fmt::format("Climb rung {}", rungs + 1), "learn to beat the perfect player"},
            "connect4 learn climb",
            std::bind_front(openClimb, freshSeed())};
}

/// The last object of `stats --json`, which is for all the games.
Json totalsAsJson(const Overview& overview) {
    const std::optional<Rating>& rating = overview.rating;
    Json all = overview.total.asJson("all");
    all["elo"] = rating ? Json(std::lround(rating->elo)) : Json();
    all["elo_interval"] =
        rating ? Json{std::lround(rating->low()), std::lround(rating->high())} : Json();
    all["nearest_level"] = rating ? Json(levelNearest(rating->elo)) : Json();
    all["rated_games"] = rating ? rating->games : 0;
    all["accuracy"] = Json::array();
    for (const auto& [day, percent, estimate] : overview.accuracies) {
        all["accuracy"].push_back({{"day", day}, {"percent", percent}, {"estimate", estimate}});
    }
    all["missed"] = Json::array();
    for (const auto& [times, idea] : overview.missed) {
        all["missed"].push_back({{"idea", namesOf(idea).word}, {"times", times}});
    }
    all["unreviewed"] = std::ssize(overview.games) - overview.total.abandoned - overview.reviewed;
    all["unfinished"] = overview.unfinished.empty() ? 0 : 1;
    all["lessons_done"] = overview.progress.lessonsDone();
    all["puzzles_solved"] = overview.progress.puzzlesSolved();
    all["puzzle_rating"] = overview.progress.puzzleRating();
    all["rungs_won"] = overview.progress.rungsWon();
    const Deck& red = overview.strategy;
    const Deck& black = overview.openings;
    all["openings_seen"] = red.size - red.unseen.size() + black.size - black.unseen.size();
    all["openings_due"] = red.due.size() + black.due.size();
    const NextStep step = nextStep(overview);
    all["next"] = {{"text", step.item.label}, {"command", step.command}};
    return all;
}

}  // namespace

Next openOverview(View& view, const Context& context) {
    const std::vector<Lesson> lessons =
        allLessons(context.stateFolder,
                   [&](const std::string& damage) { view.say("Skipping " + damage + '.'); });
    return loopMenu(view, context, [&] {
        reviewBriefly(view, context);
        const Overview overview(lessons, context);
        const NextStep step = nextStep(overview);
        Choices choices{{"Learn and progress", {}, 0, step.item, {summarySection(overview)}},
                        step.screen};
        choices.add({"Lessons", "from four in a row to diagrams"},
                    std::bind_front(openLessons, std::cref(lessons)));
        choices.add({"Red's strategy", "beat the perfect player with a set of cards"},
                    openStrategy);
        choices.add({"Black's openings", "drill the answers to each first move"},
                    std::bind_front(drill, Side::BLACK, dayNow()));
        choices.add({"The climb", "win against perfect play, from ever earlier"},
                    std::bind_front(openClimb, freshSeed()));
        if (!overview.games.empty()) {
            choices.add({"Your games", "results by level, accuracy and what you miss"},
                        std::bind_front(showGames, gameSections(overview)));
        }
        return choices;
    });
}

void printOverview(const Context& context, bool asJson, std::ostream& out) {
    const std::vector<Lesson> lessons = allLessons(context.stateFolder, [](const std::string&) {});
    const Overview overview(lessons, context);
    if (asJson) {
        for (const auto& [level, results] : overview.byLevel) {
            const std::string name =
                level == OTHER_OPPONENTS ? "others" : fmt::format("level:{}", level);
            out << toLine(results.asJson(name)) << '\n';
        }
        out << toLine(totalsAsJson(overview)) << '\n';
        return;
    }
    out << drawSections({summarySection(overview)});
    if (!overview.games.empty()) out << drawSections(gameSections(overview));
    const NextStep step = nextStep(overview);
    out << fmt::format("What next\n{} ({})\n  {}\n", step.item.label, step.item.detail,
                       step.command);
}

}  // namespace connect4::learn
