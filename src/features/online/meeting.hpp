// Beginning a game with a friend, or going on with one.
#pragma once

#include <optional>
#include <string>

#include "features/online/ledger.hpp"
#include "textui/activity.hpp"
#include "features/online/network/socket.hpp"

namespace connect4 {

inline constexpr int USUAL_PORT = 4404;

/// What is left out is as in the game that goes on, or else the default.
struct Hosting {
    std::optional<std::string> address{};
    std::optional<int> port{};
    std::optional<std::string> code{};
    std::optional<std::string> name{};
    std::optional<Rules> rules{};
    std::optional<Side> side{};
    std::optional<friends::TimeControl> clock{};
};

struct Joining {
    network::Endpoint host{};
    std::string code{};
    std::optional<std::string> name{};
};

// These three throw std::runtime_error.

/// Goes on with the latest unfinished game that agrees with `hosting`, if there is one and the
/// person wants to.
std::optional<Next> resumeHosting(const Hosting& hosting, View& view, const Context& context);

/// Shows the line to send, and waits for the friend.
Next hostNewGame(const Hosting& hosting, View& view, const Context& context);

Next joinGame(const Joining& joining, View& view, const Context& context);

/// The name that the person is logged in by.
std::string usualName();

}  // namespace connect4
