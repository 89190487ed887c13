#include "features/online/friend_menu.hpp"

#include <stdexcept>

#include "features/online/meeting.hpp"
#include "features/online/friend_file.hpp"
#include "textui/phrases.hpp"

namespace connect4 {
namespace {

std::string askForName(View& view) {
    return view.ask({.prompt = "Your name", .fallback = usualName(), .freeText = true});
}

/// Opening the machine to a network takes a word, so that no slip of a finger does it.
std::string askForAddress(View& view) {
    const auto read = [](const std::string& answer) {
        if (lowerCase(answer) == "here") return "127.0.0.1";
        if (lowerCase(answer) == "network") return "0.0.0.0";
        throw BadInput("answer here or network, not " + inQuotes(answer));
    };
    return read(
        view.ask({"Where is your friend? \"here\" is this computer or ssh; \"network\" opens the "
                  "game to your network",
                  "here", read}));
}

friends::TimeControl askForClock(View& view) {
    const auto read = [](const std::string& answer) {
        return lowerCase(answer) == "none" ? friends::TimeControl{}
                                           : friends::readTimeControl(answer);
    };
    return read(
        view.ask({"Clock: none, minutes each, or 5+3 to add 3 seconds a move", "none", read}));
}

/// The last two words count, so the whole command may be pasted.
Joining readInvitation(const std::string& line) {
    const std::vector<std::string_view> words = split(line, " \t\"'`");
    if (words.size() < 2)
        throw BadInput("the line has an address and a code, as in 127.0.0.1:4404 k7mq2x");
    return {network::Endpoint::parse(words[words.size() - 2]), friends::readCode(words.back())};
}

template <class Meet>
Next orExplanation(View& view, Meet meet) {
    try {
        return meet();
    } catch (const std::runtime_error& error) {
        view.say(sentence(error.what()));
        return {};
    }
}

}  // namespace

Next askToHost(const Rules& rules, View& view, const Context& context) {
    return orExplanation(view, [&] {
        if (std::optional<Next> next = resumeHosting({}, view, context)) return *next;
        Hosting hosting{.address = askForAddress(view), .name = askForName(view), .rules = rules};
        const Menu first{"Who moves first?",
                         {{"You", "you play Red"}, {"Your friend", "you play Black"}}};
        hosting.side = view.choose(first) == 0 ? Side::RED : Side::BLACK;
        hosting.clock = askForClock(view);
        return hostNewGame(hosting, view, context);
    });
}

Next askToJoin(View& view, const Context& context) {
    return orExplanation(view, [&] {
        const std::optional<Meeting> last =
            MeetingStore(context.stateFolder).takeOver([](const Meeting& kept) {
                return kept.standing.role == friends::Role::GUEST && !kept.standing.concluded;
            });
        Joining joining = readInvitation(
            view.ask({"The line that your friend sent",
                      last ? last->address + ' ' + last->code : "", readInvitation, true}));
        if (!last || last->code != joining.code) joining.name = askForName(view);
        return joinGame(joining, view, context);
    });
}

}  // namespace connect4
