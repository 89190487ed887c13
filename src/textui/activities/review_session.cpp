#include "textui/activities/review_session.hpp"

#include <fmt/format.h>

#include <map>

#include "player/search/budget.hpp"
#include "textui/activities/hints.hpp"
#include "textui/view/phrases.hpp"

namespace connect4 {
namespace {

class ReviewSession final : public Activity {
public:
    ReviewSession(const GameRecord& game, View& where, const Context& settings)
        : Activity(where, settings), game_(game), notation_(context.notationFor(game.rules)) {
        *review_ = work("Reviewing the game", [&](const SearchLimits& limits) {
            return reviewGame(game.board(), context.engine, limits, game.given);
        });
        at_ = review_->decidingMove().value_or(review_->moves.size() - 1);
    }

private:
    std::vector<Command> commands() const override {
        using enum Command;
        return {RETRY, BACK, FORWARD, MISTAKE, DONE, MENU, QUIT};
    }

    std::optional<Next> obey(const Request& request) override {
        switch (request.command) {
            case Command::BACK: at_ -= at_ > 0 ? 1 : 0; break;
            case Command::FORWARD: at_ = std::min(at_ + 1, review_->moves.size() - 1); break;
            case Command::MISTAKE: goToNextMistake(); break;
            case Command::RETRY: return retry(review_->moves[at_]);
            default: return request;
        }
        return std::nullopt;
    }

    /// The person takes the side that erred, against the same computer if there was one.
    GameStart retry(const ReviewedMove& move) const {
        const PlayerSpec& other = game_.player(opponentOf(move.side()));
        const PlayerSpec opponent = other.isHuman() ? PlayerSpec{PlayerSpec::Kind::PERFECT} : other;
        GameRecord record{game_.rules, {opponent, opponent}, game_.moveTime, move.board.moves()};
        record.given = std::min(game_.given, record.moves.size());
        record.players.at(indexOf(move.side())) = PlayerSpec{};
        return {.record = record, .retrying = move};
    }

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
            lessons_.emplace(at_, work("Studying the move", [&](const SearchLimits& limits) {
                                 return lessonOf(review_->moves[at_], context.engine,
                                                 limitedTo(limits, TIME_TO_EXPLAIN));
                             }));
        }
        return lessons_[at_];
    }

    void show() override {
        const ReviewedMove& move = review_->moves[at_];
        const Lesson& taught = lesson();
        Scene scene{move.board, notation_, "Review"};
        scene.status = fmt::format("Before move {} of {}", at_ + 1, review_->moves.size());
        scene.score = describeAccuracy(*review_);
        scene.undone.assign(game_.moves.begin() + static_cast<std::ptrdiff_t>(at_),
                            game_.moves.end());
        if (!move.given) scene.marked = squaresToMark(move.board, taught.better);
        scene.commands = commands();
        scene.onEnter = Command::DONE;
        scene.question = "Review (retry, back, forward, mistake or done)";
        scene.review = review_;
        view.show(scene);

        if (review_->decidingMove().value_or(at_) == at_) view.say(describeDecision(*review_));
        view.say(describeLesson(move, taught, notation_));
    }

    const GameRecord& game_;
    Notation notation_;
    std::shared_ptr<Review> review_ = std::make_shared<Review>();
    std::map<std::size_t, Lesson> lessons_;
    std::size_t at_ = 0;
};

}  // namespace

Next reviewTogether(const GameRecord& game, View& view, const Context& context) {
    if (!game.moves.empty()) return ReviewSession(game, view, context.during(game)).run();
    view.say("There are no moves to review.");
    return Request{Command::DONE};
}

void judgeRetry(const ReviewedMove& original, int column, View& view, const Context& context) {
    const Analysis analysis = view.resultOf(
        "Checking the move", context.limits,
        [&](const SearchLimits& limits) { return context.engine.analyze(original.board, limits); });
    const ReviewedMove retried{original.board, column, verdictOn(analysis, column),
                               bestColumnOf(analysis), verdictOnPosition(original.board, analysis)};
    const std::string result = describeVerdict(original.board, retried.played);
    const bool sure = !retried.isEstimate();
    view.say(retried.isMistake() ? fmt::format("{} that one: {}. Undo to try again.",
                                               sure ? "Not" : "Probably not", result)
                                 : fmt::format("{}: {}. Now play on.",
                                               sure ? "Well found" : "That looks good", result));
}

}  // namespace connect4
