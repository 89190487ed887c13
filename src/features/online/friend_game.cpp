// A game with a friend is an ordinary game with this extension. The meeting's log is the truth, and
// the session's Game follows it.
#include <algorithm>
#include <array>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "features/online/connection.hpp"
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
constexpr Action ASK_TO_UNDO{actions::UNDO.word, 'u', "undo", "ask to take back your last move"};
constexpr Action ASK_FOR_REMATCH{actions::REMATCH.word, 'n', "rematch",
                                 "offer a rematch, with sides swapped"};

/// The usual actions that would change a finished game behind the friend's back.
constexpr std::array CHANGING{actions::REMATCH, actions::UNDO, actions::REDO, actions::STEP_BACK,
                              actions::STEP_FORWARD};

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
        const std::vector<int>& moves = connection_->meeting.log.game.moves;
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
    explicit FriendGame(std::shared_ptr<Connection> connection)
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
        if (log().isTurnOf(meeting().role) && before == log().game.moves) {
            connection_->propose({Event::Kind::MOVE, meeting().role, column});
        }
        catchUp(session);
    }

    void onLeave(GameSession& /*session*/) override { connection_->close(); }

    void addActions(GameSession& session, Bindings& bindings) override {
        const Bindings usual = std::exchange(bindings, {});
        const bool isOver = session.game().isOver();
        const bool isAsked = !connection_->offers.empty();
        if (isAsked) {
            for (const Action& reply : {ACCEPT, DECLINE, hidden("yes"), hidden("no")}) {
                const bool accepts = reply == ACCEPT || reply.word == "yes";
                bindings.add(reply, [this, &session, accepts] { answer(session, accepts); });
            }
        }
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
            bindings.add(ASK_TO_UNDO, [&] { offer(session, {Event::Kind::UNDO, meeting().role}); });
        }
        for (const Action& action : usual.actions()) {
            if (isOver ? std::ranges::count(CHANGING, action) == 0 : action == actions::SAVE) {
                bindings.add(action, usual.handlerOf(action));
            } else if (!isOver && (action.word == "hint" || action.word == "analysis")) {
                bindings.add(action, onceAgreed(session, usual.handlerOf(action)));
            }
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
        if (!scene.gameOver && !log().hintsAgreed) hideCoach(scene);
        scene.title = describeTerms(log().terms);
        fillPanel(record, scene.panel);
        showOffer(scene, session.context().fullScreen);
    }

private:
    const Meeting& meeting() const { return connection_->meeting; }
    const EventLog& log() const { return meeting().log; }

    /// Sends what the person has done, and brings the session's game up to date.
    void catchUp(GameSession& session) const {
        connection_->flush();
        const GameRecord agreed = meeting().record();
        const GameRecord& shown = session.game().record();
        if (agreed.moves != shown.moves || agreed.settled != shown.settled ||
            agreed.players != shown.players || !std::ranges::includes(shown.help, agreed.help)) {
            session.replaceGame(agreed);
        }
    }

    // What is shown.

    static void hideCoach(Scene& scene) {
        scene.annotation = {};
        scene.analyser = nullptr;
    }

    void fillPanel(const GameRecord& record, Panel& panel) const {
        const std::string& name = meeting().friendName;
        for (const Side side : BOTH_SIDES) {
            const PlayerSpec& player = record.player(side);
            panel.players.at(indexOf(side)) = {player.name + (player.isHuman() ? " (you)" : ""),
                                               connection_->clocks().at(indexOf(side))};
        }
        panel.score = fmt::format("You: {}, {}: {}", log().wins.at(meeting().role), name,
                                  log().wins.at(otherThan(meeting().role)));
        const int finished = log().gameNumber - (log().game.isOver() ? 0 : 1);
        const int draws = finished - log().wins[HOST] - log().wins[GUEST];
        if (draws > 0) panel.score += fmt::format(", drawn: {}", draws);
        if (!record.isOver() && !connection_->connected) {
            panel.status += connection_->hasGivenUp() ? "; leave and join again to go on"
                                                      : "; " + name + " is away";
        } else if (!record.isOver() && !meeting().expected().isTurnOf(meeting().role)) {
            panel.status += "; waiting for " + name;
        }
        if (record.settled == Settlement::DRAW_AGREED)
            panel.headline.clear();  // the status says it
        panel.messages = connection_->messages;
        panel.messageCount = connection_->messageCount;
    }

    void showOffer(Scene& scene, bool fullScreen) {
        const std::vector<Event>& offers = connection_->offers;
        shownOffer_.reset();
        if (offers.empty()) return;
        shownOffer_ = offers.front();
        shownAt_ = log().events.size();
        const bool isFavour =
            shownOffer_->kind == Event::Kind::UNDO || shownOffer_->kind == Event::Kind::HINTS;
        scene.panel.headline =
            fmt::format("{} {} {}", meeting().friendName, isFavour ? "asks for" : "offers",
                        describeOffer(*shownOffer_, log()));
        scene.panel.tone = Tone::DOUBTFUL;
        scene.controls.onEnter.reset();
        scene.annotation = {
            fmt::format("Do you accept? {} y or n.", fullScreen ? "Press" : "Type")};
    }

    // What the person asks for.

    /// It is the offer on the screen that is answered, even if a newer one has arrived.
    void answer(GameSession& session, bool accepts) {
        const bool stands = shownOffer_ && shownAt_ == log().events.size() &&
                            std::ranges::count(connection_->offers, *shownOffer_) > 0;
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
        const bool accepts = std::ranges::count(connection_->offers, event) > 0;
        const std::string what = describeOffer(event, log());
        if (!connection_->propose(event)) {
            session.view().say("You cannot ask for " + what + " now.");
        } else if (!accepts) {
            connection_->addMessage("You ask for " + what + '.');
        }
        catchUp(session);
    }

    void resign(GameSession& session) {
        if (!session.context().atTerminal || session.view().confirm("Resign this game?", false)) {
            connection_->propose({Event::Kind::RESIGN, meeting().role});
        }
        catchUp(session);
    }

    void chat(GameSession& session, std::string text) {
        View& view = session.view();
        const std::string name = meeting().friendName;
        if (text.empty()) text = view.ask({.prompt = "Say to " + name, .freeText = true});
        if (connection_->say(text)) return connection_->flush();
        view.say(connection_->connected ? "Not sent: that is too many lines at once."
                                        : "Not sent: " + name + " is away.");
    }

    /// Until both have agreed to hints, the coach's action asks for that.
    Bindings::Handler onceAgreed(GameSession& session, const Bindings::Handler& help) {
        if (log().hintsAgreed) return help;
        return [this, &session](const Request& /*request*/) {
            session.view().say("Hints and analysis are off unless you both agree.");
            offer(session, {Event::Kind::HINTS});
        };
    }

    std::shared_ptr<Connection> connection_;
    std::optional<Event> shownOffer_;
    /// The size of the log when that offer was shown.
    std::size_t shownAt_ = 0;
};

}  // namespace

GameStart gameWithFriend(std::shared_ptr<Connection> connection) {
    return {.record = connection->meeting.record(),
            .extension = std::make_shared<FriendGame>(std::move(connection))};
}

}  // namespace connect4::online
