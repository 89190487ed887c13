#include "features/online/meeting.hpp"

#include <fmt/format.h>
#include <pwd.h>
#include <unistd.h>

#include <cstdlib>
#include <random>
#include <system_error>
#include <utility>

#include "features/online/friend_phrases.hpp"
#include "features/online/friend_session.hpp"
#include "textui/phrases.hpp"

namespace connect4 {
namespace {

using friends::Role;

/// A host that is started at the same moment is waited for, and longer if a game is in progress.
constexpr std::chrono::seconds TIME_TO_FIND_HOST{2};
constexpr std::chrono::seconds TIME_TO_FIND_HOST_AGAIN{60};

std::uint64_t secretNumber() {
    std::random_device system("/dev/urandom");
    const std::uint64_t high = system();
    return high << 32 | system();
}

constexpr const char* THIS_COMPUTER = "127.0.0.1";

/// With no characters that look alike.
std::string secretCode() {
    constexpr std::string_view CHARACTERS = "23456789abcdefghjkmnpqrstuvwxyz";
    constexpr std::size_t LENGTH = 6;
    std::string code;
    for (std::uint64_t rest = secretNumber(); code.size() < LENGTH; rest /= CHARACTERS.size()) {
        code += CHARACTERS[rest % CHARACTERS.size()];
    }
    return code;
}

bool canGoOn(const Meeting& meeting, const Hosting& hosting) {
    const friends::Terms& terms = meeting.standing.ledger.terms();
    const int port = network::Endpoint::parse(meeting.address).port;
    // The code names the game, which may then move to another port.
    const bool isMeant =
        hosting.code ? hosting.code == meeting.code : hosting.port.value_or(port) == port;
    return isMeant && meeting.standing.role == Role::HOST && !meeting.standing.concluded &&
           hosting.rules.value_or(terms.rules) == terms.rules &&
           hosting.side.value_or(terms.hostSide) == terms.hostSide &&
           hosting.clock.value_or(terms.clock) == terms.clock;
}

Menu lobbyOf(const FriendLine& line) {
    const friends::Ledger& ledger = line.standing().ledger;
    const std::string reach =
        network::isLoopback(line.link().endpoint().host)
            ? "Only this computer can join, or a friend through ssh. For your network, host with "
              "--listen 0.0.0.0."
            : "Anyone on your network who has this line can join. The connection is not encrypted.";
    const std::string terms = fmt::format("You play {}; {}.", nameOf(ledger.sideOf(Role::HOST)),
                                          describeTerms(ledger.terms()));
    return {.title = "Send your friend this line",
            .items = {{"Copy the line", "", Command::COPY}, {"Stop waiting", "", Command::MENU}},
            .sections = {{"", {line.invitation(), "", terms, reach}}},
            .untilNews = true};
}

void passTime(const Menu& menu, const FriendLine& line, View& view) {
    const Request request =
        orInterruption([&] { return Request{menu.items.at(view.choose(menu)).command.value()}; });
    if (request.command == Command::COPY) {
        view.copy(line.invitation());
    } else if (request.command != Command::NEWS) {
        throw Interrupted(request);
    }
}

Next welcomeFriend(std::unique_ptr<FriendLine> line, View& view, const Context& context) {
    if (line->standing().hasMet()) {
        line->addToTalk("If your friend has quit too, they run: " + line->invitation());
    }
    while (!line->standing().hasMet()) passTime(lobbyOf(*line), *line, view);
    return gameOnLine(std::move(line), view, context);
}

}  // namespace

std::string usualName() {
    const char* user = std::getenv("USER");
    const passwd* account = user == nullptr ? getpwuid(getuid()) : nullptr;
    if (account != nullptr) user = account->pw_name;
    return friends::nameFrom(user == nullptr ? "" : user);
}

std::optional<Next> resumeHosting(const Hosting& hosting, View& view, const Context& context) {
    MeetingStore store(context.stateFolder);
    bool codeIsInUse = false;
    std::optional<Meeting> meeting = store.takeOver([&](const Meeting& kept) {
        const bool isUnderWay =
            kept.standing.role == Role::HOST && kept.standing.hasMet() && !kept.standing.concluded;
        codeIsInUse = codeIsInUse || (isUnderWay && hosting.code == kept.code);
        return canGoOn(kept, hosting);
    });
    if (!meeting && codeIsInUse)
        view.say(
            "An unfinished game has this code, but other rules, colours or clock. This is a new "
            "one.");
    if (!store.damage().empty()) view.say("Skipping " + store.damage());
    if (!meeting) return std::nullopt;
    friends::Standing& standing = meeting->standing;
    const std::string question =
        standing.ledger.isOver()
            ? fmt::format("{} has not seen how your last game ended. Wait for them?",
                          standing.friendName)
            : fmt::format("Go on with the game with {}, after {}?", standing.friendName,
                          counted(standing.ledger.board().discCount(), "move"));
    if (!hosting.code && context.atTerminal && standing.hasMet() && !view.confirm(question, true)) {
        return std::nullopt;
    }
    if (hosting.name) standing.name = friends::nameFrom(*hosting.name);
    const network::Endpoint before = network::Endpoint::parse(meeting->address);
    // A network that was chosen for a game that never began is not opened again unasked.
    const std::string usual = standing.hasMet() ? before.host : THIS_COMPUTER;
    const network::Endpoint where{hosting.address.value_or(usual),
                                  hosting.port.value_or(0) > 0 ? *hosting.port : before.port};
    return welcomeFriend(std::make_unique<FriendLine>(*meeting, where, std::move(store), view),
                         view, context);
}

Next hostNewGame(const Hosting& hosting, View& view, const Context& context) {
    const friends::Terms terms{secretNumber() | 1, hosting.rules.value_or(context.rules),
                               hosting.side.value_or(Side::RED),
                               hosting.clock.value_or(friends::TimeControl{})};
    const Meeting meeting{
        .code = hosting.code.value_or(secretCode()),
        .standing = {.name = friends::nameFrom(hosting.name.value_or(usualName())),
                     .ledger = friends::Ledger(terms)}};
    const auto listenOn = [&](int port) {
        return std::make_unique<FriendLine>(
            meeting, network::Endpoint{hosting.address.value_or(THIS_COMPUTER), port},
            MeetingStore(context.stateFolder), view);
    };
    std::unique_ptr<FriendLine> line;
    try {
        line = listenOn(hosting.port.value_or(USUAL_PORT));
    } catch (const std::system_error& error) {
        if (hosting.port || error.code() != std::errc::address_in_use) throw;
        line = listenOn(0);
    }
    return welcomeFriend(std::move(line), view, context);
}

Next joinGame(const Joining& joining, View& view, const Context& context) {
    MeetingStore store(context.stateFolder);
    Meeting meeting =
        store
            .takeOver([&](const Meeting& kept) {
                return kept.standing.role == Role::GUEST && kept.code == joining.code;
            })
            .value_or(Meeting{.code = joining.code, .standing = {Role::GUEST, usualName()}});
    if (!store.damage().empty()) view.say("Skipping " + store.damage());
    if (joining.name) meeting.standing.name = friends::nameFrom(*joining.name);
    const bool inProgress = meeting.standing.hasMet() && !meeting.standing.concluded;
    auto call = std::make_unique<FriendLine>(meeting, joining.host, std::move(store), view);
    call->callFor(inProgress ? TIME_TO_FIND_HOST_AGAIN : TIME_TO_FIND_HOST);
    const std::string address = joining.host.toString();
    const Menu waiting{.title = "Joining " + address,
                       .items = {{"Stop waiting", "", Command::MENU}},
                       .untilNews = true};
    while (!call->party().isConnected()) {
        if (call->link().hasGivenUp())
            throw std::runtime_error("cannot join " + address + ": " + call->lastTrouble());
        passTime(waiting, *call, view);
    }
    return gameOnLine(std::move(call), view, context);
}

}  // namespace connect4
