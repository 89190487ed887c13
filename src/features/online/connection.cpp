#include "features/online/connection.hpp"

#include <algorithm>
#include <stdexcept>
#include <tuple>

#include "textui/text.hpp"

namespace connect4::online {
namespace {

/// In characters.
constexpr std::size_t LONGEST_CHAT = 200;
constexpr std::size_t MAX_MESSAGES = 30;
/// A silence that is longer than this is an outage, and none of it is charged to a clock.
constexpr Millis LONGEST_LAG{1000};

bool isAmong(const std::vector<Event>& events, const Event& event) {
    return std::ranges::count(events, event) > 0;
}

void expectWord(Words& words, std::string_view expected) {
    const std::string_view line = words.rest;
    if (words.next() != expected) throw BadInput(inQuotes(line) + " is not how a game begins");
}

Event readNextEvent(Words words, const EventLog& log) {
    if (words.count() != log.events.size() + 1) throw BadInput("an event is out of order");
    return words.event();
}

}  // namespace

// The clock. Time counts only while lines keep arriving, which proves that the connection works.

Millis Peer::turnTime(Time now) const {
    const bool runs = connected && now - heardAt <= LONGEST_LAG && log().terms.clock.isOn() &&
                      !log().game.isOver() && !log().game.moves.empty();
    return meeting.turnTime + (runs ? std::chrono::round<Millis>(now - countedUntil_) : Millis{});
}

Millis Peer::timeLeft(Role role, Time now) const {
    const bool isThinking = log().isTurnOf(role);
    return std::max(log().timeLeft.at(role) - (isThinking ? turnTime(now) : Millis{}), Millis{});
}

void Peer::checkFlag(Time now) {
    const Event flag{Event::Kind::TIME, log().toMove()};
    if (meeting.isHost() && log().allows(flag) && timeLeft(flag.who, now) == Millis{})
        add(flag, now);
}

Time Peer::heartbeatDue() const {
    if (!meeting.isHost() || !connected) return Time::max();
    return heartbeatAt_ + Millis(log().terms.clock.isOn() && !log().game.isOver() ? 250 : 5000);
}

void Peer::tick(Time now) {
    if (now < heartbeatDue()) return;
    send(fmt::format("clock {}", turnTime(now).count()));
    heartbeatAt_ = now;
}

// What this side does.

void Peer::send(const std::string& line) {
    if (connected) output += line + '\n';
}

void Peer::sendProposal(const Event& event) {
    if (log().allows(event)) send(fmt::format("propose {} {}", log().events.size(), textOf(event)));
}

void Peer::open(Time now) {
    disconnect();
    heardAt = now;
    friendHasLeft = false;
    if (!meeting.isHost()) output = "hello 2 " + meeting.name + '\n';
}

void Peer::disconnect() {
    connected = false;
    welcome_.reset();
    offers.clear();
    output.clear();
    changed = true;
}

bool Peer::propose(const Event& event, Time now) {
    if (log().toMove() == HOST) checkFlag(now);
    // There is no rematch until the host has confirmed that the game is over.
    const EventLog expected = meeting.expected();
    if (!expected.allows(event) || expected.game.isOver() != log().game.isOver()) return false;
    if (isAmong(meeting.proposals, event)) return true;

    meeting.proposals.push_back(event);
    changed = true;
    if (meeting.isHost() && (!event.needsBoth() || isAmong(offers, event))) {
        add(event, now);
    } else {
        sendProposal(event);
    }
    std::erase(offers, event);
    return true;
}

void Peer::decline(Event offer) {
    send(fmt::format("decline {} {}", log().events.size(), textOf(offer)));
    std::erase(offers, offer);
}

bool Peer::say(std::string_view text) {
    if (!connected || !saying_.admits(Clock::now())) return false;
    send("say " + printable(text, LONGEST_CHAT));
    addMessage("You: " + printable(text, LONGEST_CHAT));
    return true;
}

void Peer::addMessage(const std::string& text) {
    if (messages.size() == MAX_MESSAGES) messages.erase(messages.begin());
    messages.push_back(text);
    ++messageCount;
}

void Peer::add(const Event& event, Time now) {
    Event timed = event;
    if (meeting.isHost() && event.kind == Event::Kind::MOVE) timed.took = turnTime(now);
    meeting.add(timed);
    changed = true;
    if (event.kind != Event::Kind::HINTS) countedUntil_ = now;
    if (event.needsBoth() && !log().game.isOver())
        addMessage("Agreed: " + describeOffer(event, log()) + '.');
    if (meeting.isHost()) send(fmt::format("event {} {}", log().events.size(), textOf(timed)));
    if (meeting.concluded) send(fmt::format("seen {}", log().events.size()));
    // Each event ends all offers, and both sides repeat those that still stand.
    offers.clear();
    for (const Event& proposal : meeting.proposals) sendProposal(proposal);
}

// What the friend does.

void Peer::receive(std::string_view line, Time now) {
    const bool isHost = meeting.isHost();
    Words words{line};
    const std::string_view verb = words.next();
    if (verb == "refused" && !isHost) throw std::runtime_error(printable(words.rest, LONGEST_CHAT));

    // The host stores the time every second, so that even killing the program gives none back.
    const Millis before = std::exchange(meeting.turnTime, turnTime(now));
    const std::chrono::seconds second(1);
    changed = changed || (isHost && before / second != meeting.turnTime / second);
    heardAt = countedUntil_ = now;

    if (!connected) return isHost ? receiveHello({line}, now) : receiveWelcome({line}, now);
    checkFlag(now);
    const std::size_t size = log().events.size();
    if (verb == "propose") {
        receiveProposal(words, now);
    } else if (verb == "decline" && words.count() == size) {
        const Event offer = words.event();
        if (!offer.needsBoth() || std::erase(meeting.proposals, offer) == 0) return;
        changed = true;
        addMessage(meeting.friendName + " declines " + describeOffer(offer, log()) + '.');
    } else if (verb == "say" && hearing_.admits(now)) {
        addMessage(meeting.friendName + ": " + printable(words.rest, LONGEST_CHAT));
    } else if (verb == "bye") {
        friendHasLeft = true;
    } else if (verb == "seen" && isHost && log().game.isOver() && words.count() == size) {
        changed = !std::exchange(meeting.concluded, true) || changed;
    } else if (verb == "event" && !isHost) {
        receiveEvent(readNextEvent(words, log()), now);
    } else if (verb == "clock" && !isHost) {
        meeting.turnTime = words.time();
        send(fmt::format("seen {}", size));
    }
}

void Peer::greet(const std::string& name) {
    // On one computer both may have the same login name.
    meeting.friendName = name == meeting.name ? "Friend" : name;
    connected = changed = true;
    addMessage(meeting.isHost() ? meeting.friendName + " has joined."
                                : "You have joined " + meeting.friendName + '.');
}

void Peer::receiveHello(Words words, Time now) {
    expectWord(words, "hello");
    if (words.next() != "2") throw BadInput("you both need the same version of connect4");
    greet(nameFrom(words.rest));
    send(fmt::format("welcome {} {} {}", textOf(log().terms), log().events.size(), meeting.name));
    int number = 0;
    for (const Event& event : log().events)
        send(fmt::format("event {} {}", ++number, textOf(event)));
    for (const Event& proposal : meeting.proposals) sendProposal(proposal);
    heartbeatAt_ = {};
    tick(now);
}

void Peer::receiveWelcome(Words words, Time now) {
    expectWord(words, welcome_ ? "event" : "welcome");
    if (welcome_) {
        welcome_->log.add(readNextEvent(words, welcome_->log));
    } else {
        welcome_ = Welcome{{words.terms()}, words.count(), nameFrom(words.rest)};
    }
    const EventLog& hosts = welcome_->log;
    if (hosts.events.size() < welcome_->finalSize) return;

    if (hosts.terms.id != log().terms.id) {
        if (meeting.isUnfinished())
            addMessage("This is another game. The unfinished one is stored.");
        // It may be stored under an earlier code. If not, the guest must take the host's word.
        Meeting other = recall(hosts.terms.id).value_or(Meeting{.role = GUEST, .log = hosts});
        other.name = meeting.name;
        other.invitation = meeting.invitation;
        other.codeWasExposed = meeting.codeWasExposed;
        meeting = other;
    }
    const auto [own, firstNew] = std::ranges::mismatch(log().events, hosts.events);
    if (hosts.terms != log().terms || own != log().events.end()) {
        throw BadInput("the host's game is not what was played");
    }
    for (auto event = firstNew; event != hosts.events.end(); ++event) receiveEvent(*event, now);
    meeting.concluded = log().game.isOver();
    greet(welcome_->hostName);
    for (const Event& proposal : meeting.proposals) sendProposal(proposal);
}

void Peer::receiveEvent(const Event& event, Time now) {
    const bool needsConsent =
        event.needsBoth() || (event.who == GUEST && event.kind != Event::Kind::TIME);
    if (needsConsent && !isAmong(meeting.proposals, {event.kind, event.who, event.column})) {
        throw BadInput(inQuotes(textOf(event)) + " was never agreed to here");
    }
    add(event, now);
}

void Peer::receiveProposal(Words words, Time now) {
    const std::size_t size = words.count();
    const Event event = words.event();
    if (size < log().events.size()) return;  // it crossed an event on the way, and is out of date
    const bool isGuestsOwn =
        meeting.isHost() && event.who == GUEST && event.kind != Event::Kind::TIME;
    if (size > log().events.size() || !log().allows(event) || !(event.needsBoth() || isGuestsOwn)) {
        throw BadInput(inQuotes(textOf(event)) + " is against the rules");
    }
    const bool isMutual = isAmong(meeting.proposals, event);
    if (meeting.isHost() && (isMutual || !event.needsBoth())) {
        add(event, now);
    } else if (!isMutual && !isAmong(offers, event)) {
        offers.push_back(event);
    }
}

Connection::Connection(const Meeting& start, View& view, const Context& context)
    : Peer(start), store_(context.database, context.stateFolder), view_(&view) {
    if (!start.key.empty()) {
        meeting = store_.takeOver(start);
        meeting.name = start.name;
        meeting.invitation = start.invitation;
        meeting.codeWasExposed = start.codeWasExposed;
    }
    Endpoint& where = meeting.invitation.where;
    const Key key = keyFromCode(meeting.invitation.code);
    network_ = meeting.isHost() ? Network::listen(where, key) : Network::connect(where, key);
    where = network_->endpoint;
    // A host may be starting at the same moment, and may take longer to come back to a game.
    const std::chrono::seconds patience(meeting.isUnfinished() ? 60 : 2);
    if (!meeting.isHost()) callUntil_ = Clock::now() + patience;
    store_.save(meeting);
    view.setBackgroundTask(this);
}

Connection::~Connection() {
    try {
        close();
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): every move is already stored
    }
}

