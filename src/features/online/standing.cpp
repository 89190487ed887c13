#include "features/online/standing.hpp"

#include <utility>

namespace connect4::friends {

Ledger Standing::expected() const {
    Ledger after = ledger;
    for (const Entry& wish : wishes) {
        if (!wish.needsBoth() && after.allows(wish)) after.add(wish);
    }
    return after;
}

GameRecord Standing::record() const {
    GameRecord game = expected().record();
    game.players.at(indexOf(ledger.sideOf(role))) = {.name = name};
    game.players.at(indexOf(ledger.sideOf(otherThan(role)))) = {.kind = PlayerSpec::FRIEND,
                                                                .name = friendName};
    if (ledger.hintsAgreed()) game.help.insert(Help::HINT);
    return game;
}

void Standing::enter(const Entry& entry) {
    using enum Entry::Kind;
    ledger.add(entry);
    concluded = role == Role::GUEST && ledger.isOver();

    // An offer outlasts one's own move, but the friend's move answers it.
    const bool isOwnMove = entry.kind == MOVE && entry.who == role;
    bool isPastMove = false;
    std::vector<Entry> kept;
    for (const Entry& wish : wishes) {
        isPastMove = isPastMove || wish.kind == MOVE;
        const bool outlasts = wish.kind == RESIGN || wish.kind == HINTS || entry.kind == HINTS ||
                              (isOwnMove && (wish.kind != UNDO || isPastMove));
        if (outlasts && ledger.allows(wish)) kept.push_back(wish);
    }
    wishes = std::move(kept);
}

}  // namespace connect4::friends
