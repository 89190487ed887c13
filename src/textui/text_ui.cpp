#include "textui/text_ui.hpp"

#include <fmt/format.h>

#include <utility>

#include "player/arena/referee.hpp"
#include "player/minimax_player.hpp"
#include "textui/activities/review_session.hpp"
#include "textui/view/phrases.hpp"

namespace connect4 {

void TextUI::setUp(const SavedGame& game) {
    if (!context_.moveTimeGiven) context_.limits.moveTime = game.moveTime;
    specs_ = {game.players[0].seeded(freshSeed()), game.players[1].seeded(freshSeed())};
    board_ = game.board();
    registerPlayers();
    state_ = {};
    state_.undone = game.undone;
    state_.counted = board_.isOver();
    positionChanged();
}

void TextUI::registerPlayers() {
    const auto create = [&](const PlayerSpec& spec) -> std::unique_ptr<Player> {
        if (spec.isHuman()) return std::make_unique<HumanPlayer>(view_);
        if (context_.makeComputer) return context_.makeComputer(spec);
        return spec.makeComputer(context_.engine, context_.limits);
    };
    std::array players{create(specs_[0]), create(specs_[1])};
    board_.registerPlayers(players[0].get(), players[1].get());
    players_ = std::move(players);
}

/// The one turn loop. Whatever a person asks for, other than a move, arrives as a Request.
void TextUI::turnLoop() {
    autosave();
    std::optional<Request> pending;
    while (true) {
        try {
            if (pending) obey(*std::exchange(pending, std::nullopt));
            view_.show(scene());
            if (isOver() && !state_.endAnnounced) {
                announceEnd();
            } else if (isOver() || state_.paused) {
                throw Interrupted(view_.awaitRequest());
            } else {
                playTurn();
            }
        } catch (const Interrupted& interrupted) {
            const Request& request = interrupted.request;
            if (request.command == Command::QUIT || request.command == Command::MENU) {
                recordUnfinished();
                throw;
            }
            pending = request;
        }
    }
}

void TextUI::playTurn() {
    const Side side = board_.sideToMove();
    Player& player = *players_.at(indexOf(side));
    try {
        applyMove(isHuman(side) ? player.suggestMove(board_) : computerMove(player));
    } catch (const Forfeit& forfeit) {
        state_.forfeit = forfeit.what();
    }
}

/// The same call to suggestMove, made where the view can show its progress and cut it short.
int TextUI::computerMove(Player& player) {
    auto* minimax = dynamic_cast<MinimaxPlayer*>(&player);
    int column = 0;
    const std::string label = nameOf(board_.sideToMove()) + " is thinking";
    view_.runWork(label, context_.limits, [&](const SearchLimits& limits) {
        if (minimax != nullptr) minimax->setLimits(limits);
        column = refereedMove(player, board_);
    });
    return column;
}

void TextUI::applyMove(int column) {
    const Side side = board_.sideToMove();
    const bool isRetry = state_.retrying && state_.retrying->board.moves() == board_.moves();
    if (state_.undone.empty() || state_.undone.front() != column) state_.undone = {column};
    stepForward();
    autosave();

    state_.news = fmt::format("{} plays {}.", nameOf(side), notation().column(column));
    const auto* minimax = dynamic_cast<const MinimaxPlayer*>(players_.at(indexOf(side)).get());
    if (minimax != nullptr && minimax->lastChoice().cutShort) {
        state_.news += ' ' + sentence(describeShortfall(minimax->lastChoice()));
    }
    if (isRetry) judgeRetry(*state_.retrying, column, view_, context_);
}

void TextUI::announceEnd() {
    state_.endAnnounced = true;
    view_.record(fmt::format("{}\nMoves: {}", status(), notation().moves(board_.moves())));
    if (std::exchange(state_.counted, true)) return;

    const std::optional<Side> winner =
        state_.forfeit.empty() ? board_.winner() : opponentOf(board_.sideToMove());
    scoreboard_.count(winner);
    for (const Side side : {Side::RED, Side::BLACK}) {
        const PlayerSpec& rival = specs_.at(indexOf(opponentOf(side)));
        if (!isHuman(side) || rival.kind != PlayerSpec::Kind::LEVEL) continue;
        const int outcome =
            static_cast<int>(winner == side) - static_cast<int>(winner == opponentOf(side));
        state_.suggestedLevel = suggestLevel(preferences_, rival.strength, outcome);
        if (state_.suggestedLevel) {
            view_.say(describeSuggestion(rival.strength, *state_.suggestedLevel));
        }
    }
}

}  // namespace connect4
