#include "features/online/friend_session.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "features/online/friend_phrases.hpp"
#include "features/coach/game_ending.hpp"
#include "textui/game_keeper.hpp"
#include "features/coach/hints.hpp"
#include "textui/remote_session.hpp"
#include "features/coach/review/review_session.hpp"
#include "textui/phrases.hpp"

namespace connect4 {
namespace {

using friends::Entry;

/// Waits for the friend's move. Whatever else happens meanwhile interrupts the turn.
class FriendPlayer final : public Player {
public:
    FriendPlayer(const FriendLine& line, View& view) : line_(line), view_(view) {}

    int suggestMove(const Board& board) override {
        const Request request = view_.awaitRequest();
        const friends::Ledger& ledger = line_.standing().ledger;
        const std::vector<int>& moves = ledger.board().moves();
        const bool hasMoved = moves.size() == board.moves().size() + 1 &&
                              std::equal(moves.begin(), moves.end() - 1, board.moves().begin());
        if (request.command != Command::NEWS || !hasMoved) throw Interrupted(request);
        return moves.back();
    }

private:
    const FriendLine& line_;
    View& view_;
};

/// The ledger is the truth. Where anything but a move parts the Game from it, the turn is
/// interrupted, and the Game is set up again.
class FriendSession final : public RemoteSession {
public:
    FriendSession(std::unique_ptr<FriendLine> line, View& view, const Context& context)
        : line_(std::move(line)), view_(view), context_(context) {}

    void start(Game& game) override {
        game_ = &game;
        game = Game(standing().record());
        // The plain view must not write over its prompt, so it waits for the news.
        if (context_.fullScreen)
            line_->redraw = [this] {
                if (!isAway_) show();
            };
    }

    std::unique_ptr<Player> seatFriend() override {
        return std::make_unique<FriendPlayer>(*line_, view_);
    }

    void show() override {
        const GameRecord record = standing().record();
        Scene scene{record.board(), context_.notationFor(record.rules),
                    describeTerms(ledger().terms())};
        for (const Side side : BOTH_SIDES) {
            const PlayerSpec& player = record.player(side);
            scene.players.at(indexOf(side)) = player.name + (player.isHuman() ? " (you)" : "");
        }
        scene.status = describeStatus(record);
        if (!record.isOver() && !isConnected()) {
            scene.status += line_->link().hasGivenUp() ? "; quit and join again to go on"
                                                       : "; " + standing().friendName + " is away";
        }
        if (!record.moves.empty() && !record.settled && !wasJustUndone(record))
            scene.news = describeLastMove(scene);
        scene.score = describeScore(standing());
        scene.commands = commands();
        scene.gameOver = record.isOver();
        scene.company = line_->company();
        scene.company->moveExpected = isConnected() && !ledger().isOver() && !isMyTurn();
        scene.company->rematchExpected =
            isConnected() && std::ranges::count(standing().wishes, Entry{Entry::Kind::REMATCH}) > 0;
        if (record == game_->record()) addCoach(scene);
        if (!offers().empty()) scene.marked.words = describeRequest(offers().front());
        view_.show(scene);
    }

    void endTurn() override {
        const Board& board = game_->board();
        std::vector<int> before = board.moves();
        before.pop_back();
        if (isMyTurn() && before == ledger().board().moves()) {
            line_->wish({Entry::Kind::MOVE, standing().role, board.moves().back()});
        }
        now_ = {};
        if (game_->record() != standing().record()) throw Interrupted({Command::NEWS});
        show();
    }

    void announceEnd() override {
        if (!ledger().isOver()) return;
        const GameRecord record = game_->record();
        recordGame();
        if (!now_.ending) now_.ending = endingOf(record, Scoreboard(record.players));
        show();
        if (!context_.atTerminal || now_.ending->review || record.moves.empty()) return;
        sumUp(*now_.ending, record, view_, context_);
        show();
    }

    void leave() override {
        line_->close();
        recordGame();
    }

    std::optional<Next> obey(const Request& request) override {
        isAway_ = false;
        std::optional<Next> next;
        if (std::ranges::count(commands(), request.command) > 0) {
            catchUp();
            next = carryOut(request);
        }
        catchUp();
        return next;
    }

private:
    const friends::Standing& standing() const { return line_->standing(); }
    const friends::Ledger& ledger() const { return standing().ledger; }
    const std::vector<Entry>& offers() const { return line_->party().offers(); }
    bool isConnected() const { return line_->party().isConnected(); }

    bool isMyTurn() const {
        const friends::Ledger expected = standing().expected();
        return !expected.isOver() && expected.toMove() == standing().role;
    }

    void catchUp() {
        if (!ledger().hintsAgreed()) analysisOn_ = false;
        if (game_->record() == standing().record()) return;
        *game_ = Game(standing().record());
        now_ = {};
    }

    bool wasJustUndone(const GameRecord& record) const {
        return record.moves == ledger().board().moves() &&
               ledger().entries().back().kind == Entry::Kind::UNDO;
    }

    static std::string describeLastMove(const Scene& scene) {
        return fmt::format("{} plays {}.", nameOf(opponentOf(scene.board.sideToMove())),
                           scene.notation.column(scene.board.moves().back()));
    }

