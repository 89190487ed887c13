#include "features/online/party.hpp"

#include <algorithm>

namespace connect4::friends {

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

void Party::sendSeen() {
    send("seen " + std::to_string(ledger().size()));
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
    welcome_.reset();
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
    standing_.enter(entry);
    ++revision_;
    if (entry.kind != Entry::Kind::HINTS) {
        spent_ = {};
        spentBy_ = now;
    }
    if (entry.needsBoth()) notices_.push_back({Notice::Kind::AGREED, entry});
    if (isHost()) send(lineOfEntry(ledger(), ledger().size()));
    if (standing_.concluded) sendSeen();
    offers_.clear();
    told_ = 0;
    sendWishes();
}

void Party::admit(const Hello& hello, Time now) {
    disconnect(now);
    standing_.friendName = hello.name;
    connect(now);
    send(linesOfWelcome(standing_.name, ledger()));
    sendWishes();
    sendClock(now);
}

void Party::knock(const std::string& code, Time now) {
    disconnect(now);
    heardAt_ = now;
    output_ = lineOf(Hello{code, ledger().terms().id, standing_.name});
}

void Party::receive(std::string_view line, Time now) {
    Words words(line);
    const std::string_view verb = words.next();
    if (!isHost() && verb == "refused") throw Refused{refusalNamed(words.next())};
    if (!connected_) {
        receiveWelcome(line, now);
        return;
    }
    heardAt_ = now;
    if (isOutOfTime(now)) enter({Entry::Kind::TIME, ledger().toMove()}, now);
    if (verb == "wish") {
        receiveWish(words, now);
    } else if (verb == "decline") {
        receiveDecline(words);
    } else if (verb == "say") {
        if (listening_.admits(now))
            notices_.push_back({Notice::Kind::SAID, {}, printable(words.rest(), LONGEST_CHAT)});
    } else if (verb == "bye") {
        friendSaidBye_ = true;
    } else if (verb == "seen" && isHost()) {
        if (words.count() == ledger().size() && ledger().isOver() &&
            !std::exchange(standing_.concluded, true))
            ++revision_;
    } else if (verb == "entry" && !isHost()) {
        receiveEntry(readNextEntry(words, ledger()), now);
    } else if (verb == "clock" && !isHost()) {
        spent_ = words.time();
        spentBy_ = now;
        sendSeen();
    }
}

void Party::receiveWelcome(std::string_view line, Time now) {
    if (isHost()) throw BadInput(inQuotes(line) + " is not how a game begins");
    welcome_ ? welcome_->read(line) : void(welcome_.emplace(line));
    if (!welcome_->isWhole()) return;
    const Welcome welcome = std::exchange(welcome_, std::nullopt).value();
    catchUpWith(welcome.ledger(), now);
    standing_.friendName = welcome.hostName();
    standing_.concluded = ledger().isOver();
    connect(now);
    sendWishes();
}

void Party::catchUpWith(const Ledger& hosts, Time now) {
    if (hosts.terms().id != ledger().terms().id) {
        // The guest knows nothing of this game, and so must take the host's word.
        if (standing_.hasMet() && !ledger().isOver())
            notices_.push_back({Notice::Kind::BEGAN_ANEW});
        standing_ = {Role::GUEST, standing_.name, "", hosts};
        return;
    }
    if (hosts.terms() != ledger().terms() || hosts.size() < ledger().size())
        throw BadInput("the host's game is not the one that was played");
    const auto [own, theirs] = std::ranges::mismatch(ledger().entries(), hosts.entries());
    if (own != ledger().entries().end())
        throw BadInput(inQuotes(textOf(*theirs)) + " is not what was played");
    while (ledger().size() < hosts.size()) receiveEntry(hosts.entries()[ledger().size()], now);
}

void Party::receiveEntry(const Entry& entry, Time now) {
    const bool needsWish =
        entry.needsBoth() || (entry.who == Role::GUEST && entry.kind != Entry::Kind::TIME);
    const auto isIt = [&](const Entry& wish) { return wish.isSameActAs(entry); };
    if (needsWish && std::ranges::none_of(standing_.wishes, isIt))
        throw BadInput(inQuotes(textOf(entry)) + " was never agreed to here");
    enter(entry, now);
}

void Party::receiveWish(Words words, Time now) {
    const std::size_t size = words.count();
    Entry wish = words.entry();
    wish.took = {};
    if (size < ledger().size()) return;  // it has crossed an entry
    const bool isGuestsOwn = isHost() && wish.who == Role::GUEST && wish.kind != Entry::Kind::TIME;
    if (size > ledger().size() || !ledger().allows(wish) || !(wish.needsBoth() || isGuestsOwn)) {
        throw BadInput(inQuotes(textOf(wish)) + " is against the rules");
    }
    const bool isMutual = std::ranges::count(standing_.wishes, wish) > 0;
    if (wish.kind == Entry::Kind::MOVE) wish.took = spent(now);
    if (isHost() && (isMutual || !wish.needsBoth())) {
        enter(wish, now);
    } else if (!isMutual && std::ranges::count(offers_, wish) == 0) {
        offers_.push_back(wish);
    }
}

void Party::receiveDecline(Words words) {
    const std::size_t size = words.count();
    const Entry offer = words.entry();
    std::vector<Entry>& wishes = standing_.wishes;
    const auto found = std::ranges::find(wishes, offer);
    const auto index = static_cast<std::size_t>(found - wishes.begin());
    if (size != ledger().size() || !offer.needsBoth() || index >= told_) return;
    wishes.erase(found);
    --told_;
    ++revision_;
    notices_.push_back({Notice::Kind::DECLINED, offer});
}

}  // namespace connect4::friends
