// What a party does with the friend's lines, none of which it trusts.

#include <algorithm>

#include "player/friends/party.hpp"

namespace connect4::friends {

void Party::admit(const Hello& hello, Time now) {
    disconnect(now);
    standing_.friendName = hello.name;
    connect(now);
    send("welcome " + std::to_string(PROTOCOL_VERSION) + ' ' + textOf(ledger().terms()) + ' ' +
         std::to_string(ledger().size()) + ' ' + standing_.name);
    std::size_t number = 0;
    for (const Entry& entry : ledger().entries()) {
        send("entry " + std::to_string(++number) + ' ' + textOf(entry));
    }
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
        receiveBeginning(line, now);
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
        receiveEntry(words, now);
    } else if (verb == "clock" && !isHost()) {
        spent_ = words.time();
        spentBy_ = now;
        send("seen " + std::to_string(ledger().size()));
    }
}

void Party::receiveBeginning(std::string_view line, Time now) {
    Words words(line);
    const std::string_view verb = words.next();
    if (isHost() || verb != (catchUp_ ? "entry" : "welcome")) {
        throw BadInput(inQuotes(line) + " is not how a game begins");
    }
    catchUp_ ? receiveEntry(words, now) : receiveWelcome(words);
    if (catchUp_ && catchUp_->read == catchUp_->length) finishCatchUp(now);
}

void Party::receiveWelcome(Words words) {
    if (parseInteger<int>(words.next()) != PROTOCOL_VERSION) throw Refused{Refusal::VERSION};
    const Terms terms = words.terms();
    const std::size_t length = words.count();
    catchUp_ = CatchUp{nameFrom(words.rest()), length};
    if (terms.id != ledger().terms().id) {
        catchUp_->unknown.emplace(terms);
    } else if (terms != ledger().terms() || length < ledger().size()) {
        throw BadInput("the host's game is not the one that was played");
    }
}

void Party::receiveEntry(Words words, Time now) {
    const std::size_t before = catchUp_ ? catchUp_->read++ : ledger().size();
    if (words.count() != before + 1) throw BadInput("an entry is out of order");
    const Entry entry = words.entry();
    const auto require = [&](bool holds, const std::string& fault) {
        if (!holds) throw BadInput(inQuotes(textOf(entry)) + ' ' + fault);
    };
    if (catchUp_ && catchUp_->unknown) {
        require(catchUp_->unknown->allows(entry), "is against the rules");
        catchUp_->unknown->add(entry);
    } else if (before < ledger().size()) {
        require(entry == ledger().entries()[before], "is not what was played");
    } else {
        require(ledger().allows(entry), "is against the rules");
        const bool needsWish =
            entry.needsBoth() || (entry.who == Role::GUEST && entry.kind != Entry::Kind::TIME);
        const auto isIt = [&](const Entry& wish) { return wish.isSameActAs(entry); };
        require(!needsWish || std::ranges::any_of(standing_.wishes, isIt),
                "was never agreed to here");
        enter(entry, now);
    }
}

void Party::finishCatchUp(Time now) {
    CatchUp done = std::exchange(catchUp_, std::nullopt).value();
    if (done.unknown) standing_ = {Role::GUEST, standing_.name, "", std::move(*done.unknown)};
    standing_.friendName = done.hostName;
    standing_.concluded = ledger().isOver();
    connect(now);
    sendWishes();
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
