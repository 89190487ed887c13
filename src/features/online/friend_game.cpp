// A game with a friend is an ordinary game with this extension. The meeting's log is the truth, and
// the session's Game follows it.
#include "features/online/friend_game.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "textui/game_session.hpp"
#include "textui/phrases.hpp"

namespace connect4::online {
namespace {

using Place = Action::Place;

constexpr Action ACCEPT{"accept", 'y', "accept", "accept your friend's offer"};
constexpr Action DECLINE{"decline", 'n', "decline", "decline your friend's offer"};
constexpr Action SAY{"say", 'c', "chat", "send your friend a message", Place::FOOTER, "TEXT"};
constexpr Action OFFER_DRAW{"draw", 0, "offer a draw", "ask your friend to call it a draw",
                            Place::GAME_MENU};
constexpr Action COPY_INVITATION{"invitation", 0, "invitation",
                                 "copy the line that joins this game", Place::GAME_MENU};
constexpr Action ASK_TO_UNDO{actions::UNDO.word, 'u', "undo", "ask to take back your last move"};
constexpr Action ASK_FOR_REMATCH{actions::REMATCH.word, 'n', "rematch",
                                 "offer a rematch, with sides swapped"};

constexpr Action hidden(std::string_view word) {
    return {.word = word, .place = Place::HIDDEN};
}

/// Waits for the friend's move. Whatever else happens meanwhile interrupts the turn.
class FriendPlayer final : public Player {
public:
    FriendPlayer(std::shared_ptr<const Connection> connection, View& view)
        : connection_(std::move(connection)), view_(view) {}

    int suggestMove(const Board& board) override {
        const Request request = orInterruption([&] { return view_.awaitRequest(); });
        const std::vector<int>& moves = connection_->meeting().log.board().moves();
        const bool hasMoved = moves.size() == board.moves().size() + 1 &&
                              std::equal(moves.begin(), moves.end() - 1, board.moves().begin());
        if (request.action != actions::NEWS || !hasMoved) throw Interrupted(request);
        return moves.back();
    }

private:
    std::shared_ptr<const Connection> connection_;
    View& view_;
};

class FriendGame final : public GameExtension {
public:
    explicit FriendGame(std::unique_ptr<Connection> connection)
        : connection_(std::move(connection)) {}

    std::unique_ptr<Player> makeFriend(GameSession& session) override {
        return std::make_unique<FriendPlayer>(connection_, session.view());
    }

    /// The full screen keeps the clocks and the board up to date even while a message is being
    /// typed. Once the game is over, another screen may be open, such as its review.
    void onStart(GameSession& session) override {
        if (!session.context().fullScreen) return;
        connection_->redraw = [&session] {
            if (!session.game().isOver()) session.show();
        };
    }

    void onMove(GameSession& session) override {
        std::vector<int> before = session.game().board().moves();
        const int column = before.back();
        before.pop_back();
        if (meeting().isMyTurn() && before == log().board().moves()) {
            connection_->propose({Event::Kind::MOVE, meeting().role, column});
        }
        catchUp(session);
    }

    void onLeave(GameSession& /*session*/) override { connection_->close(); }

    void addActions(GameSession& session, Bindings& bindings) override {
        const Bindings usual = std::exchange(bindings, {});
        const bool isOver = session.game().isOver();
        const bool isAsked = !connection_->peer().offers().empty();
        if (isAsked) addAnswers(session, bindings);
        if (isOver) {
            // While a question is open, n answers it.
            bindings.add(isAsked ? hidden(ASK_FOR_REMATCH.word) : ASK_FOR_REMATCH,
                         [&] { offer(session, {Event::Kind::REMATCH}); });
        } else if (const Bindings::Handler drop = usual.handlerOf(actions::DROP)) {
            bindings.add(actions::DROP, drop);
        }
        bindings.add(SAY, [&](const Request& request) { chat(session, request.text); });
        if (!isOver) {
            bindings.add(OFFER_DRAW, [&] { offer(session, {Event::Kind::DRAW}); });
            bindings.add(actions::RESIGN, [&] { resign(session); });
            bindings.add(ASK_TO_UNDO, [&] { askToUndo(session); });
        }
        for (const Action& action : usual.actions()) {
            if (isOver ? leavesGameAlone(action) : action == actions::SAVE) {
                bindings.add(action, usual.handlerOf(action));
            } else if (!isOver && (action.word == "hint" || action.word == "analysis")) {
                bindings.add(action, onceAgreed(session, usual.handlerOf(action)));
            }
        }
        if (meeting().isHost()) {
            bindings.add(COPY_INVITATION,
                         [&] { session.view().copy(connection_->invitation().command()); });
        }
        bindings.add(actions::NEWS, [&] { catchUp(session); });
    }

    void addToScene(const GameSession& session, Scene& scene) override {
        const GameRecord record = meeting().record();
        if (record.moves != scene.board.moves()) {
            scene.board = record.board();
            scene.panel.status = describeStatus(record);
            scene.panel.news.clear();
            hideCoach(scene);
        }
        // The coach's analysis may still be switched on from an earlier game.
        if (!scene.gameOver && !log().hintsAgreed()) hideCoach(scene);
        scene.title = describeTerms(log().terms());
        fillPanel(record, scene.panel);
        showOffer(scene, session.context().fullScreen);
    }

private:
    const Meeting& meeting() const { return connection_->meeting(); }
    const EventLog& log() const { return meeting().log; }

    void catchUp(GameSession& session) const {
        const GameRecord agreed = meeting().record();
        const GameRecord& shown = session.game().record();
        if (agreed.moves != shown.moves || agreed.settled != shown.settled ||
            agreed.players != shown.players || !std::ranges::includes(shown.help, agreed.help)) {
            session.replaceGame(agreed);
        }
    }

