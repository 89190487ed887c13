#include "textui/game_session.hpp"

#include <fmt/format.h>

#include <utility>

#include "features/coach/analysis_board.hpp"
#include "features/coach/game_ending.hpp"
#include "textui/game_steps.hpp"
#include "features/coach/review/review_session.hpp"
#include "textui/phrases.hpp"

namespace connect4 {

void GameSession::start(const GameStart& start) {
    remote_ = start.remote;
    paused_ = false;
    if (remote_) return remote_->start(game_);
    setUp(start);
    scoreboard_ = Scoreboard(game_.record().players);
}

void GameSession::setUp(const GameStart& start) {
    GameRecord record = keeper_.take(start);
    context_ = base_.during(record);
    record.moveTime = context_.limits.moveTime;
    for (PlayerSpec& player : record.players) player = player.seeded(freshSeed());
    game_ = Game(record);
    retrying_ = start.retrying;
    if (retrying_) game_.noteHelp(Help::RETRY);
    // Only a game at a terminal goes on the record, and a script's saved file stays as it was.
    if (start.fromPosition && context_.atTerminal && !record.moves.empty())
        game_.noteHelp(Help::POSITION);
    counted_ = game_.isOver() || retrying_;
    suggestedLevel_.reset();
    seats_.startGame();
    changedBy(Command::LOAD);
    for (const std::string& note : start.notes) view_.say(note);
    if (retrying_) view_.say(describeRetry(*retrying_, context_.notationFor(record.rules)));
}

void GameSession::changedBy(Command command) {
    now_ = {};
    if (game_.isOver() || command == Command::SWAP) seats_.clear();
    paused_ = pausesAfter(game_, command);
    if (analysisOn_) game_.noteHelp(Help::ANALYSIS);
    if (command != Command::BACK && command != Command::FORWARD) keeper_.keep(game_.record());
}

void GameSession::takeHelp(Help help) {
    game_.noteHelp(help);
    if (game_.record().help.contains(help)) keeper_.keep(game_.record());
}

void GameSession::show() const {
    if (remote_) return remote_->show();
    const Board& board = game_.board();
    const GameRecord& record = game_.record();
    Scene scene{board, context_.notationFor(record.rules), record.rules.describe()};
    for (const Side side : BOTH_SIDES) {
        scene.players.at(indexOf(side)) =
            scoreboard_.nameOf(side, record.player(side), !context_.fullScreen);
    }
    scene.status = describeStatus(record) + (paused_ && !game_.isOver() ? ", paused" : "");
    scene.news = now_.news;
    scene.score = scoreboard_.toString();
    scene.undone = record.undone;
    scene.marked = now_.hints.marked();
    scene.improver = now_.hints.improver(context_);
    scene.commands = commands();
    scene.watched = !hasHuman(game_);
    scene.gameOver = game_.isOver();
    if (game_.isOver()) {
        scene.question = fmt::format("Play again with sides swapped? (y, n, {}review or help)",
                                     suggestedLevel_ ? "level, " : "");
        scene.ending = now_.ending;
        // In the plain view an empty line has always meant no.
        if (context_.fullScreen) scene.onEnter = nextStep();
    } else if (analysisOn_ && (paused_ || humanToMove(game_))) {
        scene.analyser = analyserOf(board, context_);
    }
    view_.show(scene);
}

/// A new level if one is due, a lesson from a loss, or else a rematch.
Command GameSession::nextStep() const {
    if (suggestedLevel_) return Command::LEVEL;
    const bool lost = now_.ending && now_.ending->outcome == Outcome::LOSS;
    return lost ? Command::REVIEW : Command::AGAIN;
}

std::vector<Command> GameSession::commands() const {
    using enum Command;
    const bool over = game_.isOver();
    const bool thinking = !paused_ && !humanToMove(game_);
    std::vector<Command> commands;
    const auto offer = [&](bool when, std::initializer_list<Command> more) {
        if (when) commands.insert(commands.end(), more);
    };
    offer(over && suggestedLevel_, {LEVEL});
    offer(over, {AGAIN, REVIEW});
    offer(!over && paused_, {GO});
    offer(!over && thinking, {PAUSE});
    offer(!over && !thinking, {DROP, HINT});
    offer(!over, {UNDO, REDO, ANALYSIS, BACK, FORWARD, EXPLORE});
    offer(over, {BACK, FORWARD, EXPLORE, UNDO, REDO, ANALYSIS});
    offer(!over && !std::ranges::all_of(game_.record().players, &PlayerSpec::isHuman), {SWAP});
    offer(true, {SAVE, LOAD, PASTE, MENU, QUIT});
    return commands;
}

void GameSession::endTurn() {
    if (remote_) return remote_->endTurn();
    std::string shortfall = seats_.takeShortfall();
    if (!shortfall.empty()) shortfall = ' ' + sentence(shortfall);
    changedBy(Command::DROP);
    if (game_.record().forfeit.empty()) {
        const Board& board = game_.board();
        const int column = board.moves().back();
        now_.news = fmt::format("{} plays {}.{}", nameOf(opponentOf(board.sideToMove())),
                                context_.notationFor(board.rules()).column(column), shortfall);
        if (retrying_ && retrying_->board.isLegal(column) &&
            retrying_->board.after(column).moves() == board.moves()) {
            judgeRetry(*retrying_, column, view_, context_);
        }
    }
    show();
}

void GameSession::announceEnd() {
    if (remote_) return remote_->announceEnd();
    recordEnd();
    if (!context_.atTerminal || !hasHuman(game_)) return;
    if (!now_.ending) now_.ending = endingOf(game_.record(), scoreboard_);
    show();
    if (now_.ending->review || game_.record().moves.empty()) return;
    sumUp(*now_.ending, game_.record(), view_, context_);
    show();
}

void GameSession::recordEnd() {
    if (std::exchange(now_.endAnnounced, true)) return;
    const GameRecord& record = game_.record();
    view_.record(describeStatus(record) + '\n' + describeMoves());
    if (std::exchange(counted_, true)) return;
    scoreboard_.count(record.winner());
    if (const auto suggestion = suggestLevel(*context_.preferences, record)) {
        suggestedLevel_ = suggestion->next;
        view_.say(describeSuggestion(suggestion->played, suggestion->next));
    }
    show();
}

std::string GameSession::describeMoves() const {
    return "Moves: " + context_.notationFor(game_.record().rules).moves(game_.record().moves);
}

void GameSession::leave() {
    if (remote_) return std::exchange(remote_, nullptr)->leave();
    game_.isOver() ? recordEnd() : view_.record(describeMoves());
    keeper_.letGo();
    seats_.clear();
}

std::optional<Request> GameSession::obey(const Request& request) {
    using enum Command;
    if (remote_) return obeyRemotely(request);
    if (request.command == STEAL) allowSteal();
    if (std::ranges::count(commands(), request.command) == 0) return std::nullopt;
    switch (request.command) {
        case DROP: takeOverAndDrop(request.column); break;
        case UNDO:
        case REDO:
        case BACK:
        case FORWARD: stepThrough(request.command); break;
        case PAUSE:
        case GO: paused_ = pausesAfter(game_, request.command); break;
        case SWAP: swapSides(); break;
        case HINT:
            takeHelp(Help::HINT);
            now_.hints.giveNext(game_.board(), view_, context_);
            break;
        case ANALYSIS:
            analysisOn_ = !analysisOn_;
            takeHelp(Help::ANALYSIS);
            break;
        case SAVE: keeper_.saveAs(request.text, game_.record()); break;
        case LOAD: open(keeper_.load(request.text, game_.record())); break;
        case PASTE: open(keeper_.paste(request.text, game_.record())); break;
        case AGAIN: playAgain(std::nullopt); break;
        case LEVEL: playAgain(suggestedLevel_); break;
        case REVIEW: return review();
        case EXPLORE: return openAnalysisBoard();
        default: break;
    }
    return std::nullopt;
}

std::optional<Request> GameSession::obeyRemotely(const Request& request) {
    const std::optional<Next> next = remote_->obey(request);
    if (next && !next->game) return Request{next->command};
    if (next) leave();
    if (next) start(*next->game);
    return std::nullopt;
}

void GameSession::stepThrough(Command command) {
    const std::optional<std::string> refusal = step(game_, command);
    refusal ? view_.say(*refusal) : changedBy(command);
}

void GameSession::swapSides() {
    GameRecord record = game_.record();
    if (hasHuman(game_)) {
        record = withSidesSwapped(record);
        scoreboard_.swapSides();
    } else {
        record.players.at(indexOf(game_.board().sideToMove())) = PlayerSpec{};
        scoreboard_ = Scoreboard(record.players);
    }
    game_ = Game(record);
    if (!record.moves.empty()) game_.noteHelp(Help::SWAP);
    changedBy(Command::SWAP);
    view_.say("You now play " + nameOf(record.players[0].isHuman() ? Side::RED : Side::BLACK) +
              ".");
}

void GameSession::allowSteal() {
    game_ = Game(withSidesSwapped(game_.record()));
    scoreboard_.swapSides();
    seats_.swapSides();
    changedBy(Command::STEAL);
    now_.news = "Black steals the first disc, so the players have swapped sides.";
}

/// A disc dropped while the computer is paused.
void GameSession::takeOverAndDrop(int column) {
    if (!game_.board().isLegal(column)) {
        view_.refuseColumn(game_.board(), column);
        return;
    }
    if (!humanToMove(game_)) swapSides();
    game_.play(column);
    endTurn();
}

void GameSession::playAgain(std::optional<int> level) {
    const GameRecord& last = game_.record();
    GameRecord next{last.rules, {last.players[1], last.players[0]}, last.moveTime};
    for (PlayerSpec& player : next.players) {
        if (player.kind != PlayerSpec::LEVEL) continue;
        player.strength = level.value_or(player.strength);
        player.seed = player.seed.value_or(0) + 1;  // or a line that won once would always win
    }
    if (level) context_.preferences->set("level", *level);
    setUp({next});
    scoreboard_.swapSides();
}

void GameSession::open(const std::optional<GameStart>& loaded) {
    if (!loaded) return;
    if (!game_.isOver() && !game_.record().moves.empty()) view_.record(describeMoves());
    start(*loaded);
}

std::optional<Request> GameSession::openAnalysisBoard() {
    takeHelp(Help::ANALYSIS);
    const Exploration start{.board = game_.record().board(),
                            .reason = now_.hints.reason(),
                            .words = now_.hints.marked().words,
                            .ahead = game_.record().undone};
    const std::optional<Next> next = explore(start, view_, context_);
    if (next && !next->game) return Request{next->command};
    if (next) open(next->game);
    return std::nullopt;
}

std::optional<Request> GameSession::review() {
    const Next next = reviewTogether(game_.record(), view_, base_);
    if (next.game) {
        next.game->record.players == game_.record().players ? setUp(*next.game) : start(*next.game);
    }
    const Request request{next.command};
    return request.leaves() ? std::optional(request) : std::nullopt;
}

}  // namespace connect4