std::optional<Meeting> Connection::recall(std::uint64_t id) {
    const auto found = store_.find("role = 'guest' AND terms LIKE ?", {std::to_string(id) + " %"});
    return found.empty() ? std::nullopt : std::optional(store_.takeOver(found.front()));
}

PollSet Connection::pollSet() const {
    if (!network_) return {};
    const Time now = Clock::now();
    PollSet set = network_->pollSet(now);
    if (network_->isOpen()) wakeBy(set, std::min(heartbeatDue(), heardAt + LONGEST_SILENCE), now);
    return set;
}

void Connection::serve() {
    const auto visible = [&] {
        return std::tuple(log().events.size(), offers, messageCount, hasGivenUp());
    };
    const auto before = visible();
    // Only so many at a time, so that a flood of lines cannot lock up the keyboard.
    for (int count = 0; count < 64 && network_; ++count) {
        const std::optional<Network::Report> report = network_->serve(Clock::now());
        if (!report) break;
        handle(*report);
    }
    if (network_ && network_->isOpen() && Clock::now() >= heardAt + LONGEST_SILENCE) hangUp();
    tick(Clock::now());
    flush();

    const bool isNews = visible() != before;
    hasNews_ = hasNews_ || isNews;
    const std::array<std::string, 2> drawn = std::exchange(clocksDrawn_, clocks());
    if (redraw && (isNews || drawn != clocksDrawn_)) redraw();
}

