#include "features/online/peer.hpp"

#include <algorithm>

namespace connect4::online {
namespace {

bool isAmong(const std::vector<Event>& events, const Event& event) {
    return std::ranges::count(events, event) > 0;
}

void expectWord(Words& words, std::string_view expected) {
    const std::string_view line = words.rest();
    if (words.next() != expected) throw BadInput(inQuotes(line) + " is not how a game begins");
}

std::string eventLine(const EventLog& log, std::size_t number) {
    return fmt::format("event {} {}", number, textOf(log.events().at(number - 1)));
}

/// Reads what follows the first word of an eventLine().
Event readNextEvent(Words words, const EventLog& log) {
    if (words.count() != log.size() + 1) throw BadInput("an event is out of order");
    return words.event();
}

std::runtime_error refusalFor(std::string_view reason) {
    if (reason == "replaced") {
        return std::runtime_error("someone has joined with the same code from another terminal");
    }
    return std::runtime_error(
        reason == "version" ? "the host has another version of connect4; you both need the same"
                            : "the host has refused a move or an offer as against the rules");
}

}  // namespace

void Peer::setInvitation(const std::string& address, const std::string& code) {
    meeting_.codeWasExposed = meeting_.codeWasExposed && code == meeting_.code;
    meeting_.address = address;
    meeting_.code = code;
    changed_ = true;
}

// The clock. Time counts only while lines keep arriving, which proves that the connection works.

Millis Peer::turnTime(Time now) const {
    const bool runs = connected_ && now - heardAt_ <= LONGEST_LAG && log().terms().clock.isOn() &&
                      !log().isOver() && log().board().discCount() > 0;
    return meeting_.turnTime + (runs ? std::chrono::round<Millis>(now - countedUntil_) : Millis{});
}

void Peer::setTurnTime(Millis time, Time now) {
    // The host stores it every second, so that even killing the program gives no time back.
    const std::chrono::seconds second(1);
    changed_ = changed_ || (meeting_.isHost() && time / second != meeting_.turnTime / second);
    meeting_.turnTime = time;
    countedUntil_ = now;
}

Millis Peer::timeLeft(Role role, Time now) const {
    const bool isThinking = role == log().toMove() && !log().isOver();
    return std::max(log().timeLeft(role) - (isThinking ? turnTime(now) : Millis{}), Millis{});
}

void Peer::checkFlag(Time now) {
    const Event flag{Event::Kind::TIME, log().toMove()};
    if (meeting_.isHost() && log().allows(flag) && timeLeft(flag.who, now) == Millis{}) {
        add(flag, now);
    }
}

Millis Peer::heartbeat() const {
    return log().terms().clock.isOn() && !log().isOver() ? CLOCK_HEARTBEAT : HEARTBEAT;
}

Time Peer::due() const {
    const Time silence = heardAt_ + LONGEST_SILENCE;
    return meeting_.isHost() && connected_ ? std::min(silence, heartbeatAt_ + heartbeat())
                                           : silence;
}

void Peer::tick(Time now) {
    if (meeting_.isHost() && connected_ && now >= heartbeatAt_ + heartbeat()) sendClock(now);
}

// What this side does.

void Peer::send(const std::string& line) {
    if (connected_) output_ += line + '\n';
}

/// A proposal that was made after a move is meant for the next position, so it waits for that.
void Peer::sendProposals() {
    const std::vector<Event>& proposals = meeting_.proposals;
    for (; connected_ && proposalsSent_ < proposals.size(); ++proposalsSent_) {
        if (proposalsSent_ > 0 && !proposals[proposalsSent_ - 1].needsBoth()) break;
        const Event& next = proposals[proposalsSent_];
        if (log().allows(next)) send(fmt::format("propose {} {}", log().size(), textOf(next)));
    }
}

void Peer::sendClock(Time now) {
    send(fmt::format("clock {}", turnTime(now).count()));
    heartbeatAt_ = now;
}

void Peer::open(Time now) {
    disconnect();
    heardAt_ = now;
    friendHasLeft_ = false;
    if (!meeting_.isHost()) output_ = fmt::format("hello {} {}\n", VERSION, meeting_.name);
}

void Peer::disconnect() {
    connected_ = false;
    welcome_.reset();
    offers_.clear();
    output_.clear();
    proposalsSent_ = 0;
    changed_ = true;
}

bool Peer::propose(const Event& event, Time now) {
    if (!meeting_.hasMet() || event.kind == Event::Kind::TIME) return false;
    if (!event.needsBoth() && event.who != meeting_.role) return false;
    if (log().toMove() == Role::HOST) checkFlag(now);
    // There is no rematch until the host has confirmed that the game is over.
    const EventLog expected = meeting_.expected();
    if (!expected.allows(event) || expected.isOver() != log().isOver()) return false;
    if (isAmong(meeting_.proposals, event)) return true;

    meeting_.proposals.push_back(event);
    changed_ = true;
    if (meeting_.isHost() && (!event.needsBoth() || isAmong(offers_, event))) {
        const Millis took = event.kind == Event::Kind::MOVE ? turnTime(now) : Millis{};
        add({event.kind, event.who, event.column, took}, now);
    }
    std::erase(offers_, event);
    sendProposals();
    return true;
}

void Peer::decline(Event offer) {
    send(fmt::format("decline {} {}", log().size(), textOf(offer)));
    std::erase(offers_, offer);
}

bool Peer::say(std::string_view text, Time now) {
    if (!connected_ || !saying_.admits(now)) return false;
    const std::string line = printable(text, LONGEST_CHAT);
    send("say " + line);
    messages_.push_back("You: " + line);
    return true;
}

void Peer::add(const Event& event, Time now) {
    meeting_.add(event);
    changed_ = true;
    if (event.kind != Event::Kind::HINTS) countedUntil_ = now;
    if (event.needsBoth()) messages_.push_back("Agreed: " + describeOffer(event, log()) + '.');
    if (meeting_.isHost()) send(eventLine(log(), log().size()));
    if (meeting_.concluded) send(fmt::format("seen {}", log().size()));
    offers_.clear();
    proposalsSent_ = 0;
    sendProposals();
}

// What the friend does.

void Peer::receive(std::string_view line, Time now) {
    const bool isHost = meeting_.isHost();
    Words words(line);
    const std::string_view verb = words.next();
    if (verb == "refused" && !isHost) throw refusalFor(words.next());
    setTurnTime(turnTime(now), now);
    heardAt_ = now;
    if (!connected_) {
        isHost ? receiveHello(Words(line), now) : receiveWelcome(Words(line), now);
        return;
    }
    checkFlag(now);
    if (verb == "propose") {
        receiveProposal(words, now);
    } else if (verb == "decline") {
        receiveDecline(words);
    } else if (verb == "say" && hearing_.admits(now)) {
        messages_.push_back(meeting_.friendName + ": " + printable(words.rest(), LONGEST_CHAT));
    } else if (verb == "bye") {
        friendHasLeft_ = true;
    } else if (verb == "seen" && isHost && log().isOver() && words.count() == log().size()) {
        changed_ = changed_ || !meeting_.concluded;
        meeting_.concluded = true;
    } else if (verb == "event" && !isHost) {
        receiveEvent(readNextEvent(words, log()), now);
    } else if (verb == "clock" && !isHost) {
        setTurnTime(words.time(), now);
        send(fmt::format("seen {}", log().size()));
    }
}

/// On one computer both may have the same login name.
void Peer::setFriendName(const std::string& name) {
    meeting_.friendName = name == meeting_.name ? "Friend" : name;
}

void Peer::receiveHello(Words words, Time now) {
    expectWord(words, "hello");
    if (parseInteger<int>(words.next()) != VERSION) {
        throw std::runtime_error("your friend has another version of connect4");
    }
    setFriendName(nameFrom(words.rest()));
    connected_ = changed_ = true;
    messages_.push_back(meeting_.friendName + " has joined.");
    send(fmt::format("welcome {} {} {}", textOf(log().terms()), log().size(), meeting_.name));
    for (std::size_t number = 1; number <= log().size(); ++number) send(eventLine(log(), number));
    sendProposals();
    sendClock(now);
}

void Peer::receiveWelcome(Words words, Time now) {
    expectWord(words, welcome_ ? "event" : "welcome");
    if (welcome_) {
        welcome_->log.add(readNextEvent(words, welcome_->log));
    } else {
        welcome_ = Welcome{EventLog(words.terms()), words.count(), nameFrom(words.rest())};
    }
    if (welcome_->log.size() < welcome_->finalSize) return;

    const Welcome welcome = std::exchange(welcome_, std::nullopt).value();
    catchUpWith(welcome.log, now);
    setFriendName(welcome.hostName);
    meeting_.concluded = log().isOver();
    connected_ = changed_ = true;
    messages_.push_back("You have joined " + meeting_.friendName + '.');
    sendProposals();
}

void Peer::catchUpWith(const EventLog& hosts, Time now) {
    if (hosts.terms().id != log().terms().id) {
        if (meeting_.isUnfinished()) {
            messages_.emplace_back("This is another game. The unfinished one is stored.");
        }
        // It may be stored under an earlier code. If not, the guest must take the host's word.
        const std::optional<Meeting> stored = recall_ ? recall_(hosts.terms().id) : std::nullopt;
        const Meeting before = std::exchange(
            meeting_, stored.value_or(Meeting{Role::GUEST, meeting_.name, "", hosts}));
        meeting_.name = before.name;
        setInvitation(before.address, before.code);
    }
    if (hosts.terms() != log().terms() || hosts.size() < log().size()) {
        throw BadInput("the host's game is not the one that was played");
    }
    const auto [own, theirs] = std::ranges::mismatch(log().events(), hosts.events());
    if (own != log().events().end()) {
        throw BadInput(inQuotes(textOf(*theirs)) + " is not what was played");
    }
    while (log().size() < hosts.size()) receiveEvent(hosts.events()[log().size()], now);
}

void Peer::receiveEvent(const Event& event, Time now) {
    const bool needsConsent =
        event.needsBoth() || (event.who == Role::GUEST && event.kind != Event::Kind::TIME);
    if (needsConsent && !isAmong(meeting_.proposals, event.asProposal())) {
        throw BadInput(inQuotes(textOf(event)) + " was never agreed to here");
    }
    add(event, now);
}

void Peer::receiveProposal(Words words, Time now) {
    const std::size_t size = words.count();
    Event event = words.event().asProposal();
    if (size < log().size()) return;  // it crossed an event on the way, and is out of date
    const bool isGuestsOwn =
        meeting_.isHost() && event.who == Role::GUEST && event.kind != Event::Kind::TIME;
    if (size > log().size() || !log().allows(event) || !(event.needsBoth() || isGuestsOwn)) {
        throw BadInput(inQuotes(textOf(event)) + " is against the rules");
    }
    const bool isMutual = isAmong(meeting_.proposals, event);
    if (event.kind == Event::Kind::MOVE) event.took = turnTime(now);
    if (meeting_.isHost() && (isMutual || !event.needsBoth())) {
        add(event, now);
    } else if (!isMutual && !isAmong(offers_, event)) {
        offers_.push_back(event);
    }
}

void Peer::receiveDecline(Words words) {
    const std::size_t size = words.count();
    const Event offer = words.event();
    std::vector<Event>& proposals = meeting_.proposals;
    const auto found = std::ranges::find(proposals, offer);
    const bool wasSent = static_cast<std::size_t>(found - proposals.begin()) < proposalsSent_;
    if (size != log().size() || !offer.needsBoth() || !wasSent) return;
    proposals.erase(found);
    --proposalsSent_;
    changed_ = true;
    messages_.push_back(meeting_.friendName + " declines " + describeOffer(offer, log()) + '.');
}

}  // namespace connect4::online
