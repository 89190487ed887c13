#pragma once

#include <memory>
#include <optional>

#include "textui/activity.hpp"

namespace connect4 {

/// Takes over the work of GameSession while one of the players is at another terminal.
class RemoteSession {
public:
    virtual ~RemoteSession() = default;

    /// From now on it keeps `game` in step with the friend's.
    virtual void start(Game& game) = 0;
    virtual std::unique_ptr<Player> seatFriend() = 0;
    virtual void show() = 0;
    virtual void endTurn() = 0;
    virtual void announceEnd() = 0;
    virtual void leave() = 0;

    /// Returns what follows, if the request ends the session.
    virtual std::optional<Next> obey(const Request& request) = 0;
};

}  // namespace connect4