void Connection::handle(const Network::Report& report) {
    using enum Network::Report::Kind;
    std::string& code = meeting.invitation.code;
    if (report.kind == OPENED) {
        open(Clock::now());
    } else if (report.kind == LINE) {
        handleLine(report.text);
    } else if (report.kind == CLOSED) {
        hangUp();
    } else if (report.kind == OLD_GUEST) {
        if (lowerCase(report.text).find(" join " + code + ' ') == std::string::npos) return;
        // Whoever is on the way may now know the code.
        code = generateCode();
        network_->key = keyFromCode(code);
        changed = true;
        addMessage(
            "Your friend has connect4 1, which sent the code unencrypted. Ask them to "
            "upgrade, and send them the new line.");
        if (meeting.hasMet()) addMessage(meeting.invitation.command());
    } else if (!hasJoined_) {
        if (report.kind == REJECTED || Clock::now() >= callUntil_) giveUp(report.text);
    } else if (report.kind == REJECTED) {
        // Anyone on the way could cause this, so a game in progress goes on calling.
        const std::string message = "Cannot join again: " + report.text + '.';
        if (messages.back() != message) addMessage(message);
    }
}

void Connection::handleLine(const std::string& line) try {
    receive(line, Clock::now());
    hasJoined_ = hasJoined_ || connected;
    if (friendHasLeft) hangUp();
} catch (const BadInput& breach) {
    std::string why = "the two programs disagree: " + std::string(breach.what());
    flush();
    if (meeting.isHost()) {
        network_->send("refused " + why + '\n');
        addMessage(sentence(why));
        return hangUp();
    }
    // Otherwise two honest sides whose logs differ could never play on.
    if (meeting.hasMet()) why += "; joining again takes the host's account of the game";
    store_.forget(meeting);
    giveUp(why);
} catch (const std::runtime_error& refusal) {
    giveUp(refusal.what());
}

