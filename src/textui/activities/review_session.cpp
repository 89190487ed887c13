#include "textui/activities/review_session.hpp"

#include <fmt/format.h>

#include <map>

#include "textui/activities/hints.hpp"
#include "textui/view/phrases.hpp"

namespace connect4 {
namespace {

/// Each step through a review waits for its lesson, so one may not take a whole move time.
constexpr std::chrono::milliseconds MOST_TIME_PER_LESSON{1000};

class ReviewSession {
public:
    ReviewSession(const Board& game, View& view, const Context& context)
        : game_(game),
          view_(view),
          context_(context),
          notation_(context.notationFor(game.rules())) {}

    std::optional<ReviewedMove> run() {
        view_.runWork("Reviewing the game", context_.limits, [&](const SearchLimits& limits) {
            *review_ = reviewGame(game_, context_.engine, limits);
        });
        const std::size_t last = review_->moves.size() - 1;
        at_ = review_->decidingMove().value_or(last);
        while (true) {
            try {
                showMove();
                throw Interrupted(view_.awaitRequest());
            } catch (const Interrupted& interrupted) {
                const Request& request = interrupted.request;
                switch (request.command) {
                    case Command::BACK: at_ -= at_ > 0 ? 1 : 0; break;
                    case Command::FORWARD: at_ = std::min(at_ + 1, last); break;
                    case Command::MISTAKE: goToNextMistake(); break;
                    case Command::RETRY: return review_->moves[at_];
                    case Command::DONE: return std::nullopt;
                    default: throw;
                }
            }
        }
    }

private:
    void goToNextMistake() {
        const std::size_t count = review_->moves.size();
        for (std::size_t step = 1; step <= count; ++step) {
            if (!review_->moves[(at_ + step) % count].isMistake()) continue;
            at_ = (at_ + step) % count;
            return;
        }
    }

    const Lesson& lesson() {
        if (!lessons_.contains(at_)) {
            SearchLimits brief = context_.limits;
            if (brief.moveTime.count() > 0) {
                brief.moveTime = std::min(brief.moveTime, MOST_TIME_PER_LESSON);
            }
            Lesson lesson;
            view_.runWork("Studying the move", brief, [&](const SearchLimits& limits) {
                lesson = lessonOf(review_->moves[at_], context_.engine, limits);
            });
            lessons_[at_] = lesson;
        }
        return lessons_[at_];
    }

    void showMove() {
        using enum Command;
        const ReviewedMove& move = review_->moves[at_];
        const Lesson& taught = lesson();
        Scene scene{move.board, notation_, "Review"};
        scene.status = fmt::format("Before move {} of {}", at_ + 1, review_->moves.size());
        scene.score = describeAccuracy(*review_);
        scene.undone.assign(game_.moves().begin() + static_cast<std::ptrdiff_t>(at_),
                            game_.moves().end());
        scene.marked = squaresToMark(move.board, taught.better);
        scene.commands = {RETRY, BACK, FORWARD, MISTAKE, DONE, MENU, QUIT};
        scene.onEnter = DONE;
        scene.question = "Review (retry, back, forward, mistake or done)";
        scene.review = review_;
        view_.show(scene);

        const std::optional<std::size_t> deciding = review_->decidingMove();
        if (!deciding) view_.say("No move changed the result.");
        if (deciding == at_) view_.say("This move decided the game.");
        view_.say(describeLesson(move, taught, notation_));
    }

    const Board& game_;
    View& view_;
    const Context& context_;
    Notation notation_;
    std::shared_ptr<Review> review_ = std::make_shared<Review>();
    std::map<std::size_t, Lesson> lessons_;
    std::size_t at_ = 0;
};

}  // namespace

std::optional<ReviewedMove> reviewTogether(const Board& game, View& view, const Context& context) {
    if (!game.moves().empty()) return ReviewSession(game, view, context).run();
    view.say("There are no moves to review.");
    return std::nullopt;
}

void judgeRetry(const ReviewedMove& original, int column, View& view, const Context& context) {
    ReviewedMove retried = original;
    view.runWork("Checking the move", context.limits, [&](const SearchLimits& limits) {
        const Analysis analysis = context.engine.analyze(original.board, limits);
        retried.best = analysis[bestColumnOf(analysis)].value_or(Verdict{});
        retried.played = analysis[column].value_or(Verdict{});
    });
    const std::string result = describeVerdict(original.board, retried.played);
    view.say(retried.isMistake() ? "Not that one: " + result + ". Undo to try again."
                                 : "Well found: " + result + ". Now play on.");
}

}  // namespace connect4
