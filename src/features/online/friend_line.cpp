#include "features/online/friend_line.hpp"

#include <tuple>
#include <utility>

#include "features/online/friend_phrases.hpp"
#include "textui/phrases.hpp"

namespace connect4 {
namespace {

constexpr std::size_t MAX_TALK = 30;

friends::Time timeNow() {
    return std::chrono::steady_clock::now();
}

}  // namespace

FriendLine::FriendLine(const Meeting& meeting, const network::Endpoint& where, MeetingStore store,
                       View& view)
    : link_(meeting, where, std::move(store)), view_(view) {
    view.lookAfter(this);
    collectTalk();
}

void FriendLine::close() {
    if (!std::exchange(isOpen_, false)) return;
    view_.lookAfter(nullptr);
    link_.close();
}

void FriendLine::callFor(friends::Millis patience) {
    link_.callUntil(timeNow() + patience);
}

PollSet FriendLine::wakers() const {
    const friends::Time now = timeNow();
    PollSet wakers = link_.wakers(now);
    const friends::Millis left = party().timeLeft(standing().ledger.toMove(), now);
    if (redraw && party().clockRuns() && left > friends::Millis{}) {
        wakers.within(left % std::chrono::seconds(1) + friends::Millis(1));
    }
    return wakers;
}

void FriendLine::serve() {
    const auto visible = [&] {
        return std::tuple(standing().ledger.size(), party().offers(), talk_.talkCount,
                          link_.hasGivenUp());
    };
    const auto before = visible();
    link_.serve(timeNow());
    collectTalk();
    hasNews_ = hasNews_ || visible() != before;
    if (redraw && (hasNews_ || party().clockRuns())) redraw();
}

void FriendLine::collectTalk() {
    for (const friends::Notice& notice : link_.party().takeNotices()) {
        // It would promise that the game goes on, and the trouble below says why it does not.
        if (notice.kind == friends::Notice::Kind::LOST && link_.hasGivenUp()) continue;
        addToTalk(describeNotice(notice, standing()));
    }
    for (const std::string& trouble : link_.takeTroubles()) {
        lastTrouble_ = trouble;
        addToTalk(sentence(trouble));
    }
}

void FriendLine::addToTalk(const std::string& line) {
    if (talk_.talk.size() == MAX_TALK) talk_.talk.erase(talk_.talk.begin());
    talk_.talk.push_back(line);
    ++talk_.talkCount;
}

std::string FriendLine::invitation() const {
    const network::Endpoint& where = link_.endpoint();
    std::string address =
        network::Endpoint{network::reachableAs(where.host), where.port}.toString();
    if (address.starts_with('['))
        address = '"' + address + '"';  // or a shell takes it for a pattern
    return "connect4 join " + address + ' ' + link_.code();
}

Company FriendLine::company() const {
    Company company = talk_;
    const friends::Ledger& ledger = standing().ledger;
    for (const friends::Role role : {friends::Role::HOST, friends::Role::GUEST}) {
        if (!ledger.terms().clock.isOn()) break;
        company.clocks.at(indexOf(ledger.sideOf(role))) =
            describeTime(party().timeLeft(role, timeNow()));
    }
    return company;
}

bool FriendLine::wish(const friends::Entry& entry) {
    const bool allowed = link_.party().wish(entry, timeNow());
    link_.flush();
    collectTalk();
    return allowed;
}

void FriendLine::decline(const friends::Entry& offer) {
    link_.party().decline(offer);
    link_.flush();
}

bool FriendLine::say(const std::string& text) {
    if (!link_.party().say(text, timeNow())) return false;
    link_.flush();
    addToTalk("You: " + printable(text, friends::LONGEST_CHAT));
    return true;
}

}  // namespace connect4
