#include <memory>

#include "features/online/meeting.hpp"
#include "textui/command_line.hpp"

namespace connect4 {
namespace {

struct HostFlags {
    Hosting hosting;
    std::optional<std::string> clock;
    std::string colour;
};

Hosting hostingFrom(const HostFlags& flags, const Options& options) {
    Hosting hosting = flags.hosting;
    fromArguments([&] {
        if (hosting.code) hosting.code = friends::readCode(*hosting.code);
        if (flags.clock) hosting.clock = friends::readTimeControl(*flags.clock);
        if (hosting.address) hosting.address = network::Endpoint::readHost(*hosting.address);
    });
    if (!flags.colour.empty()) hosting.side = flags.colour == "red" ? Side::RED : Side::BLACK;
    if (options.rulesGiven) hosting.rules = options.rules();
    return hosting;
}

}  // namespace

void addHost(const Flags& program) {
    const auto flags = std::make_shared<HostFlags>();
    const auto run = [flags](const Options& options, const Console& console) {
        const Hosting hosting = hostingFrom(*flags, options);
        return withTextUI(options, console, [&](View& view, const Context& context) {
            const std::optional<Next> resumed = resumeHosting(hosting, view, context);
            return resumed ? *resumed : hostNewGame(hosting, view, context);
        });
    };
    const Flags host =
        program.command("host", "Invite a friend at another terminal, or go on with that game", run)
            .withUsualFlags();
    host.number("--port", flags->hosting.port, 0, network::MAX_PORT,
                "0 for any (default: 4404 if it is free)");
    host.text("--code", "CODE", flags->hosting.code, "What the friend must give (default: random)");
    host.text("--listen", "ADDRESS", flags->hosting.address,
              "0.0.0.0 for your network (default 127.0.0.1)");
    host.text("--name", "NAME", flags->hosting.name, "Yours (default: your login name)");
    host.text("--colour", "SIDE", flags->colour, "Yours: red, which begins, or black (default red)")
        .oneOf({"red", "black"});
    host.text("--clock", "TIME", flags->clock,
              "Minutes each, as 5 or 0:30; 5+3 adds 3 seconds a move");
}

}  // namespace connect4
