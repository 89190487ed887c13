#include "features/coach/review/review_session.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "features/coach/analysis_board.hpp"
#include "features/learn/record/review_keeper.hpp"
#include "player/search/budget.hpp"
#include "textui/phrases.hpp"

namespace connect4 {
namespace {

class ReviewSession final : public Activity {
public:
    ReviewSession(const GameRecord& game, View& where, const Context& settings)
        : Activity(where, settings), game_(game), notation_(context.notationFor(game.rules)) {
        *review_ = work("Reviewing the game", [&](const SearchLimits& limits) {
            return reviewGame(game.board(), context.engine, limits, game.given);
        });
        rememberReview(game, *review_, context);
        keyMoments_ = review_->keyMoments(person_);
        at_ = firstShown();
    }

private:
    std::vector<Command> commands() const override {
        using enum Command;
        return {MISTAKE, RETRY, DROP, BACK, FORWARD, EXPLORE, DONE, MENU, QUIT};
    }

    std::optional<Next> obey(const Request& request) override {
        switch (request.command) {
            case Command::BACK: at_ -= at_ > 0 ? 1 : 0; break;
            case Command::FORWARD: at_ = std::min(at_ + 1, review_->moves.size() - 1); break;
            case Command::MISTAKE: goToNextKeyMoment(); break;
            case Command::DROP: return tryMove(request.column);
            case Command::EXPLORE: return exploreLine(lesson().point, std::nullopt);
            case Command::RETRY: return retry(review_->moves[at_]);
            default: return request;
        }
        return std::nullopt;
    }

    /// The person takes the side that erred, against the same computer if there was one.
    GameStart retry(const ReviewedMove& move) const {
        const PlayerSpec& other = game_.player(opponentOf(move.side()));
        const PlayerSpec opponent =
            other.isHuman() || other.isFriend() ? PlayerSpec{PlayerSpec::PERFECT} : other;
        GameRecord record{game_.rules, {opponent, opponent}, game_.moveTime, move.board.moves()};
        record.given = std::min(game_.given, record.moves.size());
        record.players.at(indexOf(move.side())) = PlayerSpec{};
        return {.record = record, .retrying = move};
    }

    std::size_t firstShown() const {
        return keyMoments_.empty() ? review_->moves.size() - 1 : keyMoments_.front();
    }

    void goToNextKeyMoment() {
        if (keyMoments_.empty()) {
            view.say("This game has no key moment.");
            return;
        }
        auto next = std::ranges::find(keyMoments_, at_);
        if (next != keyMoments_.end()) ++next;
        at_ = next == keyMoments_.end() ? keyMoments_.front() : *next;
    }

    std::optional<Next> tryMove(int column) {
        const ReviewedMove& move = review_->moves[at_];
        if (!move.board.isLegal(column)) {
            view.refuseColumn(move.board, column);
            return std::nullopt;
        }
        const bool wasWorse = column == move.column && column != lesson().better.line.front();
        return exploreLine(
            wasWorse ? afterMove(column, lesson().punishment.value_or(Reason{})) : lesson().better,
            column);
    }

    std::optional<Next> exploreLine(const Reason& reason, std::optional<int> tried) {
        const ReviewedMove& move = review_->moves[at_];
        return explore({move.board, reason, describeLesson(move, lesson(), notation_), tried}, view,
                       context);
    }

    /// "Black (you): blunder".
    std::string verdictLine(const ReviewedMove& move) const {
        const std::string who = nameOf(move.side()) + (person_ == move.side() ? " (you)" : "");
        if (move.given) return who + ": given";
        return fmt::format("{}: {}{}", who, nameOf(move.judgement),
                           move.isEstimate() ? " (estimate)" : "");
    }

    std::string placeInGame() const {
        const auto found = std::ranges::find(keyMoments_, at_);
        if (found == keyMoments_.end()) {
            return fmt::format("Before move {} of {}", at_ + 1, review_->moves.size());
        }
        return fmt::format("Key moment {} of {}", found - keyMoments_.begin() + 1,
                           keyMoments_.size());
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
        scene.status = verdictLine(move);
        if (!move.given) scene.judgement = move.judgement;
        scene.news = placeInGame();
        scene.score = describeAccuracy(*review_);
        scene.undone.assign(game_.moves.begin() + static_cast<std::ptrdiff_t>(at_),
                            game_.moves.end());
        if (!move.given) scene.marked = marksOf(move.board, lesson().point);
        // Where no move decided the game, that is said once, on the page that the review opens at.
        if (review_->decidingMove().value_or(firstShown()) == at_)
            scene.marked.words = describeDecision(*review_) + '\n';
        scene.marked.words += describeLesson(move, taught, notation_);
        scene.commands = commands();
        scene.onEnter = Command::DONE;
        scene.question = "Review (a column, retry, explore, back, forward, mistake or done)";
        scene.review = review_;
        view.show(scene);
    }

    const GameRecord& game_;
    Notation notation_;
    std::optional<Side> person_ = game_.onlyPerson();
    std::vector<std::size_t> keyMoments_;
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
