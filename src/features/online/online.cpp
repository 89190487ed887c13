// Play with a friend at another terminal: the commands `host` and `join`, and the menu's entry.
#include <algorithm>
#include <cerrno>
#include <fstream>
#include <iterator>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "features/online/lobby.hpp"
#include "features/online/protocol.hpp"
#include "textui/command_line.hpp"

namespace connect4::online {
namespace {

// The commands.

constexpr const char* NAME_HELP = "Yours (default: the last that you used, or your login name)";

/// Other users of this computer can list a program's arguments, so the code is erased from them.
void hideArgument([[maybe_unused]] const std::string& code) {
#ifdef __GLIBC__
    std::ifstream file("/proc/self/cmdline");
    const std::string arguments(std::istreambuf_iterator<char>(file), {});
    char* const first = program_invocation_name;
    if (!std::equal(arguments.begin(), arguments.end(), first)) return;
    const std::size_t at = lowerCase(arguments).rfind(code + '\0');
    if (at != std::string::npos) std::fill_n(first + at, code.size(), '*');
#endif
}

struct HostFlags {
    Hosting hosting;
    std::optional<std::string> name;
};

void addHostCommand(const Flags& program) {
    HostFlags& own = program.storage<HostFlags>();
    Hosting& hosting = own.hosting;
    const auto run = [&](const Options& options, const Console& console) {
        if (hosting.code) hideArgument(*hosting.code);
        if (options.rulesGiven) hosting.rules = options.rules();
        return withTextUI(options, console, [&](View& view, const Context& context) {
            Lobby lobby(view, context);
            if (own.name) lobby.setName(*own.name);
            return lobby.host(hosting);
        });
    };
    const Flags host =
        program.command("host", "Invite a friend at another terminal, or go on with that game", run)
            .withUsualFlags();
    host.add("--listen", "ADDRESS", "0.0.0.0 for your network (default 127.0.0.1)",
             [&](const std::string& text) { hosting.address = Endpoint::readHost(text); });
    host.number("--port", hosting.port, 0, Endpoint::MAX_PORT,
                "0 for any (default: 4404 if it is free)");
    host.add("--code", "CODE", "What the friend must give (default: random)",
             [&](const std::string& text) { hosting.code = readCode(text); });
    host.text("--name", "NAME", own.name, NAME_HELP);
    host.add("--colour", "SIDE", "Yours: red, which begins, or black (default red)",
             [&](const std::string& text) {
                 hosting.side = lowerCase(text) == "red" ? Side::RED : Side::BLACK;
             })
        .oneOf({"red", "black"});
    host.add("--clock", "TIME", "Minutes each, as 5 or 0:30; 5+3 adds 3 seconds a move",
             [&](const std::string& text) { hosting.clock = readTimeControl(text); });
}

struct JoinFlags {
    Invitation invitation;
    std::optional<std::string> name;
};

void addJoinCommand(const Flags& program) {
    JoinFlags& own = program.storage<JoinFlags>();
    const auto run = [&](const Options& options, const Console& console) {
        hideArgument(own.invitation.code);
        return withTextUI(options, console, [&](View& view, const Context& context) {
            Lobby lobby(view, context);
            if (own.name) lobby.setName(*own.name);
            return lobby.join(own.invitation);
        });
    };
    const Flags join =
        program.command("join", "Join a friend's game, with the line that they sent", run);
    join.add("address", "HOST:PORT", "Where the host listens",
             [&](const std::string& text) { own.invitation.where = Endpoint::parse(text); })
        .required();
    join.add("code", "CODE", "The host's code",
             [&](const std::string& text) { own.invitation.code = readCode(text); })
        .required();
    join.text("--name", "NAME", own.name, NAME_HELP);
    join.search();
    join.display();
}

// The menu.

TimeControl askForClock(View& view) {
    const auto read = [](const std::string& answer) {
        return lowerCase(answer) == "none" ? TimeControl{} : readTimeControl(answer);
    };
    return read(view.ask({"Minutes each, or 5+3 to add 3 seconds a move, or none", "none", read}));
}

Next invite(Lobby& lobby, const Rules& rules, View& view) {
    enum Item : std::uint8_t { HERE, NETWORK, SIDE, CLOCK };
    Side side = Side::RED;
    TimeControl clock;
    while (true) {
        const int chosen =
            view.choose({"Where is your friend?",
                         {{"On this computer", "in another window, or through ssh"},
                          {"On the network", "at another computer that can reach this one"},
                          {"Change who begins", side == Side::RED ? "now you" : "now your friend"},
                          {"Change the clock", "now " + describeClock(clock)}}});
        if (chosen == SIDE) {
            side = opponentOf(side);
        } else if (chosen == CLOCK) {
            clock = unlessCancelled([&] { return askForClock(view); }).value_or(clock);
        } else {
            const Hosting hosting{.address = chosen == NETWORK ? "0.0.0.0" : THIS_COMPUTER,
                                  .rules = rules,
                                  .side = side,
                                  .clock = clock};
            if (const auto next = unlessCancelled([&] { return lobby.hostNew(hosting); })) {
                return *next;
            }
        }
    }
}

/// Returns CLOSE to stay in this menu.
Next follow(int chosen, Lobby& lobby, const Rules& rules, View& view) {
    enum Item : std::uint8_t { INVITE, JOIN, NAME };
    if (chosen == INVITE) return invite(lobby, rules, view);
    if (chosen == JOIN) {
        return lobby.join(Invitation::parse(
            view.ask({"Paste the line that your friend sent", "", Invitation::parse, true})));
    }
    lobby.setName(view.ask({.prompt = "Your name", .fallback = lobby.name(), .freeText = true}));
    return actions::CLOSE;
}

Next openFriendMenu(View& view, const Context& context, const Rules& rules) {
    Lobby lobby(view, context);
    while (true) {
        Menu menu{"Play a friend online",
                  {{"Invite a friend", "get a line to send them"},
                   {"Join a friend", "paste the line that they sent you"},
                   {"Change your name", "now " + lobby.name()}}};
        const std::vector<Meeting> unfinished = lobby.unfinishedMeetings();
        if (!unfinished.empty()) {
            menu.suggestion = {"Continue your game with " + unfinished.front().friendName,
                               counted(unfinished.front().record().moves.size(), "move")};
        }
        const int chosen = view.choose(menu);
        try {
            const std::optional<Next> next = unlessCancelled([&] {
                return chosen == Menu::SUGGESTION ? lobby.resume(unfinished.front())
                                                  : follow(chosen, lobby, rules, view);
            });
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
    registry.commands.emplace_back(online::addHostCommand);
    registry.commands.emplace_back(online::addJoinCommand);
    registry.menuEntries.push_back(
        {8, {"Play a friend online", "invite a friend, or join one"}, online::openFriendMenu});
    registry.resumeWithFriend = [](const GameStart& start, View& view, const Context& context) {
        return online::Lobby(view, context).resume(start);
    };
}

}  // namespace connect4
