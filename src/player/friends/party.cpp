// A party's wishes, entries and clock. party_lines.cpp has what it does with the friend's lines.

#include "player/friends/party.hpp"

#include <algorithm>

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
    game.players.at(indexOf(ledger.sideOf(otherThan(role)))) = {.kind = PlayerSpec::Kind::FRIEND,
                                                                .name = friendName};
    if (ledger.hintsAgreed()) game.help.insert(Help::HINT);
    return game;
}

bool Party::clockRuns() const {
    return connected_ && ledger().terms().clock.isOn() && !ledger().isOver() &&
           ledger().board().discCount() > 0;
}

Millis Party::spent(Time now) const {
    if (!clockRuns() || now < spentBy_) return spent_;
    return spent_ + std::chrono::duration_cast<Millis>(now - spentBy_);
}

Millis Party::timeLeft(Role role, Time now) const {
    const bool isThinking = role == ledger().toMove() && !ledger().isOver();
    return std::max(ledger().timeLeft(role) - (isThinking ? spent(now) : Millis{}), Millis{});
}

bool Party::isOutOfTime(Time now) const {
    return isHost() && clockRuns() && timeLeft(ledger().toMove(), now) == Millis{};
}

void Party::send(const std::string& line) {
    if (connected_) output_ += line + '\n';
}

/// What is wished after a move is meant for the position after it, and waits for that.
void Party::sendWishes() {
    const std::vector<Entry>& wishes = standing_.wishes;
    for (; connected_ && told_ < wishes.size(); ++told_) {
        if (told_ > 0 && !wishes[told_ - 1].needsBoth()) break;
        if (ledger().allows(wishes[told_]))
            send("wish " + std::to_string(ledger().size()) + ' ' + textOf(wishes[told_]));
    }
}

void Party::sendClock(Time now) {
    send("clock " + std::to_string(spent(now).count()));
    beatAt_ = now;
}

void Party::connect(Time now) {
    connected_ = true;
    friendSaidBye_ = false;
    heardAt_ = spentBy_ = now;
    notices_.push_back({Notice::Kind::JOINED});
    ++revision_;
}

void Party::disconnect(Time now) {
    if (connected_) {
        // A closed laptop is noticed late, and that time is given back.
        spent_ = spent(hasFallenSilent(now) ? heardAt_ : now);
        notices_.push_back({friendSaidBye_ ? Notice::Kind::LEFT : Notice::Kind::LOST});
    }
    connected_ = false;
    catchUp_.reset();
    offers_.clear();
    output_.clear();
    told_ = 0;
}

Time Party::due() const {
    const Time silence = heardAt_ + LONGEST_SILENCE;
    if (!isHost()) return silence;
    const Time beat = std::min(silence, beatAt_ + HEARTBEAT);
    const Time flag = spentBy_ + ledger().timeLeft(ledger().toMove()) - spent_;
    const bool mayFall = clockRuns() && (flag > beatAt_ || ledger().toMove() == Role::HOST);
    return mayFall ? std::min(beat, flag) : beat;
}

/// A guest loses on time only once it answers, since it may have been cut off.
void Party::tick(Time now) {
    if (!isHost() || !connected_ || now < due()) return;
    if (isOutOfTime(now) && ledger().toMove() == Role::HOST)
        enter({Entry::Kind::TIME, Role::HOST}, now);
    sendClock(now);
}

bool Party::wish(const Entry& entry, Time now) {
    if (!standing_.hasMet() || entry.kind == Entry::Kind::TIME) return false;
    if (!entry.needsBoth() && entry.who != standing_.role) return false;
    const Ledger expected = standing_.expected();
    // An end that the host has not entered may yet be crossed by something else.
    if (!expected.allows(entry) || expected.isOver() != ledger().isOver()) return false;
    if (std::ranges::count(standing_.wishes, entry) > 0) return true;
    standing_.wishes.push_back(entry);
    ++revision_;
    if (isHost()) settle(now);
    std::erase(offers_, entry);
    sendWishes();
    return true;
}

void Party::decline(const Entry& offer) {
    send("decline " + std::to_string(ledger().size()) + ' ' + textOf(offer));
    std::erase(offers_, Entry(offer));
}

bool Party::say(std::string_view text, Time now) {
    if (!connected_ || !speaking_.admits(now)) return false;
    send("say " + printable(text, LONGEST_CHAT));
    return true;
}

/// The host enters its own move or resignation, or something that both wish.
void Party::settle(Time now) {
    if (isOutOfTime(now) && ledger().toMove() == Role::HOST)
        enter({Entry::Kind::TIME, Role::HOST}, now);
    const auto isReady = [&](const Entry& wish) {
        return ledger().allows(wish) &&
               (!wish.needsBoth() || std::ranges::count(offers_, wish) > 0);
    };
    const auto ready = std::ranges::find_if(standing_.wishes, isReady);
    if (ready == standing_.wishes.end()) return;
    Entry entry = *ready;
    if (entry.kind == Entry::Kind::MOVE)
        entry.took = std::min(spent(now), ledger().timeLeft(entry.who));
    enter(entry, now);
}

void Party::enter(const Entry& entry, Time now) {
    standing_.ledger.add(entry);
    standing_.concluded = !isHost() && ledger().isOver();
    ++revision_;
    if (entry.kind != Entry::Kind::HINTS) {
        spent_ = {};
        spentBy_ = now;
    }
    if (entry.needsBoth()) notices_.push_back({Notice::Kind::AGREED, entry});
    const std::string size = std::to_string(ledger().size());
    if (isHost()) send("entry " + size + ' ' + textOf(entry));
    if (standing_.concluded) send("seen " + size);
    offers_.clear();
    keepWishesAfter(entry);
    told_ = 0;
    sendWishes();
}

/// An offer outlasts one's own move, but the friend's move answers it.
void Party::keepWishesAfter(const Entry& entry) {
    using enum Entry::Kind;
    const bool isOwnMove = entry.kind == MOVE && entry.who == standing_.role;
    bool isPastMove = false;
    std::vector<Entry> kept;
    for (const Entry& wish : standing_.wishes) {
        isPastMove = isPastMove || wish.kind == MOVE;
        const bool outlasts = wish.kind == RESIGN || wish.kind == HINTS || entry.kind == HINTS ||
                              (isOwnMove && (wish.kind != UNDO || isPastMove));
        if (outlasts && ledger().allows(wish)) kept.push_back(wish);
    }
    standing_.wishes = std::move(kept);
}

}  // namespace connect4::friends
