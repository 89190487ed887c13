#include "features/learn/lesson.hpp"
#include "features/learn/progress.hpp"
#include "fuzz/readers.hpp"

namespace {

using namespace connect4;
using namespace connect4::learn;

void checkLessons(const std::string& bytes) {
    static const Engine ENGINE({.hashMegabytes = 1});
    try {
        for (const Lesson& lesson : parseLessons(contentLinesOf(bytes))) {
            promiseSafeToShow(lesson.name + lesson.title);
            for (const LessonPosition& step : lesson.steps) promiseSafeToShow(step.words);
            for (const LessonPosition& exercise : lesson.exercises) {
                promise(exercise.task && !exercise.task->board().isOver(), "a position to play");
                promiseSafeToShow(exercise.words + exercise.afterwards);
            }
            checkLesson(lesson, ENGINE, {std::chrono::milliseconds(1)});
        }
    } catch (const BadInput& refusal) {
        promiseSafeToShow(refusal.what());
    }
}

/// Whatever an import accepts must go into the database, and be readable from there.
template <auto Import>
void checkImport(const std::string& bytes) {
    const Context context{.engineOptions = {.hashMegabytes = 1}, .stateFolder = "imported"};
    std::filesystem::remove_all(context.stateFolder);
    context.database->warn = [](const std::string& warning) { promise(false, warning); };
    try {
        const Database::Statements statements = Import(contentLinesOf(bytes));
        databaseOf(context).write(statements);
    } catch (const BadInput& refusal) {
        promiseSafeToShow(refusal.what());
        return;
    }
    const Progress progress(context);
    promise(progress.puzzleRating() >= LOWEST_RATING, "a rating");
    for (const Puzzle& puzzle : progress.ownPuzzles())
        promise(!puzzle.board().isOver(), "a puzzle");
    for (const auto& [key, card] : progress.schedules()) promise(card.streak >= 0, "a card");
}

const AddReaderChecks LEARN_CHECKS({{"lessons", checkLessons},
                                    {"course-progress", checkImport<importCourseProgress>},
                                    {"puzzle-progress", checkImport<importPuzzleProgress>},
                                    {"reviews", checkImport<importReviews>}});

}  // namespace
