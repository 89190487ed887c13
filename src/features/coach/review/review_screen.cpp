#include "features/coach/review/review_screen.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "features/coach/analysis_board.hpp"
#include "features/coach/play_out.hpp"
#include "features/coach/review/review_phrases.hpp"
#include "player/search/budget.hpp"

namespace connect4 {
namespace {

constexpr Action NEXT_KEY_MOMENT{"next", 'n', "next", "go to the next key moment"};
constexpr Action RETRY_MOVE{"retry", 'r', "retry", "play on from here, with another move"};

class ReviewScreen final : public Activity {
public:
    ReviewScreen(GameRecord game, Review review, View& where, const Context& settings)
        : Activity(where, settings), game_(std::move(game)), review_(std::move(review)) {}

private:
    const ReviewedMove& move() const { return review_.moves[at_]; }

    void addActions(Bindings& bindings) override {
        if (!keyMoments_.empty()) bindings.add(NEXT_KEY_MOMENT, [this] { goToNextKeyMoment(); });
        if (!move().given && commentaries_.contains(at_) && canPlayOut(commentary().point())) {
            bindings.add(actions::coach::PLAY_OUT, [this] {
                const Board board = commentary().boardOfPoint(move());
                follow(playOut(board, commentary().point(), view, context));
            });
        }
        bindings.add(actions::coach::EXPLORE, [this] { exploreLine(); });
        const auto inFooter = [](Action action) {
            action.place = Action::Place::FOOTER;
            return action;
        };
        bindings.add(inFooter(actions::STEP_BACK), [this] { at_ -= at_ > 0 ? 1 : 0; });
        bindings.add(inFooter(actions::STEP_FORWARD),
                     [this] { at_ = std::min(at_ + 1, review_.moves.size() - 1); });
        bindings.add(RETRY_MOVE, [this] { finish(retry()); });
    }

    Scene scene() override {
        Scene scene{move().board, notation_, "Review"};
        scene.panel.headline = fmt::format(
            "{}{}: {}{}", nameOf(move().side()), person_ == move().side() ? " (you)" : "",
            nameOf(move().judgement()), move().isEstimate() && !move().given ? " (estimate)" : "");
        scene.panel.tone = toneOf(move().judgement());
        scene.panel.news = placeInGame();
        // The plain view's table ends with the accuracy.
        if (context.fullScreen) scene.panel.score = describeAccuracy(review_);
        scene.moves = {{game_.moves.begin() + static_cast<std::ptrdiff_t>(at_), game_.moves.end()},
                       notesOf(review_),
                       true};
        if (!move().given) scene.annotation = marksOf(move(), commentary());
        scene.annotation.words = words();
        scene.controls.onEnter = keyMoments_.empty() ? actions::CLOSE : NEXT_KEY_MOMENT;
        return scene;
    }

    std::string words() {
        // Where no move decided the game, that is said once, on the page that the review opens at.
        const bool decides = review_.decidingMove().value_or(firstShown()) == at_;
        const std::string start = decides ? describeDecision(review_) + '\n' : "";
        return start + describeCommentary(move(), commentary(), notation_);
    }

    /// The person takes the side that is to move, against the same computer if there was one.
    GameStart retry() const {
        const PlayerSpec& other = game_.player(opponentOf(move().side()));
        const PlayerSpec opponent =
            other.computerKind() != nullptr ? other : PlayerSpec{PlayerSpec::PERFECT};
        GameRecord record{game_.rules, {opponent, opponent}, game_.moveTime, move().board.moves()};
        record.given = record.moves.size();
        record.players.at(indexOf(move().side())) = PlayerSpec{};
        record.help = {Help::RETRY};
        return {.record = record,
                .notes = {fmt::format("{} played column {} here. Try another way, and play on.",
                                      nameOf(move().side()), notation_.column(move().column))}};
    }

    std::size_t firstShown() const {
        return keyMoments_.empty() ? review_.moves.size() - 1 : keyMoments_.front();
    }

    void goToNextKeyMoment() {
        auto next = std::ranges::find(keyMoments_, at_);
        if (next != keyMoments_.end()) ++next;
        if (keyMoments_ == std::vector{at_}) view.say("This is the only key moment.");
        at_ = next == keyMoments_.end() ? keyMoments_.front() : *next;
    }

    void exploreLine() {
        const Commentary& said = commentary();
        const std::string words = describeCommentary(move(), said, notation_);
        follow(explore({said.boardOfPoint(move()), said.point(), words}, view, context));
    }

    std::string placeInGame() const {
        const auto found = std::ranges::find(keyMoments_, at_);
        if (found == keyMoments_.end()) {
            return fmt::format("Before move {} of {}", at_ + 1, review_.moves.size());
        }
        return fmt::format("Key moment {} of {}, by importance", found - keyMoments_.begin() + 1,
                           keyMoments_.size());
    }

    const Commentary& commentary() {
        if (!commentaries_.contains(at_)) {
            commentaries_.emplace(at_, work("Studying the move", [&](const SearchLimits& limits) {
                                      return commentOn(move(), context.engine,
                                                       limitedTo(limits, TIME_TO_EXPLAIN));
                                  }));
        }
        return commentaries_[at_];
    }

    GameRecord game_;
    Review review_;
    Notation notation_ = context.notationFor(game_.rules);
    std::optional<Side> person_ = game_.onlyPerson();
    std::vector<std::size_t> keyMoments_ = review_.keyMoments(person_);
    std::map<std::size_t, Commentary> commentaries_;
    std::size_t at_ = firstShown();
};

}  // namespace

Next openReview(const GameRecord& game, View& view, const Context& context) {
    if (game.moves.empty()) {
        view.say("There are no moves to review.");
        return actions::CLOSE;
    }
    const Context during = context.during(game);
    const std::optional<Review> review = unlessCancelled([&] {
        return view.resultOf("Reviewing the game", during.limits, [&](const SearchLimits& limits) {
            return reviewGame(game, during.engine, limits);
        });
    });
    if (!review) return actions::CLOSE;
    if (!context.fullScreen) view.say('\n' + drawReview(*review, context.notationFor(game.rules)));
    return ReviewScreen(game, *review, view, during).run();
}

}  // namespace connect4
