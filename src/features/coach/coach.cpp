// What the coach adds to the program: two commands, the analysis board, and its help in a game.
#include <algorithm>
#include <chrono>
#include <memory>
#include <optional>

#include "features/coach/analysis_board.hpp"
#include "features/coach/commands.hpp"
#include "features/coach/hints.hpp"
#include "features/coach/play_out.hpp"
#include "features/coach/review/review_phrases.hpp"
#include "features/coach/review/review_screen.hpp"
#include "features/coach/strategy/strategy.hpp"
#include "player/search/budget.hpp"
#include "textui/game_session.hpp"

namespace connect4 {
namespace {

/// The full screen answers keys meanwhile. The plain view cannot, so it gets less time.
constexpr std::chrono::milliseconds TIME_TO_SUM_UP{2000};
constexpr std::chrono::milliseconds TIME_TO_SUM_UP_IN_PLAIN_VIEW{250};

bool personMayMove(const GameSession& session) {
    return !session.game().isOver() && (session.isPaused() || session.game().humanToMove());
}

class GameCoach final : public GameExtension {
public:
    void addActions(GameSession& session, Bindings& bindings) override {
        using namespace actions::coach;
        const Game& game = session.game();
        if (personMayMove(session)) bindings.add(HINT, [this, &session] { giveHint(session); });
        if (canPlayOut(hints_.reason())) {
            bindings.add(
                PLAY_OUT, [&session, board = game.board(), reason = hints_.reason().value()] {
                    session.follow(playOut(board, reason, session.view(), session.context()));
                });
        }
        if (game.isOver()) {
            bindings.add(REVIEW, [&session] {
                const GameRecord record = session.game().record();
                session.follow(openReview(record, session.view(), session.context()));
            });
        }
        bindings.add(EXPLORE, [this, &session] { openAnalysisBoard(session); });
        bindings.add(ANALYSIS, [this, &session] {
            analysisOn_ = !analysisOn_;
            if (analysisOn_) session.noteHelp(Help::ANALYSIS);
        });
    }

    void addToScene(const GameSession& session, Scene& scene) override {
        const GameRecord& record = session.game().record();
        scene.annotation = hints_.marked();
        if (analysisOn_ && personMayMove(session)) {
            scene.analyser = analyserOf(scene.board, session.context());
        }
        if (!session.game().isOver()) return;
        const std::optional<Side> person = record.onlyPerson();
        if (review_) {
            std::string& news = scene.panel.news;
            // The plain view has already printed what led to the end.
            news = (session.context().fullScreen && !news.empty() ? news + '\n' : "") +
                   summarise(*review_, person);
            scene.moves.notes = notesOf(*review_);
        }
        const bool lost =
            person ? record.winner() == opponentOf(*person) : record.settled && record.winner();
        if ((lost || openedOver_) && !record.moves.empty() && session.context().atTerminal) {
            scene.controls.onEnter = actions::coach::REVIEW;
        }
    }

    void onStart(GameSession& session) override {
        openedOver_ = session.game().isOver();
        // Another feature decides whether a game with a friend may have analysis.
        if (session.game().record().hasFriend()) analysisOn_ = false;
    }

    void onChange(GameSession& session) override {
        openedOver_ = openedOver_ && session.game().isOver();
        hints_ = {};
        review_.reset();
        if (analysisOn_) session.noteHelp(Help::ANALYSIS);
    }

    void onEndShown(GameSession& session) override {
        const GameRecord record = session.game().record();
        const Context& context = session.context();
        if (review_ || !context.atTerminal || !record.hasHuman() || record.moves.empty()) return;
        const auto time = context.fullScreen ? TIME_TO_SUM_UP : TIME_TO_SUM_UP_IN_PLAIN_VIEW;
        review_ = session.view().resultOf(
            "Summing up", limitedTo(context.limits, time),
            [&](const SearchLimits& limits) { return reviewGame(record, context.engine, limits); });
    }

private:
    void giveHint(GameSession& session) {
        session.noteHelp(Help::HINT);
        hints_.giveNext(session.game().board(), session.view(), session.context());
    }

    void openAnalysisBoard(GameSession& session) const {
        session.noteHelp(Help::ANALYSIS);
        const GameRecord& record = session.game().record();
        const Exploration start{.board = record.board(),
                                .reason = hints_.reason(),
                                .words = hints_.marked().words,
                                .ahead = record.undone};
        session.follow(explore(start, session.view(), session.context()));
    }

    bool analysisOn_ = false;
    bool openedOver_ = false;
    // These last until the game next changes.
    Hints hints_;
    std::optional<Review> review_;
};

}  // namespace

void addCoach(Registry& registry) {
    registry.playerKinds.push_back(strategyPlayerKind());
    registry.commands.emplace_back(addAnalyzeCommand);
    registry.commands.emplace_back(addReviewCommand);
    registry.gameExtensions.emplace_back([] { return std::make_unique<GameCoach>(); });
    registry.menuEntries.push_back({9,
                                    {"Analysis board", "set up a position and find its best move"},
                                    [](View& view, const Context& context, const Rules& rules) {
                                        return explore({analysisBoard(rules)}, view, context);
                                    }});
}

}  // namespace connect4
