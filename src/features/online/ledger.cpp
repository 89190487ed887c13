#include "features/online/ledger.hpp"

#include <stdexcept>

namespace connect4::friends {

Ledger::Ledger(const Terms& terms) : terms_(terms), board_(analysisBoard(terms.rules)) {
    beginGame();
}

void Ledger::beginGame() {
    ++gameNumber_;
    board_ = analysisBoard(terms_.rules);
    settled_.reset();
    hintsAgreed_ = false;
    timeLeft_.fill(terms_.clock.start);
}

Side Ledger::sideOf(Role role) const {
    const bool asAtFirst = gameNumber_ % 2 == 1;
    return (role == Role::HOST) == asAtFirst ? terms_.hostSide : opponentOf(terms_.hostSide);
}

Role Ledger::toMove() const {
    return sideOf(Role::HOST) == board_.sideToMove() ? Role::HOST : Role::GUEST;
}

GameRecord Ledger::record() const {
    return {.rules = terms_.rules, .moves = board_.moves(), .settled = settled_};
}

bool Ledger::allows(const Entry& entry) const {
    using enum Entry::Kind;
    if (isOver()) return entry.kind == REMATCH && size() < FULL;
    switch (entry.kind) {
        case MOVE:
            return entry.who == toMove() && board_.isLegal(entry.column) &&
                   entry.took >= Millis{} && entry.took <= timeLeft(entry.who);
        case TIME: return entry.who == toMove() && terms_.clock.isOn();
        case UNDO: return board_.discCount() >= (entry.who == toMove() ? 2 : 1) && size() < FULL;
        case HINTS: return !hintsAgreed_;
        default: return entry.kind != REMATCH;
    }
}

void Ledger::add(const Entry& entry) {
    using enum Entry::Kind;
    if (!allows(entry)) throw std::invalid_argument("the ledger does not allow this entry");
    entries_.push_back(entry);
    switch (entry.kind) {
        case MOVE:
            board_.drop(entry.column);
            timeLeft_.at(seatOf(entry.who)) += terms_.clock.increment - entry.took;
            break;
        case RESIGN:
            settled_ = sideOf(entry.who) == Side::RED ? Settlement::RED_RESIGNED
                                                      : Settlement::BLACK_RESIGNED;
            break;
        case TIME:
            settled_ = Settlement::OUT_OF_TIME;
            timeLeft_.at(seatOf(entry.who)) = {};
            break;
        case UNDO:
            board_.undo();
            if (toMove() != entry.who) board_.undo();
            break;
        case DRAW: settled_ = Settlement::DRAW_AGREED; break;
        case HINTS: hintsAgreed_ = true; break;
        case REMATCH: beginGame(); break;
    }
    if (isOver()) countResult();
}

void Ledger::countResult() {
    const std::optional<Side> winner = record().winner();
    const Role role = winner == sideOf(Role::HOST) ? Role::HOST : Role::GUEST;
    ++(winner ? wins_.at(seatOf(role)) : draws_);
}

}  // namespace connect4::friends
