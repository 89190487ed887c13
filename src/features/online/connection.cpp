#include "features/online/connection.hpp"

#include <algorithm>
#include <stdexcept>
#include <tuple>

#include "textui/text.hpp"

namespace connect4::online {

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
