#include "features/online/connection.hpp"

#include <algorithm>
#include <stdexcept>
#include <tuple>

namespace connect4::online {
namespace {

/// A host may be starting at the same moment, and may take longer to come back to a game.
constexpr std::chrono::seconds TIME_TO_FIND_HOST{2};
constexpr std::chrono::seconds TIME_TO_FIND_HOST_AGAIN{60};

constexpr std::size_t MAX_MESSAGES = 30;

Time timeNow() {
    return std::chrono::steady_clock::now();
}

Peer::Recall recallFrom(MeetingStore& store) {
    return [&store](std::uint64_t id) -> std::optional<Meeting> {
        const std::vector<Meeting> found =
            store.find("role = 'guest' AND terms LIKE ?", {std::to_string(id) + " %"});
        return found.empty() ? std::nullopt : std::optional(store.takeOver(found.front()));
    };
}

}  // namespace

Connection::Connection(const Meeting& meeting, const Endpoint& where,
                       std::shared_ptr<MeetingStore> store, View& view)
    : store_(std::move(store)), view_(view), peer_(meeting, recallFrom(*store_)) {
    const Key key = keyFromCode(meeting.code);
    network_ = meeting.isHost() ? Network::listen(where, key) : Network::connect(where, key);
    if (!meeting.isHost()) {
        callUntil_ =
            timeNow() + (meeting.isUnfinished() ? TIME_TO_FIND_HOST_AGAIN : TIME_TO_FIND_HOST);
    }
    peer_.setInvitation(network_->endpoint().toString(), meeting.code);
    flush();
    view.setBackgroundTask(this);
}

Connection::~Connection() {
    try {
        close();
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): every move is already stored
    }
}

PollSet Connection::pollSet() const {
    if (!network_) return {};
    const Time now = timeNow();
    PollSet set = network_->pollSet(now);
    if (network_->isOpen()) wakeBy(set, peer_.due(), now);
    if (flushIsDue_) set.within({});
    return set;
}

void Connection::serve() {
    const auto visible = [&] {
        return std::tuple(meeting().record(), peer_.offers(), messageCount_, hasGivenUp());
    };
    if (flushIsDue_) flush();
    const auto before = visible();
    // Only so many at a time, so that a flood of lines cannot lock up the keyboard.
    for (int count = 0; count < 64 && network_; ++count) {
        const std::optional<Network::Report> report = network_->serve(timeNow());
        if (!report) break;
        handle(*report, timeNow());
    }
    if (network_ && network_->isOpen() && peer_.hasFallenSilent(timeNow())) disconnect();
    peer_.tick(timeNow());
    takePeersMessages();

    // News is shown before it is stored, so that the disk does not delay the screen.
    const bool changed = visible() != before;
    flushIsDue_ = changed;
    if (!changed) flush();
    hasNews_ = hasNews_ || changed;
    const std::array<std::string, 2> drawn = std::exchange(clocksDrawn_, clocks());
    if (redraw && (changed || drawn != clocksDrawn_)) redraw();
}

void Connection::handle(const Network::Report& report, Time now) {
    using enum Network::Report::Kind;
    switch (report.kind) {
        case OPENED: peer_.open(now); break;
        case LINE: receive(report.text, now); break;
        case CLOSED: disconnect(); break;
        case OLD_GUEST: turnAwayOldGuest(report.text); break;
        case UNREACHABLE:
            if (callUntil_ && now >= *callUntil_) giveUp(report.text);
            break;
        case REJECTED:
            // Anyone on the way could cause this, so a game in progress goes on calling.
            if (callUntil_) return giveUp(report.text);
            if (std::exchange(trouble_, report.text) != report.text) {
                addMessage("Cannot join again: " + report.text + '.');
            }
            break;
    }
}

void Connection::receive(const std::string& line, Time now) {
    try {
        peer_.receive(line, now);
        hasJoined_ = hasJoined_ || peer_.isConnected();
        if (hasJoined_) callUntil_.reset();
        if (peer_.friendHasLeft()) disconnect();
    } catch (const std::runtime_error& error) {
        const bool isBreach = dynamic_cast<const BadInput*>(&error) != nullptr;
        std::string why = error.what();
        if (isBreach) why.insert(0, "the other side broke the protocol: ");
        flush();
        if (meeting().isHost()) {
            network_->send(isBreach ? "refused breach\n" : "refused version\n");
            addMessage(sentence(why));
            return disconnect();
        }
        // Otherwise two honest sides whose logs differ could never play on.
        if (isBreach && meeting().hasMet()) {
            why += "; joining again takes the host's account of the game";
            store_->forget(meeting());
            forgotten_ = true;
        }
        giveUp(why);
    }
}

