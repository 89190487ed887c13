#include "features/learn/record/record_page.hpp"

#include <fmt/format.h>

#include "features/learn/course_menu.hpp"
#include "textui/opponent_menu.hpp"
#include "features/learn/puzzles/puzzle_session.hpp"
#include "features/coach/review/review_session.hpp"
#include "textui/stored_game_menu.hpp"
#include "features/learn/course_progress.hpp"
#include "features/learn/lessons/lesson_file.hpp"
#include "textui/phrases.hpp"
#include "features/learn/record/record_phrases.hpp"

namespace connect4 {
namespace {

Next takeStep(const NextStep& step, View& view, const Context& context) {
    using enum NextStep::Kind;
    switch (step.kind) {
        case LESSON: return learnPart(step.lesson->name, view, context);
        case CLIMB: return learnPart(std::string(CLIMB_PART), view, context);
        case PUZZLES: return solvePuzzles(view, context, {std::string(nameOfTheme(step.idea))});
        default:
            context.preferences->set("level", step.level);
            return gameAtLevel(step.level, Rules{}, context);
    }
}

Menu pageOfRecord(const PlayingRecord& record, const NextStep& step) {
    Menu page{.title = "Your record",
              .items = {describeStep(step, record)},
              .sections = sectionsOf(record)};
    page.items.push_back(record.total.games() == 0
                             ? Menu::Item{"Learn", "short lessons, played on the board"}
                             : Menu::Item{"Your games", "review any of them"});
    if (const std::string backlog = describeBacklog(record); !backlog.empty()) {
        page.items.push_back({"Finish the reviews", backlog});
    }
    page.items.push_back({"Main menu", "", Command::MENU});
    return page;
}

}  // namespace

StoredRecord::StoredRecord(const Context& context, const ReviewKeeper::Warn& warn)
    : history_(GameHistory::storedIn(context.stateFolder, context.limits.threads)),
      keeper_(context, warn) {
    if (const std::size_t count = history_.damage.size(); count > 0) {
        warn("skipping " + history_.damage.front() +
             (count > 1 ? "; and " + counted(count - 1, "more file") : ""));
    }
    try {
        lessonsDone_ = CourseProgress::storedIn(context.stateFolder).lessons;
    } catch (const std::runtime_error& error) {
        warn(std::string("skipping ") + error.what());
    }
    keeper_.reviewBriefly(history_.records());
}

NextStep StoredRecord::nextStep(const PlayingRecord& record) const {
    return nextStepFor(record, builtInLessons(), lessonsDone_);
}

void StoredRecord::finishReviews(const Runner& run) {
    const std::vector<const GameRecord*> left = keeper_.leftToReview(history_.records());
    try {
        bool goOn = true;
        for (std::size_t i = 0; goOn && i < left.size(); ++i) {
            run(fmt::format("Reviewing game {} of {}", i + 1, left.size()),
                [&](const SearchLimits& limits) { goOn = keeper_.reviewFully(*left[i], limits); });
            keeper_.store(true);
        }
    } catch (...) {
        keeper_.store();
        throw;
    }
    keeper_.store();
}

Next showRecord(View& view, const Context& context) {
    enum RecordEntry : std::uint8_t { SUGGESTION, GAMES, FINISH };
    StoredRecord stored(context, [&](const std::string& text) { view.say(sentence(text)); });
    const auto run = [&](const std::string& label, const View::Work& work) {
        view.runWork(label + (context.fullScreen ? " (Esc stops)" : ""), context.limits, work);
    };
    Next next = Request{Command::DONE};
    while (next.goesBack()) {
        const PlayingRecord record = stored.record();
        const NextStep step = stored.nextStep(record);
        const Menu page = pageOfRecord(record, step);
        const int chosen = view.choose(page);
        if (page.items.at(chosen).command) return {};
        if (chosen == SUGGESTION) return takeStep(step, view, context);
        if (record.total.games() == 0) return learn(view, context);
        next = orInterruption([&]() -> Next {
            if (chosen == FINISH) {
                stored.finishReviews(run);
            } else if (const auto game = askForStoredGame("Review which game?", view, context)) {
                return reviewTogether(game->record, view, context);
            }
            return Request{Command::DONE};
        });
    }
    return next;
}

}  // namespace connect4
