#include "features/learn/record/game_recorder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "features/learn/progress.hpp"
#include "features/learn/record/rating.hpp"
#include "features/learn/record/reviews.hpp"
#include "textui/game_session.hpp"
#include "textui/phrases.hpp"

namespace connect4::learn {
namespace {

bool personHasMoved(const GameRecord& game) {
    for (std::size_t i = game.given; i < game.moves.size() + game.undone.size(); ++i) {
        if (game.players.at(i % 2).isHuman()) return true;
    }
    return false;
}

class GameRecorder final : public GameExtension {
public:
    void onStart(GameSession& session) override {
        now_ = {};
        if (!session.context().atTerminal) return;
        // This also imports the old games, before a new one is saved among them.
        const std::optional<GameRecord> known =
            findGame(databaseOf(session.context()), session.storedAs().stem().string());
        const GameRecord& game = session.game().record();
        now_.isOpen = !game.isOver() && !(known && known->isOver());
        now_.given = known ? known->given : game.moves.size();
        // Someone has put this file into the state folder, so its moves were not played here.
        if (now_.isOpen && !known && !session.storedAs().empty() && personHasMoved(game)) {
            session.noteHelp(Help::POSITION);
        }
    }

    void onChange(GameSession& session) override {
        if (session.game().isOver()) store(session);
    }

    /// After the person's first move, nothing but the result makes a difference to the record.
    void onMove(GameSession& session) override {
        if (!now_.stored) store(session);
    }

    void onEndShown(GameSession& session) override {
        // The engine's tables still hold this game, so it is quicker to review now than later.
        if (!now_.stored || std::exchange(now_.reviewed, true)) return;
        reviewBriefly(session.context(), runnerOf(session.view(), session.context()));
    }

    void addActions(GameSession& session, Bindings& bindings) override {
        if (!now_.nextLevel || !session.game().isOver()) return;
        bindings.add(levelAction(), [&session, level = *now_.nextLevel] {
            GameRecord next = session.rematch();
            next.players.at(indexOf(opponentOf(next.onlyPerson().value()))) = {PlayerSpec::LEVEL,
                                                                               level};
            session.playRematch(next);
        });
    }

    void addToScene(const GameSession& session, Scene& scene) override {
        if (now_.advice.empty() || !session.game().isOver()) return;
        std::string& words = scene.annotation.words;
        words += (words.empty() ? "" : " ") + now_.advice;
        if (now_.nextLevel) scene.controls.onEnter = levelAction();
    }

private:
    /// What is known of the game on the screen.
    struct Current {
        /// Whether it has yet to end. Another line from a finished game is not another game.
        bool isOpen = false;
        /// How many of its first moves were not played here.
        std::size_t given = 0;
        bool stored = false;
        bool reviewed = false;
        std::optional<int> nextLevel{};
        std::string levelLabel{};
        std::string advice{};
    };

    Action levelAction() const {
        return {"level", 'l', now_.levelLabel, "play the level that suits you now"};
    }

    void store(const GameSession& session) {
        GameRecord game = session.game().record();
        if (!now_.isOpen || session.storedAs().empty() || !game.hasHuman()) return;
        game.given = std::min(std::max(game.given, now_.given), game.moves.size());
        if (!game.isOver() && !personHasMoved(game)) return;
        session.context().database->write(storeGame(session.storedAs().stem().string(), game));
        now_.stored = true;
        now_.isOpen = !game.isOver();
        if (game.isOver()) chooseAdvice(game, session.context());
    }

    void chooseAdvice(const GameRecord& game, const Context& context) {
        if (!isRated(game)) {
            GameRecord unaided = game;
            unaided.help.clear();
            if (isRated(unaided)) now_.advice = "Played " + describeHelp(game) + ", so not rated.";
            return;
        }
        const std::vector<PastGame> games = pastGames(*context.database);
        const std::optional<PastGame> run = endOfRun(games);
        if (const std::optional<int> level = suitableLevel(games);
            run && level && level != run->level) {
            now_.nextLevel = level;
            now_.levelLabel = fmt::format("level {}", *level);
            now_.advice = fmt::format("That is three {} in a row. Try level {}.",
                                      run->outcome == Outcome::WIN ? "wins" : "losses", *level);
        } else if (game.winner() && game.winner() != game.onlyPerson() &&
                   Progress(context).lessonsDone().empty()) {
            now_.advice = "For short lessons, choose Learn in the menu.";
        }
    }

    Current now_;
};

}  // namespace

std::unique_ptr<GameExtension> makeGameRecorder() {
    return std::make_unique<GameRecorder>();
}

}  // namespace connect4::learn
