#include "textui/game_session.hpp"

#include <utility>

#include "player/referee.hpp"
#include "textui/phrases.hpp"

namespace connect4 {
namespace {

/// Stands in for a friend while there is no connection.
class AbsentFriend final : public Player {
public:
    explicit AbsentFriend(View& view) : view_(view) {}

    int suggestMove(const Board& /*board*/) override {
        view_.say("Your friend is not connected, so you can only look through this game.");
        throw Interrupted({actions::PAUSE});
    }

private:
    View& view_;
};

/// With another seed, so that a line which beat a level once does not always beat it.
GameRecord freshGameLike(const GameRecord& last) {
    GameRecord next{last.rules, last.players, last.moveTime};
    for (PlayerSpec& player : next.players) {
        if (player.kind == PlayerSpec::LEVEL) player.seed = player.seed.value_or(0) + 1;
    }
    return next;
}

}  // namespace

GameSession::GameSession(Game& game, View& view, const Context& context)
    : game_(game), view_(view), base_(context) {
    for (const auto& make : context.registry->gameExtensions) extensions_.push_back(make());
}

void GameSession::start(const GameStart& start) {
    scoreboard_ = Scoreboard(start.record.players);
    setUp(start);
}

void GameSession::setUp(const GameStart& start) {
    extensions_.resize(base_.registry->gameExtensions.size());
    if (start.extension) extensions_.push_back(start.extension);

    std::optional<GameRecord> stored;
    if (!start.stored.empty() && isSavedHere(start.record)) {
        stored = autosave_.takeOver(start.stored);
        if (!stored) view_.say("This game is open in another window, so you are playing a copy.");
    }
    GameRecord record = stored.value_or(start.record);
    context_ = base_.during(record);
    record.moveTime = context_.limits.moveTime;
    for (PlayerSpec& player : record.players) player = player.seeded(freshSeed());
    // A finished game is opened to be reviewed, so its moves stay its players' own.
    if (start.fromPosition && !record.isOver()) record.given = record.moves.size();
    game_ = Game(record);

    const bool hasMoves = !record.moves.empty() || !record.undone.empty();
    startedOutside_ = !stored && !start.extension && hasMoves;
    if (startedOutside_ && !game_.isOver()) game_.noteOutsideStart();
    if (!stored) autosave_.startNewGame(game_.record());
    counted_ = game_.isOver();

    for (const std::string& note : start.notes) view_.say(note);
    notify(&GameExtension::onStart);
    changed();
}

void GameSession::notify(void (GameExtension::*event)(GameSession&)) {
    // A copy, since an extension may start another game.
    for (const auto& extension : std::vector(extensions_)) std::invoke(event, extension, *this);
}

void GameSession::changed(bool pause) {
    news_.clear();
    movesRecorded_ = false;
    paused_ = pause;
    autosave();
    notify(&GameExtension::onChange);
}

/// A game with a friend is stored by the connection, as the two sides agree on it.
bool GameSession::isSavedHere(const GameRecord& record) const {
    return base_.atTerminal && !record.hasFriend();
}

void GameSession::autosave() try {
    if (isSavedHere(game_.record())) autosave_.save(game_.record());
} catch (const std::runtime_error& error) {
    view_.say(fmt::format("Warning: this game is not being saved: {}", error.what()));
}

void GameSession::noteHelp(Help help) {
    game_.noteHelp(help);
    autosave();
}

void GameSession::follow(const Next& next) {
    if (next.goesBack()) return;
    if (!next.game) throw Interrupted({next.action});
    leave();
    next.game->record.players == game_.record().players ? setUp(*next.game) : start(*next.game);
}

GameRecord GameSession::rematch() const {
    return withSidesSwapped(freshGameLike(game_.record()));
}

void GameSession::playRematch(const GameRecord& next) {
    leave();
    scoreboard_.swapSides();
    setUp({next});
}

void GameSession::replaceGame(const GameRecord& record) {
    game_ = Game(record);
    counted_ = counted_ && game_.isOver();
    changed();
}

void GameSession::leave() {
    if (!game_.record().moves.empty() || game_.isOver()) recordMoves();
    autosave();  // in case the last try failed
    countResult();
    notify(&GameExtension::onLeave);
    autosave_.startNewGame();
    extensions_.resize(base_.registry->gameExtensions.size());
}

// Turns.

std::unique_ptr<Player> GameSession::makeFriend() {
    for (const auto& extension : extensions_) {
        if (std::unique_ptr<Player> player = extension->makeFriend(*this)) return player;
    }
    return std::make_unique<AbsentFriend>(view_);
}

/// A command that came from a file is shown to the person, who must agree to it once.
bool GameSession::mayRun(const PlayerSpec& computer) {
    const std::string program = computer.kind + ':' + computer.command;
    if (!computer.needsConsent || agreed_.contains(program)) return true;
    const std::string question =
        fmt::format("The saved game has this program play {}:\n{}\nRun it?",
                    nameOf(game_.board().sideToMove()), program);
    if (!unlessCancelled([&] { return view_.confirm(question, false); }).value_or(false)) {
        view_.say("It was not run. You can look through the game, or play that side yourself.");
        return false;
    }
    agreed_.insert(program);
    return true;
}

int GameSession::runTurn(const std::function<int()>& suggestMove) {
    const Side side = game_.board().sideToMove();
    const PlayerSpec& spec = game_.record().player(side);
    if (spec.computerKind() == nullptr) return suggestMove();
    if (!mayRun(spec)) throw Interrupted({actions::PAUSE});

    const auto think = [&](const SearchLimits& limits) -> std::optional<Choice> {
        try {
            return refereedMove(game_.playerToMove(), game_.board(), limits, suggestMove);
        } catch (const Interruption&) {
            return std::nullopt;  // an outside program cannot be hurried, so it is waited for again
        }
    };
    try {
        const SearchLimits limits = spec.limitsWithin(context_.limits);
        std::optional<Choice> choice;
        while (!choice) choice = view_.resultOf(nameOf(side) + " is thinking", limits, think);
        shortfall_ = describeShortfall(*choice);
        return choice->column;
    } catch (const Steal&) {
        if (!game_.steal()) throw;
        scoreboard_.swapSides();
        changed();
        news_ = "Black steals the first disc, so the players have swapped sides.";
        throw Interrupted({actions::GO});  // the turn starts again, with the other player
    }
}

void GameSession::endTurn() {
    const std::string shortfall = std::exchange(shortfall_, "");
    if (startedOutside_) game_.noteOutsideStart();
    changed();
    const Board& board = game_.board();
    if (game_.record().forfeit.empty() && !board.moves().empty()) {
        news_ = fmt::format("{} plays {}.", nameOf(opponentOf(board.sideToMove())),
                            context_.notationFor(board.rules()).column(board.moves().back()));
        if (!shortfall.empty()) news_ += ' ' + sentence(shortfall);
        notify(&GameExtension::onMove);
    }
    show();
}

void GameSession::announceEnd() {
    recordMoves();
    countResult();
    show();
    notify(&GameExtension::onEndShown);
    show();
}

void GameSession::countResult() {
    if (game_.isOver() && !std::exchange(counted_, true))
        scoreboard_.count(game_.record().winner());
}

void GameSession::recordMoves() {
    if (std::exchange(movesRecorded_, true)) return;
    const GameRecord& record = game_.record();
    const std::string moves = "Moves: " + context_.notationFor(record.rules).moves(record.moves);
    view_.record(game_.isOver() ? describeStatus(record) + '\n' + moves : moves);
}

// What is shown.

void GameSession::show() {
    const GameRecord& record = game_.record();
    Scene scene{game_.board(), context_.notationFor(record.rules), record.rules.describe()};
    for (const Side side : BOTH_SIDES) {
        scene.panel.players.at(indexOf(side)).name = scoreboard_.nameOf(side, record.player(side));
    }
    scene.panel.status = describeStatus(record) + (paused_ && !game_.isOver() ? ", paused" : "");
    scene.panel.news = news_;
    scene.panel.score = scoreboard_.toString();
    scene.moves.ahead = record.undone;
    scene.controls.actions = currentBindings().actions();
    scene.watched = !record.hasHuman();
    scene.gameOver = game_.isOver();
    if (game_.isOver()) {
        if (scene.offers(actions::REMATCH)) scene.controls.onEnter = actions::REMATCH;
        const std::optional<Side> winner = record.winner();
        std::string& headline = scene.panel.headline;
        if (winner && record.onlyPerson()) {
            headline = winner == record.onlyPerson() ? "You win!" : "You lose this one";
            scene.panel.tone = winner == record.onlyPerson() ? Tone::GOOD : Tone::NEUTRAL;
        } else if (record.hasHuman()) {
            headline = winner ? scene.panel.players.at(indexOf(*winner)).name + " wins" : "A draw";
        }
    }
    for (const auto& extension : extensions_) extension->addToScene(*this, scene);
    view_.show(scene);
}

// Actions.

void GameSession::obey(const Request& request) {
    const std::vector alive = extensions_;  // a handler may end its own extension's game
    if (const Bindings::Handler handler = currentBindings().handlerOf(request.action)) {
        handler(request);
    }
}

Bindings GameSession::currentBindings() {
    const GameRecord& record = game_.record();
    Bindings bindings;
    addMoveActions(bindings);
    if (!game_.isOver()) {
        bindings.add(actions::NEW_GAME,
                     [this] { follow(GameStart{freshGameLike(game_.record())}); });
        if (record.hasHuman()) bindings.add(actions::RESIGN, [this] { resign(); });
        if (record.players[0].computerKind() || record.players[1].computerKind()) {
            bindings.add(actions::SWAP, [this] { swapSides(); });
        }
    }
    bindings.add(actions::SAVE, [this](const Request& request) { saveAs(request); });
    for (const auto& extension : extensions_) extension->addActions(*this, bindings);
    for (const Action& wayOut : {actions::MAIN_MENU, actions::QUIT}) {
        bindings.add(wayOut, [this, wayOut] { follow(wayOut); });
    }
    return bindings;
}

void GameSession::addMoveActions(Bindings& bindings) {
    if (game_.isOver()) {
        bindings.add(actions::REMATCH, [this] { playRematch(rematch()); });
    } else if (paused_ || game_.humanToMove()) {
        if (paused_) bindings.add(actions::GO, [this] { paused_ = false; });
        bindings.add(actions::DROP,
                     [this](const Request& request) { playMove(request.square.column); });
    } else {
        bindings.add(actions::PAUSE, [this] { paused_ = true; });
    }
    for (const Action& action :
         {actions::UNDO, actions::REDO, actions::STEP_BACK, actions::STEP_FORWARD}) {
        bindings.add(action, [this, action] { step(action); });
    }
}

/// Where a person plays, undo and redo stop on that person's turns. The other two go one move.
void GameSession::step(const Action& action) {
    const GameRecord& record = game_.record();
    const bool isSingle = action == actions::STEP_BACK || action == actions::STEP_FORWARD;
    const bool skipsComputer = !isSingle && record.onlyPerson();
    if (action == actions::UNDO || action == actions::STEP_BACK) {
        if (!game_.stepBack(skipsComputer && game_.humanToMove() ? 2 : 1)) {
            return view_.say(isSingle ? "This is the start of the game."
                                      : "There is nothing to undo.");
        }
    } else if (!game_.stepForward()) {
        return view_.say(isSingle ? "This is the latest move." : "There is nothing to redo.");
    } else if (skipsComputer && !game_.humanToMove()) {
        game_.stepForward();
    }
    // The computer must not move while the person is looking at an earlier position.
    changed(!game_.humanToMove() && (!record.hasHuman() || !record.undone.empty()));
    const std::string redo = context_.fullScreen ? "press r." : "type redo.";
    if (action == actions::UNDO) news_ = "Taken back. To play it again, " + redo;
}

void GameSession::swapSides() {
    GameRecord record = game_.record();
    if (record.hasHuman()) {
        record = withSidesSwapped(record);
        scoreboard_.swapSides();
    } else {
        record.players.at(indexOf(game_.board().sideToMove())) = PlayerSpec{};
        scoreboard_ = Scoreboard(record.players);
    }
    game_ = Game(record);
    if (!record.moves.empty()) game_.noteHelp(Help::SWAP);
    changed();
    view_.say("You now play " + nameOf(record.onlyPerson().value()) + ".");
}

void GameSession::playMove(int column) {
    if (!game_.board().isLegal(column)) return view_.refuseColumn(game_.board(), column);
    if (game_.record().hasFriend() && (paused_ || !game_.humanToMove())) {
        return view_.say("You cannot move while you wait for your friend.");
    }
    if (!game_.humanToMove()) swapSides();
    game_.play(column);
    endTurn();
}

void GameSession::resign() {
    const std::optional<Side> person = game_.record().onlyPerson();
    const Side side = person.value_or(game_.board().sideToMove());
    const std::string question =
        person ? "Resign? It counts as a loss." : fmt::format("Does {} resign?", nameOf(side));
    if (!view_.confirm(question, false)) return;
    game_.resign(side);
    changed();
}

void GameSession::saveAs(const Request& request) {
    const Question name{.prompt = "Save the game as", .freeText = true};
    const auto path = typedPath(request.text.empty() ? view_.ask(name) : request.text);
    std::error_code unknown;
    if (std::filesystem::is_regular_file(path, unknown) &&
        !view_.confirm(shown(path) + " exists. Overwrite it?", false)) {
        return view_.say("Not saved.");
    }
    try {
        replaceFile(path, textOfGame(game_.record()));
        view_.say("Saved as " + shown(path));
    } catch (const std::runtime_error& error) {
        view_.say(fmt::format("Not saved: {}", error.what()));
    }
}

}  // namespace connect4
