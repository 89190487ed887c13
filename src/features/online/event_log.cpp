#include "features/online/event_log.hpp"

#include <utility>

#include "features/online/protocol.hpp"

namespace connect4::online {

EventLog::EventLog(const Terms& terms) : terms_(terms), board_(analysisBoard(terms.rules)) {
    beginGame();
}

void EventLog::beginGame() {
    ++gameNumber_;
    board_ = analysisBoard(terms_.rules);
    settled_.reset();
    hintsAgreed_ = false;
    timeLeft_.fill(terms_.clock.start);
}

Side EventLog::sideOf(Role role) const {
    const bool asAtFirst = gameNumber_ % 2 == 1;
    return (role == Role::HOST) == asAtFirst ? terms_.hostSide : opponentOf(terms_.hostSide);
}

Role EventLog::toMove() const {
    return sideOf(Role::HOST) == board_.sideToMove() ? Role::HOST : Role::GUEST;
}

GameRecord EventLog::record() const {
    return {.rules = terms_.rules, .moves = board_.moves(), .settled = settled_};
}

bool EventLog::allows(const Event& event) const {
    using enum Event::Kind;
    if (isOver()) return event.kind == REMATCH && size() < FULL;
    switch (event.kind) {
        case MOVE:
            return event.who == toMove() && board_.isLegal(event.column) &&
                   event.took >= Millis{} && event.took <= timeLeft(event.who);
        case TIME: return event.who == toMove() && terms_.clock.isOn();
        case UNDO: return board_.discCount() >= (event.who == toMove() ? 2 : 1) && size() < FULL;
        case HINTS: return !hintsAgreed_;
        default: return event.kind != REMATCH;
    }
}

void EventLog::add(const Event& event) {
    using enum Event::Kind;
    if (!allows(event)) throw BadInput(inQuotes(textOf(event)) + " is against the rules");
    events_.push_back(event);
    switch (event.kind) {
        case MOVE:
            board_.drop(event.column);
            timeLeft_.at(indexOfRole(event.who)) += terms_.clock.increment - event.took;
            break;
        case RESIGN:
            settled_ = sideOf(event.who) == Side::RED ? Settlement::RED_RESIGNED
                                                      : Settlement::BLACK_RESIGNED;
            break;
        case TIME:
            settled_ = Settlement::OUT_OF_TIME;
            timeLeft_.at(indexOfRole(event.who)) = {};
            break;
        case UNDO:
            board_.undo();
            if (toMove() != event.who) board_.undo();
            break;
        case DRAW: settled_ = Settlement::DRAW_AGREED; break;
        case HINTS: hintsAgreed_ = true; break;
        case REMATCH: beginGame(); break;
    }
    if (isOver()) countResult();
}

void EventLog::countResult() {
    const std::optional<Side> winner = record().winner();
    const Role role = winner == sideOf(Role::HOST) ? Role::HOST : Role::GUEST;
    ++(winner ? wins_.at(indexOfRole(role)) : draws_);
}

EventLog Meeting::expected() const {
    EventLog after = log;
    for (const Event& proposal : proposals) {
        if (!proposal.needsBoth() && after.allows(proposal)) after.add(proposal);
    }
    return after;
}

bool Meeting::isMyTurn() const {
    const EventLog after = expected();
    return !after.isOver() && after.toMove() == role;
}

GameRecord Meeting::record() const {
    GameRecord game = expected().record();
    game.players.at(indexOf(log.sideOf(role))) = {.name = name};
    game.players.at(indexOf(log.sideOf(otherThan(role)))) = {.kind = PlayerSpec::FRIEND,
                                                             .name = friendName};
    if (log.hintsAgreed()) game.help.insert(Help::HINT);
    return game;
}

void Meeting::add(const Event& event) {
    using enum Event::Kind;
    log.add(event);
    concluded = !isHost() && log.isOver();
    if (event.kind != HINTS) turnTime = {};

    // An offer still stands after one's own move, but the friend's move declines it.
    const bool isOwnMove = event.kind == MOVE && event.who == role;
    bool madeAfterMove = false;
    std::vector<Event> kept;
    for (const Event& proposal : proposals) {
        madeAfterMove = madeAfterMove || proposal.kind == MOVE;
        const bool stands = proposal.kind == RESIGN || proposal.kind == HINTS ||
                            event.kind == HINTS ||
                            (isOwnMove && (proposal.kind != UNDO || madeAfterMove));
        if (stands && log.allows(proposal)) kept.push_back(proposal);
    }
    proposals = std::move(kept);
}

}  // namespace connect4::online
