#pragma once

#include <memory>
#include <optional>

#include "textui/game_keeper.hpp"
#include "features/coach/hints.hpp"
#include "textui/remote_session.hpp"
#include "textui/scoreboard.hpp"
#include "textui/seats.hpp"

namespace connect4 {

/// All that happens around the turns of a game: it is shown, and the person's requests are obeyed.
/// A request that changes the players leaves the Game with nobody registered.
class GameSession {
public:
    GameSession(Game& game, View& view, const Context& context)
        : game_(game), view_(view), base_(context), keeper_(view, context) {}

    void start(const GameStart& start);

    /// The computer or the friend that a spec names, ready to take turns in front of the person.
    std::unique_ptr<Player> seat(const PlayerSpec& spec) {
        return remote_ ? remote_->seatFriend() : seats_.seat(spec);
    }

    /// Whether the computer waits while the person looks through the game.
    bool isPaused() const { return paused_; }

    void show() const;
    void endTurn();
    void announceEnd();
    void leave();

    /// Ignores a request that is no longer on offer. Returns a request to leave, if one came of it.
    std::optional<Request> obey(const Request& request);

private:
    std::vector<Command> commands() const;
    Command nextStep() const;
    std::string describeMoves() const;
    void recordEnd();
    void setUp(const GameStart& start);
    void changedBy(Command command);
    void takeHelp(Help help);
    void stepThrough(Command command);
    void swapSides();
    void allowSteal();
    void takeOverAndDrop(int column);
    void playAgain(std::optional<int> level);
    void open(const std::optional<GameStart>& loaded);
    std::optional<Request> obeyRemotely(const Request& request);
    std::optional<Request> review();
    std::optional<Request> openAnalysisBoard();

    Game& game_;
    View& view_;
    const Context& base_;
    /// With this game's move time.
    Context context_ = base_;
    /// While it is set, it does all the work.
    std::shared_ptr<RemoteSession> remote_;
    GameKeeper keeper_;
    Seats seats_{view_, context_};
    Scoreboard scoreboard_{game_.record().players};
    bool analysisOn_ = false;
    bool paused_ = false;

    /// What lasts for one game.
    bool counted_ = false;
    std::optional<int> suggestedLevel_;
    std::optional<ReviewedMove> retrying_;

    /// What lasts for one position.
    struct Moment {
        Hints hints;
        std::string news;
        bool endAnnounced = false;
        std::optional<Ending> ending;
    } now_;
};

}  // namespace connect4
