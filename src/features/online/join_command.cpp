#include <memory>

#include "features/online/meeting.hpp"
#include "textui/command_line.hpp"

namespace connect4 {

void addJoin(const Flags& program) {
    const auto given = std::make_shared<Joining>();
    const auto address = std::make_shared<std::string>();
    const auto run = [given, address](const Options& options, const Console& console) {
        Joining joining = *given;
        fromArguments([&] {
            joining.host = network::Endpoint::parse(*address);
            joining.code = friends::readCode(joining.code);
        });
        return withTextUI(options, console, [&](View& view, const Context& context) {
            return joinGame(joining, view, context);
        });
    };
    const Flags join =
        program.command("join", "Join a friend's game, with the line that they sent", run);
    join.text("address", "HOST:PORT", *address, "Where the host listens").required();
    join.text("code", "CODE", given->code, "The host's code").required();
    join.text("--name", "NAME", given->name, "Yours (default: your login name)");
    join.search();
    join.display();
}

}  // namespace connect4
