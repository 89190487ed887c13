#include "features/online/lobby.hpp"

#include <pwd.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <system_error>
#include <utility>

#include "features/online/friend_game.hpp"

namespace connect4::online {
namespace {

std::string loginName() {
    const char* user = std::getenv("USER");
    const passwd* account = user == nullptr ? getpwuid(getuid()) : nullptr;
    if (account != nullptr) user = account->pw_name;
    return nameFrom(user == nullptr ? "" : user);
}

bool agrees(const Meeting& meeting, const Hosting& hosting) {
    const Terms& terms = meeting.log.terms();
    const int port = Endpoint::parse(meeting.address).port;
    // A code names the game, which may then move to another port.
    const bool isMeant =
        hosting.code ? hosting.code == meeting.code : hosting.port.value_or(port) == port;
    return isMeant && hosting.rules.value_or(terms.rules) == terms.rules &&
           hosting.side.value_or(terms.hostSide) == terms.hostSide &&
           hosting.clock.value_or(terms.clock) == terms.clock;
}

void showUntilNews(Menu page, View& view) {
    page.untilNews = true;
    try {
        view.choose(page);
    } catch (const Interrupted& interrupted) {
        if (interrupted.request.action != actions::NEWS) throw;
    }
}

Menu invitationPage(const Connection& connection) {
    const EventLog& log = connection.meeting().log;
    const Invitation invitation = connection.invitation();
    Section details{
        "",
        {"They run it in a terminal. The game begins when they join.",
         invitation.where.isLoopback()
             ? "It works only on this computer, or through ssh."
             : "Anyone who has the line can join, so send it privately. The game is encrypted.",
         fmt::format("You play {}; {}.", nameOf(log.sideOf(Role::HOST)),
                     describeTerms(log.terms()))}};
    if (!connection.messages().empty()) {
        details.lines.insert(details.lines.begin(), connection.messages().back());
    }
    return {.title = "Send your friend this line",
            .items = {},
            .sections = {{"", {invitation.command()}}, details}};
}

Next waitForGuest(std::unique_ptr<Connection> connection, View& view, const Context& context) {
    std::string copied;
    while (!connection->hasJoined()) {
        const std::string line = connection->invitation().command();
        // The plain view has no clipboard, and would only print the line twice.
        if (context.fullScreen && std::exchange(copied, line) != line) view.copy(line);
        showUntilNews(invitationPage(*connection), view);
    }
    return gameWithFriend(std::move(connection));
}

}  // namespace

bool renewUnsafeCode(Meeting& meeting, const Endpoint& where) {
    if (!meeting.codeWasExposed && Invitation{where, meeting.code}.isSafe()) return false;
    meeting.code = generateCode();
    meeting.codeWasExposed = false;
    return true;
}

Lobby::Lobby(View& view, const Context& context)
    : view_(view),
      context_(context),
      store_(std::make_shared<MeetingStore>(context.database, context.stateFolder)) {}

std::string Lobby::name() const {
    if (name_) return *name_;
    // A meeting that is open in another window may be the friend's, on this computer.
    for (const Meeting& recent :
         store_->find("rowid IN (SELECT rowid FROM meetings ORDER BY rowid DESC LIMIT 5)")) {
        if (!store_->isOpenElsewhere(recent)) return recent.name;
    }
    return loginName();
}

void Lobby::setName(const std::string& name) {
    name_ = nameFrom(name);
}

std::vector<Meeting> Lobby::unfinishedMeetings() const {
    std::vector<Meeting> meetings = store_->find("friend != '' AND NOT concluded");
    std::erase_if(meetings, [&](const Meeting& one) { return store_->isOpenElsewhere(one); });
    return meetings;
}

Next Lobby::host(const Hosting& hosting) {
    for (const Meeting& meeting : store_->find("role = 'host' AND NOT concluded")) {
        if (!agrees(meeting, hosting)) {
            if (hosting.code != meeting.code || !meeting.hasMet()) continue;
            view_.say("An unfinished game has this code, but other rules, colours or clock.");
            continue;
        }
        if (!hosting.code && store_->isOpenElsewhere(meeting)) continue;
        const std::string question =
            meeting.log.isOver()
                ? meeting.friendName + " has not seen how your last game ended. Wait for them?"
                : fmt::format("Go on with the game with {}, after {}?", meeting.friendName,
                              counted(meeting.log.board().discCount(), "move"));
        const bool asks = !hosting.code && context_.atTerminal && meeting.hasMet();
        if (asks && !view_.confirm(question, true)) break;
        return hostAgain(meeting, hosting);
    }
    return hostNew(hosting);
}

Next Lobby::hostNew(const Hosting& hosting) {
    const Terms terms{generateId(), hosting.rules.value_or(context_.rules),
                      hosting.side.value_or(Side::RED), hosting.clock.value_or(TimeControl{})};
    const Meeting meeting{
        .name = name(), .log = EventLog(terms), .code = hosting.code.value_or(generateCode())};
    Endpoint where{hosting.address.value_or(THIS_COMPUTER), hosting.port.value_or(USUAL_PORT)};
    if (!Invitation{where, meeting.code}.isSafe()) {
        throw std::runtime_error(
            "this code is too easy to guess for a network; leave out --code, or choose 20 or more "
            "varied letters and digits");
    }
    std::unique_ptr<Connection> connection;
    try {
        connection = std::make_unique<Connection>(meeting, where, store_, view_);
    } catch (const std::system_error& error) {
        if (hosting.port || error.code() != std::errc::address_in_use) throw;
        where.port = 0;
        connection = std::make_unique<Connection>(meeting, where, store_, view_);
    }
    return waitForGuest(std::move(connection), view_, context_);
}

Next Lobby::hostAgain(const Meeting& stored, const Hosting& hosting) {
    Meeting meeting = store_->takeOver(stored);
    meeting.name = name_.value_or(meeting.name);
    const Endpoint before = Endpoint::parse(meeting.address);
    // A network that was chosen for a game that never began is not opened again unasked.
    const Endpoint where{hosting.address.value_or(meeting.hasMet() ? before.host : THIS_COMPUTER),
                         hosting.port.value_or(0) > 0 ? *hosting.port : before.port};
    const bool isRenewed = renewUnsafeCode(meeting, where);
    auto connection = std::make_unique<Connection>(meeting, where, store_, view_);
    if (isRenewed) {
        connection->addMessage(
            "This game's old code is not safe on a network, so it has a new one. Your friend needs "
            "this line and connect4 2 or later.");
    }
    if (isRenewed || !meeting.hasMet()) return waitForGuest(std::move(connection), view_, context_);
    connection->addMessage("If your friend has left too, they continue the game, or run: " +
                           connection->invitation().command());
    return gameWithFriend(std::move(connection));
}

Next Lobby::join(const Invitation& invitation) {
    const std::string address = invitation.where.toString();
    const std::vector<Meeting> known =
        store_->find("role = 'guest' AND code = ?", {invitation.code});
    const bool wasExposed = std::ranges::any_of(known, &Meeting::codeWasExposed);
    if (!invitation.isSafe() || (wasExposed && !invitation.where.isLoopback())) {
        throw std::runtime_error(
            "this code is not safe on a network; ask your friend to host with connect4 2 or later, "
            "and to send you the new line");
    }
    Meeting meeting = known.empty()
                          ? Meeting{.role = Role::GUEST, .name = name(), .code = invitation.code}
                          : store_->takeOver(known.front());
    meeting.name = name_.value_or(meeting.name);
    auto connection = std::make_unique<Connection>(meeting, invitation.where, store_, view_);
    const std::string waiting = meeting.isUnfinished()
                                    ? meeting.friendName + " needs to continue the game too."
                                    : "Waiting for your friend's computer to answer.";
    while (!connection->hasJoined()) {
        if (connection->hasGivenUp()) {
            throw std::runtime_error("cannot join " + address + ": " + connection->trouble());
        }
        showUntilNews({.title = "Joining " + address, .items = {}, .sections = {{"", {waiting}}}},
                      view_);
    }
    return gameWithFriend(std::move(connection));
}

Next Lobby::resume(const Meeting& meeting) {
    return meeting.isHost() ? hostAgain(meeting, {})
                            : join({Endpoint::parse(meeting.address), meeting.code});
}

Next Lobby::resume(const GameStart& stored) {
    const std::optional<Meeting> meeting = store_->findByGame(stored.stored);
    return meeting ? resume(*meeting) : stored;
}

}  // namespace connect4::online
