#include "features/learn/record/game_recorder.hpp"

#include <fmt/format.h>

#include <utility>

#include "features/learn/progress.hpp"
#include "features/learn/record/rating.hpp"
#include "features/learn/record/reviews.hpp"
#include "textui/game_session.hpp"

namespace connect4::learn {
namespace {

/// Whether a person chose any of the first `count` moves.
bool personHasMoved(const GameRecord& game, std::size_t count) {
    for (std::size_t i = game.given; i < count; ++i) {
        if (game.players.at(i % 2).isHuman()) return true;
    }
    return false;
}

class GameRecorder final : public GameExtension {
public:
    void onStart(GameSession& session) override {
        const GameRecord& game = session.game().record();
        now_ = {.closed = !session.context().atTerminal || !game.hasHuman() || game.isOver(),
                .movesAtStart = game.moves.size() + game.undone.size()};
        // Old games must be imported before a new one is saved among them.
        if (session.context().atTerminal) databaseOf(session.context());
    }

    void onChange(GameSession& session) override {
        GameRecord game = session.game().record();
        if (now_.closed || session.storedAs().empty()) return;
        if (!game.isOver() && !personHasMoved(game, game.moves.size())) return;
        Database& database = *session.context().database;
        const std::string name = session.storedAs().stem().string();
        if (!now_.stored) {
            now_.fromElsewhere =
                personHasMoved(game, now_.movesAtStart) && !findGame(database, name);
        }
        if (now_.fromElsewhere) {
            game.help.insert(Help::POSITION);
            game.given = std::min(now_.movesAtStart, game.moves.size());
        }
        // Until it ends, more moves make no difference to the record.
        if (!std::exchange(now_.stored, true) || game.isOver()) {
            database.write(storeGame(name, game));
        }
        now_.closed = game.isOver();
        if (now_.closed) chooseAdvice(game, session.context());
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
        /// Whether there is nothing more to record. Another line from a finished game is no game.
        bool closed = true;
        std::size_t movesAtStart = 0;
        bool stored = false;
        /// Whether it opened with moves that were not played here, as from a file typed by hand.
        bool fromElsewhere = false;
        bool reviewed = false;
        std::optional<int> nextLevel{};
        std::string levelLabel{};
        std::string advice{};
    };

    Action levelAction() const {
        return {"level", 'l', now_.levelLabel, "play the level that suits you now"};
    }

    void chooseAdvice(const GameRecord& game, const Context& context) {
        if (!isRated(game)) return;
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