    std::string describeRequest(const Entry& offer) const {
        const std::string answers =
            context_.fullScreen
                ? fmt::format("Press {} to accept, or {} to decline.", nameOf(Command::ACCEPT).key,
                              nameOf(Command::DECLINE).key)
                : "Type accept or decline.";
        return fmt::format("{} asks for {}. {}", standing().friendName,
                           describeOffer(offer, standing()), answers);
    }

    void addCoach(Scene& scene) const {
        scene.marked = now_.hints.marked();
        if (analysisOn_ && isMyTurn()) scene.analyser = analyserOf(scene.board, context_);
        if (!now_.ending) return;
        scene.ending = now_.ending;
        scene.question = "Play again with sides swapped? (y, n, review or help)";
        if (context_.fullScreen) scene.onEnter = isConnected() ? Command::AGAIN : Command::REVIEW;
    }

    std::vector<Command> commands() const {
        using enum Command;
        const bool goesOn = !standing().expected().isOver();
        std::vector<Command> commands;
        const auto offer = [&](bool when, std::initializer_list<Command> more) {
            if (when) commands.insert(commands.end(), more);
        };
        offer(!offers().empty(), {ACCEPT, DECLINE});
        offer(ledger().isOver(), {AGAIN, REVIEW});
        offer(isMyTurn(), {DROP});
        offer(true, {SAY});
        offer(goesOn, {DRAW, RESIGN, UNDO, HINT, ANALYSIS});
        offer(true, {SAVE, MENU, QUIT});
        return commands;
    }

    void recordGame() {
        const GameRecord record = standing().record();
        if (std::exchange(now_.recorded, true)) return;
        const std::string moves =
            "Moves: " + context_.notationFor(record.rules).moves(record.moves);
        view_.record(record.isOver() ? describeStatus(record) + '\n' + moves : moves);
    }

    std::optional<Next> carryOut(const Request& request) {
        using enum Command;
        switch (request.command) {
            case ACCEPT: propose(Entry(offers().front())); break;
            case DECLINE: line_->decline(Entry(offers().front())); break;
            case SAY: chat(request.text); break;
            case DRAW: propose({Entry::Kind::DRAW}); break;
            case AGAIN: propose({Entry::Kind::REMATCH}); break;
            case UNDO: askForUndo(); break;
            case RESIGN: resign(); break;
            case HINT:
            case ANALYSIS: takeHelp(request.command); break;
            case SAVE: GameKeeper(view_, context_).saveAs(request.text, standing().record()); break;
            case REVIEW: return review();
            default: break;
        }
        return std::nullopt;
    }

    void propose(const Entry& entry) {
        const bool accepts = std::ranges::count(offers(), entry) > 0;
        const char* whyNot = entry.kind == Entry::Kind::UNDO ? "There is nothing to undo."
                                                             : "It is too late for that.";
        if (!line_->wish(entry)) {
            view_.say(ledger().size() >= friends::Ledger::FULL
                          ? "This meeting is too long for that. Host a new one."
                          : whyNot);
        } else if (!accepts) {
            line_->addToTalk("You ask for " + describeOffer(entry, standing()) + '.');
        }
    }

    void askForUndo() {
        const auto asked = std::ranges::find(offers(), Entry::Kind::UNDO, &Entry::kind);
        propose({Entry::Kind::UNDO, asked == offers().end() ? standing().role : asked->who});
    }

    /// A key is easier to hit by mistake than a word.
    void resign() {
        if (context_.fullScreen && !view_.confirm("Resign this game?", false)) return;
        if (!line_->wish({Entry::Kind::RESIGN, standing().role}))
            view_.say("The game has already ended.");
    }

    void chat(std::string text) {
        if (text.empty() && !context_.fullScreen) {
            view_.say("Put your words after it, as in: say good luck");
            return;
        }
        if (text.empty())
            text = view_.ask({.prompt = "Say to " + standing().friendName, .freeText = true});
        if (line_->say(text)) return;
        view_.say(isConnected() ? "Not sent: that is too many lines at once."
                                : "Not sent: " + standing().friendName + " is away.");
    }

    void takeHelp(Command command) {
        if (!ledger().hintsAgreed()) {
            view_.say("Hints and analysis are off unless you both agree.");
            propose({Entry::Kind::HINTS});
        } else if (command == Command::ANALYSIS) {
            analysisOn_ = !analysisOn_;
        } else if (isMyTurn()) {
            now_.hints.giveNext(game_->board(), view_, context_);
        } else {
            view_.say("A hint is for your own turn.");
        }
    }

    std::optional<Next> review() {
        isAway_ = true;
        const Next next = reviewTogether(standing().record(), view_, context_);
        isAway_ = false;
        return next.game || Request{next.command}.leaves() ? std::optional(next) : std::nullopt;
    }

    std::unique_ptr<FriendLine> line_;
    View& view_;
    const Context& context_;
    Game* game_ = nullptr;
    bool analysisOn_ = false;
    /// Whether another activity has the view.
    bool isAway_ = false;

    /// What lasts for one position.
    struct Moment {
        Hints hints;
        std::optional<Ending> ending;
        bool recorded = false;
    } now_;
};

}  // namespace

GameStart gameOnLine(std::unique_ptr<FriendLine> line, View& view, const Context& context) {
    GameStart start{line->standing().record()};
    start.remote = std::make_shared<FriendSession>(std::move(line), view, context);
    return start;
}

}  // namespace connect4