    static bool leavesGameAlone(const Action& action) {
        constexpr std::array CHANGING{actions::REMATCH, actions::UNDO, actions::REDO,
                                      actions::STEP_BACK, actions::STEP_FORWARD};
        return std::ranges::count(CHANGING, action) == 0;
    }

    // What is shown.

    static void hideCoach(Scene& scene) {
        scene.annotation = {};
        scene.analyser = nullptr;
        scene.improver = nullptr;
    }

    void fillPanel(const GameRecord& record, Panel& panel) const {
        const std::string& name = meeting().friendName;
        for (const Side side : BOTH_SIDES) {
            const PlayerSpec& player = record.player(side);
            panel.players.at(indexOf(side)) = {player.name + (player.isHuman() ? " (you)" : ""),
                                               connection_->clocks().at(indexOf(side))};
        }
        panel.score = fmt::format("You: {}, {}: {}", log().winsOf(meeting().role), name,
                                  log().winsOf(otherThan(meeting().role)));
        if (log().draws() > 0) panel.score += fmt::format(", drawn: {}", log().draws());
        if (!record.isOver() && !connection_->peer().isConnected()) {
            panel.status += connection_->hasGivenUp() ? "; leave and join again to go on"
                                                      : "; " + name + " is away";
        }
        panel.messages = connection_->messages();
        panel.messageCount = connection_->messageCount();
    }

    void showOffer(Scene& scene, bool fullScreen) {
        const std::vector<Event>& offers = connection_->peer().offers();
        shownOffer_.reset();
        if (offers.empty()) return;
        shownOffer_ = offers.front();
        shownIn_ = meeting().record();
        const bool isFavour =
            shownOffer_->kind == Event::Kind::UNDO || shownOffer_->kind == Event::Kind::HINTS;
        scene.panel.headline =
            fmt::format("{} {} {}", meeting().friendName, isFavour ? "asks for" : "offers",
                        describeOffer(*shownOffer_, log()));
        scene.panel.tone = Tone::DOUBTFUL;
        scene.controls.onEnter.reset();
        scene.annotation = {
            fmt::format("Do you accept? {} y or n.", fullScreen ? "Press" : "Type")};
        scene.improver = nullptr;
    }

    // What the person asks for.

    void addAnswers(GameSession& session, Bindings& bindings) {
        for (const Action& yes : {ACCEPT, hidden("yes")}) {
            bindings.add(yes, [&] { answer(session, true); });
        }
        for (const Action& no : {DECLINE, hidden("no")}) {
            bindings.add(no, [&] { answer(session, false); });
        }
    }

    /// It is the offer on the screen that is answered, even if a newer one has arrived.
    void answer(GameSession& session, bool accepts) {
        const bool stands = shownOffer_ && shownIn_ == meeting().record() &&
                            std::ranges::count(connection_->peer().offers(), *shownOffer_) > 0;
        if (!stands) {
            session.view().say("The offer changed before you answered.");
        } else if (accepts) {
            offer(session, *shownOffer_);
        } else {
            connection_->decline(*shownOffer_);
        }
        catchUp(session);
    }

    void offer(GameSession& session, Event event) {
        const bool accepts = std::ranges::count(connection_->peer().offers(), event) > 0;
        if (connection_->propose(event)) {
            if (!accepts)
                connection_->addMessage("You ask for " + describeOffer(event, log()) + '.');
        } else if (log().size() >= EventLog::FULL) {
            session.view().say("This meeting is too long for that. Host a new one.");
        } else if (event.kind == Event::Kind::REMATCH) {
            session.view().say("The end of this game has not reached your friend yet.");
        } else {
            session.view().say(event.kind == Event::Kind::UNDO ? "There is nothing to undo."
                                                               : "It is too late for that.");
        }
        catchUp(session);
    }

    void askToUndo(GameSession& session) {
        if (shownOffer_ && shownOffer_->kind == Event::Kind::UNDO) return answer(session, true);
        offer(session, {Event::Kind::UNDO, meeting().role});
    }

    void resign(GameSession& session) {
        if (session.context().atTerminal && !session.view().confirm("Resign this game?", false)) {
            return;
        }
        if (!connection_->propose({Event::Kind::RESIGN, meeting().role})) {
            session.view().say("The game has already ended.");
        }
        catchUp(session);
    }

    void chat(GameSession& session, std::string text) {
        View& view = session.view();
        const std::string name = meeting().friendName;
        if (text.empty()) text = view.ask({.prompt = "Say to " + name, .freeText = true});
        if (connection_->say(text)) return;
        view.say(connection_->peer().isConnected() ? "Not sent: that is too many lines at once."
                                                   : "Not sent: " + name + " is away.");
    }

    /// Until both have agreed to hints, the coach's action asks for that.
    Bindings::Handler onceAgreed(GameSession& session, const Bindings::Handler& help) {
        if (log().hintsAgreed()) return help;
        return [this, &session](const Request& /*request*/) {
            session.view().say("Hints and analysis are off unless you both agree.");
            offer(session, {Event::Kind::HINTS});
        };
    }

    std::shared_ptr<Connection> connection_;
    std::optional<Event> shownOffer_;
    /// The game as it was when that offer was shown.
    GameRecord shownIn_;
};

}  // namespace

GameStart gameWithFriend(std::unique_ptr<Connection> connection) {
    GameStart start{connection->meeting().record()};
    start.extension = std::make_shared<FriendGame>(std::move(connection));
    return start;
}

}  // namespace connect4::online