void Connection::hangUp() {
    flush();
    network_->hangUp();
    if (connected) {
        const std::string& name = meeting.friendName;
        const std::string what =
            friendHasLeft ? name + " has left." : "The connection to " + name + " is lost.";
        addMessage(log().game.isOver() ? what : what + " The game goes on when they are back.");
    }
    disconnect();
    if (!meeting.isHost() && friendHasLeft && meeting.concluded) network_.reset();
    if (!hasJoined_ && Clock::now() >= callUntil_) giveUp("the host hung up");
}

void Connection::giveUp(const std::string& why) {
    disconnect();
    network_.reset();
    addMessage(hasJoined_ ? sentence(why) : why);
}

void Connection::flush() {
    if (std::exchange(changed, false)) store_.save(meeting);
    if (network_) network_->send(std::exchange(output, ""));
}

/// A column waits for its turn, `again` for the end of the game, and the end of the input for a
/// move that is on its way.
bool Connection::isTooEarly(const std::optional<std::string>& line) const {
    if (!hasJoined_ && !(meeting.isHost() && meeting.hasMet())) return true;
    const bool waitsForFriend = !log().game.isOver() && !meeting.expected().isTurnOf(meeting.role);
    if (!line) return waitsForFriend && connected;
    if (*line == "again") return waitsForFriend;
    const Rules& rules = log().terms.rules;
    const bool isColumn =
        allDigits(*line) || (Notation(rules).usesLetters() && line->size() == 1 &&
                             allLetters(*line) && (*line)[0] < 'a' + rules.columns());
    const bool waitsForRematch =
        connected && std::ranges::count(meeting.proposals, Event{Event::Kind::REMATCH}) > 0;
    return isColumn && (waitsForFriend || waitsForRematch);
}

std::array<std::string, 2> Connection::clocks() const {
    std::array<std::string, 2> shown;
    if (!log().terms.clock.isOn()) return shown;
    for (const Role role : {HOST, GUEST}) {
        shown.at(indexOf(log().sideOf(role))) = describeTime(timeLeft(role, Clock::now()));
    }
    return shown;
}

void Connection::close() {
    if (view_ == nullptr) return;
    std::exchange(view_, nullptr)->setBackgroundTask(nullptr);
    redraw = nullptr;
    send("bye");
    flush();
    const Time limit = Clock::now() + std::chrono::seconds(1);
    while (connected && Clock::now() < limit) {
        PollSet set = pollSet();
        wakeBy(set, limit, Clock::now());
        set.sleep();
        serve();
    }
    disconnect();
    flush();
    network_.reset();
    store_.unlock();
}

}  // namespace connect4::online
