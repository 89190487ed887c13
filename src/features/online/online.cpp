// Play with a friend at another terminal: the commands `host` and `join`, and the menu's entry.
// Each way into a game waits until it can begin, and throws std::runtime_error if it cannot.
#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <functional>
#include <iterator>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include "features/online/connection.hpp"
#include "textui/command_line.hpp"
#include "textui/text.hpp"

namespace connect4::online {
namespace {

constexpr int USUAL_PORT = 4404;

/// What the person asks for. The rest is as in the game that goes on, or else the default.
struct Choices {
    std::optional<std::string> name{};
    std::optional<std::string> address{};
    std::optional<int> port{};
    std::optional<std::string> code{};
    std::optional<Rules> rules{};
    std::optional<Side> side{};
    std::optional<TimeControl> clock{};
};

MeetingStore storeOf(const Context& context) {
    return {context.database, context.stateFolder};
}

std::string loginName() {
    const char* user = std::getenv("USER");
    return nameFrom(user == nullptr ? "" : user);
}

void showUntilNews(const std::string& title, const std::vector<Section>& sections, View& view) {
    try {
        view.choose({.title = title, .items = {}, .sections = sections, .untilNews = true});
    } catch (const Interrupted& interrupted) {
        if (interrupted.request.action != actions::NEWS) throw;
    }
}

Next waitForGuest(const std::shared_ptr<Connection>& connection, View& view,
                  const Context& context) {
    const Invitation& invitation = connection->meeting.invitation;
    const Terms& terms = connection->meeting.log.terms;
    while (!connection->hasJoined()) {
        // The plain view has no clipboard, and would only print the line twice.
        if (context.fullScreen) view.copy(invitation.command());
        std::vector<std::string> details{
            "They run it in a terminal. The game begins when they join.",
            invitation.where.isLoopback()
                ? "It works only on this computer, or through ssh."
                : "Anyone who has the line can join, so send it privately. The game is encrypted.",
            fmt::format("You play {}; {}.", nameOf(connection->meeting.log.sideOf(HOST)),
                        describeTerms(terms))};
        if (!connection->messages.empty()) details.push_back(connection->messages.back());
        showUntilNews("Send your friend this line", {{"", {invitation.command()}}, {"", details}},
                      view);
    }
    return gameWithFriend(connection);
}

Next hostNew(const Choices& choices, View& view, const Context& context) {
    Meeting meeting{.name = choices.name.value_or(loginName())};
    meeting.log = {{generateId(), choices.rules.value_or(context.rules),
                    choices.side.value_or(Side::RED), choices.clock.value_or(TimeControl{})}};
    meeting.invitation = {
        {choices.address.value_or("127.0.0.1"), choices.port.value_or(USUAL_PORT)},
        choices.code.value_or(generateCode())};
    if (!meeting.invitation.isSafe()) {
        throw std::runtime_error(
            "this code is too easy to guess for a network; leave out --code, or choose 20 or more "
            "varied letters and digits");
    }
    try {
        return waitForGuest(std::make_shared<Connection>(meeting, view, context), view, context);
    } catch (const std::system_error& error) {
        if (choices.port || error.code() != std::errc::address_in_use) throw;
    }
    meeting.invitation.where.port = 0;
    return waitForGuest(std::make_shared<Connection>(meeting, view, context), view, context);
}

Next hostAgain(Meeting meeting, const Choices& choices, View& view, const Context& context) {
    Endpoint& where = meeting.invitation.where;
    meeting.name = choices.name.value_or(meeting.name);
    where.host = choices.address.value_or(where.host);
    if (choices.port.value_or(0) > 0) where.port = choices.port.value_or(0);
    const bool isUnsafe =
        std::exchange(meeting.codeWasExposed, false) || !meeting.invitation.isSafe();
    if (isUnsafe) meeting.invitation.code = generateCode();

    const auto connection = std::make_shared<Connection>(meeting, view, context);
    if (isUnsafe) {
        connection->addMessage(
            "This game's old code is not safe on a network, so it has a new one. Your friend needs "
            "this line and connect4 2 or later.");
        return waitForGuest(connection, view, context);
    }
    connection->addMessage("If your friend has left too, they continue the game, or run: " +
                           meeting.invitation.command());
    return gameWithFriend(connection);
}

/// Goes on with the latest unfinished game that agrees with the choices, or else begins one.
Next host(const Choices& choices, View& view, const Context& context) {
    const MeetingStore store = storeOf(context);
    for (const Meeting& meeting : store.find("role = 'host' AND friend != '' AND NOT concluded")) {
        const auto& [where, code] = meeting.invitation;
        // A code names the game, which may then move to another port.
        const bool isMeant = choices.code ? choices.code == code
                                          : choices.port.value_or(where.port) == where.port &&
                                                !store.isOpenElsewhere(meeting);
        if (!isMeant) continue;
        const Terms& terms = meeting.log.terms;
        if (terms != Terms{terms.id, choices.rules.value_or(terms.rules),
                           choices.side.value_or(terms.hostSide),
                           choices.clock.value_or(terms.clock)}) {
            if (choices.code)
                view.say("An unfinished game has this code, but other rules, colours or clock.");
            continue;
        }
        const std::string question =
            fmt::format("Go on with the game with {}, after {}?", meeting.friendName,
                        counted(meeting.log.game.moves.size(), "move"));
        if (!choices.code && context.atTerminal && !view.confirm(question, true)) break;
        return hostAgain(meeting, choices, view, context);
    }
    return hostNew(choices, view, context);
}

Next join(const Invitation& invitation, const Choices& choices, View& view,
          const Context& context) {
    const auto known = storeOf(context).find("role = 'guest' AND code = ?", {invitation.code});
    const bool wasExposed = std::ranges::any_of(known, &Meeting::codeWasExposed);
    if (!invitation.isSafe() || (wasExposed && !invitation.where.isLoopback())) {
        throw std::runtime_error(
            "this code is not safe on a network; ask your friend to host with connect4 2 or later, "
            "and to send you the new line");
    }
    Meeting meeting = known.empty() ? Meeting{GUEST, loginName()} : known.front();
    meeting.name = choices.name.value_or(meeting.name);
    meeting.invitation = invitation;

    const auto connection = std::make_shared<Connection>(meeting, view, context);
    const std::string address = invitation.where.toString();
    while (!connection->hasJoined()) {
        if (connection->hasGivenUp()) {
            throw std::runtime_error("cannot join " + address + ": " + connection->messages.back());
        }
        showUntilNews("Joining " + address, {{"", {"Waiting for your friend to open the game."}}},
                      view);
    }
    return gameWithFriend(connection);
}

/// A game that is not the latest of a meeting stored here is only opened to look through.
Next resume(const GameStart& start, View& view, const Context& context) {
    const std::string stem = start.stored.stem().string();
    for (const Meeting& meeting :
         storeOf(context).find("key = ?", {stem.substr(0, stem.rfind('-'))})) {
        if (!stem.ends_with(fmt::format("-{}", meeting.log.gameNumber))) break;
        return meeting.isHost() ? hostAgain(meeting, {}, view, context)
                                : join(meeting.invitation, {}, view, context);
    }
    return start;
}

/// `5`, `5+3` or `0:30+2`: minutes, perhaps with seconds, and the seconds that each move adds.
TimeControl readTimeControl(std::string_view text) {
    if (text == "none") return {};
    const auto takeSeconds = [&](char mark, int most, const std::string& what) {
        const std::size_t at = text.find(mark);
        if (at == std::string_view::npos) return std::chrono::seconds(0);
        const int seconds = readInteger(text.substr(at + 1), 0, most, what);
        text = text.substr(0, at);
        return std::chrono::seconds(seconds);
    };
    TimeControl clock{.increment = takeSeconds('+', 600, "the seconds that a move adds")};
    clock.start = takeSeconds(':', 59, "the clock's seconds");
    clock.start += std::chrono::minutes(readInteger(text, 0, 599, "the clock's minutes"));
    if (!clock.isOn()) throw BadInput("a clock needs at least a second, as in 0:30 or 5+3");
    return clock;
}

// The commands.

/// Other users of this computer can list a program's arguments, so the code is erased from them as
/// soon as it is read.
std::string readSecretCode(const std::string& text) {
    std::string code = readCode(text);
#ifdef __GLIBC__
    std::ifstream file("/proc/self/cmdline");
    const std::string arguments(std::istreambuf_iterator<char>(file), {});
    if (!std::equal(arguments.begin(), arguments.end(), program_invocation_name)) return code;
    for (std::size_t at = 0; (at = arguments.find(text + '\0', at)) != std::string::npos; ++at) {
        std::fill_n(program_invocation_name + at, text.size(), '*');
    }
#endif
    return code;
}

void addCommands(const Flags& program) {
    auto& own = program.storage<Choices>();
    auto& invitation = program.storage<Invitation>();
    const auto runHost = [&](const Options& options, const Console& console) {
        if (options.rulesGiven) own.rules = options.rules();
        return withTextUI(options, console, std::bind_front(host, own));
    };
    const auto runJoin = [&](const Options& options, const Console& console) {
        return withTextUI(options, console, std::bind_front(join, invitation, own));
    };

    const Flags hosting =
        program
            .command("host", "Invite a friend at another terminal, or go on with that game",
                     runHost)
            .withUsualFlags();
    hosting.add("--listen", "ADDRESS", "0.0.0.0 for your network (default 127.0.0.1)",
                [&](const std::string& text) { own.address = Endpoint::readHost(text); });
    hosting.number("--port", own.port, 0, Endpoint::MAX_PORT,
                   "0 for any (default: 4404 if it is free)");
    hosting.add(
        "--code", "CODE",
        "What the friend must give; 16 or more letters and digits on a network (default: random)",
        [&](const std::string& text) { own.code = readSecretCode(text); });
    const auto setSide = [&](const std::string& text) {
        own.side = lowerCase(text) == "red" ? Side::RED : Side::BLACK;
    };
    hosting.add("--colour", "SIDE", "Yours: red, which begins, or black (default red)", setSide)
        .oneOf({"red", "black"});
    hosting.add("--clock", "TIME", "Minutes each, as 5 or 0:30; 5+3 adds 3 seconds a move",
                [&](const std::string& text) { own.clock = readTimeControl(text); });

    const Flags joining =
        program.command("join", "Join a friend's game, with the line that they sent", runJoin);
    joining
        .add("address", "HOST:PORT", "Where the host listens",
             [&](const std::string& text) { invitation.where = Endpoint::parse(text); })
        .required();
    joining
        .add("code", "CODE", "The host's code",
             [&](const std::string& text) { invitation.code = readSecretCode(text); })
        .required();
    for (const Flags& flags : {hosting, joining}) {
        flags.add("--name", "NAME", "Yours (default: your login name)",
                  [&](const std::string& text) { own.name = nameFrom(text); });
    }
    joining.search();
    joining.display();
}

// The menu.

/// Returns CLOSE to stay in the menu.
Next follow(int chosen, Choices& choices, View& view, const Context& context) {
    enum Item : std::uint8_t { INVITE_HERE, INVITE_ON_NETWORK, JOIN, NAME, CLOCK };
    if (chosen == INVITE_HERE || chosen == INVITE_ON_NETWORK) {
        choices.address = chosen == INVITE_HERE ? "127.0.0.1" : "0.0.0.0";
        return hostNew(choices, view, context);
    }
    if (chosen == JOIN) {
        const Question line{"Paste the line that your friend sent", "", Invitation::parse, true};
        return join(Invitation::parse(view.ask(line)), choices, view, context);
    }
    if (chosen == NAME)
        choices.name = nameFrom(view.ask({.prompt = "Your name", .freeText = true}));
    if (chosen == CLOCK) {
        choices.clock = readTimeControl(view.ask(
            {"Minutes each, or 5+3 to add 3 seconds a move, or none", "none", readTimeControl}));
    }
    return actions::CLOSE;
}

Next openFriendMenu(View& view, const Context& context, const Rules& rules) {
    for (Choices choices{.rules = rules};;) {
        const int chosen =
            view.choose({"Play a friend online",
                         {{"Invite a friend on this computer", "in another window, or through ssh"},
                          {"Invite a friend on the network", "get a line to send them"},
                          {"Join a friend", "paste the line that they sent you"},
                          {"Change your name", "now " + choices.name.value_or(loginName())},
                          {"Change the clock",
                           "now " + describeClock(choices.clock.value_or(TimeControl{}))}}});
        try {
            const auto next =
                unlessCancelled([&] { return follow(chosen, choices, view, context); });
            if (next && !next->goesBack()) return *next;
        } catch (const std::runtime_error& error) {
            view.say(sentence(error.what()));
        }
    }
}

}  // namespace
}  // namespace connect4::online

namespace connect4 {

void addOnline(Registry& registry) {
    registry.commands.emplace_back(online::addCommands);
    registry.menuEntries.push_back(
        {8, {"Play a friend online", "invite a friend, or join one"}, online::openFriendMenu});
    registry.resumeWithFriend = online::resume;
}

}  // namespace connect4