void Connection::disconnect() {
    flush();
    network_->hangUp();
    if (peer_.isConnected()) {
        const std::string& name = meeting().friendName;
        const std::string what =
            peer_.friendHasLeft() ? name + " has left." : "The connection to " + name + " is lost.";
        addMessage(meeting().log.isOver() ? what : what + " The game goes on when they are back.");
    }
    peer_.disconnect();
    if (!meeting().isHost() && peer_.friendHasLeft() && meeting().concluded) network_.reset();
    if (callUntil_ && timeNow() >= *callUntil_) giveUp("the host hung up");
}

void Connection::giveUp(const std::string& why) {
    peer_.disconnect();
    network_.reset();
    trouble_ = why;
    addMessage(sentence(why));
}

/// Release 1 sends the code unencrypted, so whoever is on the way may now know it.
void Connection::turnAwayOldGuest(const std::string& hello) {
    if (lowerCase(hello).find(" join " + meeting().code + ' ') == std::string::npos) return;
    peer_.setInvitation(meeting().address, generateCode());
    network_->setKey(keyFromCode(meeting().code));
    addMessage(
        "Your friend has connect4 1, which sent the code unencrypted. Ask them to upgrade, and "
        "send "
        "them the new line.");
    if (meeting().hasMet()) addMessage(invitation().command());
}

void Connection::flush() {
    flushIsDue_ = false;
    const bool stores = peer_.takeChange() && !forgotten_;
    if (stores) store_->save(meeting());
    if (network_) network_->send(peer_.takeOutput());
    if (stores) store_->saveGame(meeting());
    takePeersMessages();
}

void Connection::takePeersMessages() {
    for (const std::string& message : peer_.takeMessages()) addMessage(message);
}

void Connection::addMessage(const std::string& text) {
    if (messages_.size() == MAX_MESSAGES) messages_.erase(messages_.begin());
    messages_.push_back(text);
    ++messageCount_;
}

/// A column waits for its turn, `again` for the end of the game, and the end of the input for a
/// move that is on its way.
bool Connection::isTooEarly(const std::optional<std::string>& line) const {
    if (!meeting().hasMet() || callUntil_) return true;
    const bool isOver = meeting().log.isOver();
    const bool waitsForFriend = !isOver && !meeting().isMyTurn();
    if (!line) return waitsForFriend && peer_.isConnected();
    if (*line == "again") return waitsForFriend;
    const Rules& rules = meeting().log.terms().rules;
    const bool isColumn =
        allDigits(*line) || (Notation(rules).usesLetters() && line->size() == 1 &&
                             allLetters(*line) && (*line)[0] < 'a' + rules.columns());
    const bool waitsForRematch =
        peer_.isConnected() &&
        std::ranges::count(meeting().proposals, Event{Event::Kind::REMATCH}) > 0;
    return isColumn && (waitsForFriend || waitsForRematch);
}

std::array<std::string, 2> Connection::clocks() const {
    std::array<std::string, 2> shown;
    if (!meeting().log.terms().clock.isOn()) return shown;
    for (const Role role : {Role::HOST, Role::GUEST}) {
        shown.at(indexOf(meeting().log.sideOf(role))) =
            describeTime(peer_.timeLeft(role, timeNow()));
    }
    return shown;
}

bool Connection::propose(const Event& event) {
    const bool allowed = peer_.propose(event, timeNow());
    flush();
    return allowed;
}

void Connection::decline(const Event& offer) {
    peer_.decline(offer);
    flush();
}

bool Connection::say(const std::string& text) {
    const bool said = peer_.say(text, timeNow());
    flush();
    return said;
}

void Connection::close() {
    if (std::exchange(closed_, true)) return;
    view_.setBackgroundTask(nullptr);
    redraw = nullptr;
    peer_.sayGoodbye();
    flush();
    for (const Time limit = timeNow() + std::chrono::seconds(1);
         peer_.isConnected() && timeNow() < limit; serve()) {
        PollSet set = pollSet();
        wakeBy(set, limit, timeNow());
        set.sleep();
    }
    peer_.disconnect();
    flush();
    network_.reset();
    if (!meeting().hasMet()) store_->forget(meeting());
    store_->release();
}

}  // namespace connect4::online
